import type { ReactNode } from "react";
import { spokenName } from "../../ui/facts.ts";
import type { ShownItem } from "../../ui/ui.ts";
import { useIsPending } from "../hooks/reads.ts";
import { useText, useUi } from "../ui/context.ts";
import { ItemBody } from "./item-face.tsx";
import { rarityStyle } from "./item-facts.ts";
import { useTooltip } from "./use-tooltip.ts";

export interface ItemTileProps {
  /** Only `kind` is required. */
  readonly item: ShownItem;
}

/** An item in one cell, with its tooltip, that cannot be dragged: for offers, recipes and shops. */
export function ItemTile({ item }: ItemTileProps): ReactNode {
  const ui = useUi();
  const { catalog } = ui.inventory;
  const [tooltip, show] = useTooltip(item);
  return (
    <span
      className="inventory-tile"
      style={rarityStyle(catalog, item)}
      role="img"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: focus is how a keyboard reaches the tooltip.
      tabIndex={0}
      aria-label={useText(() => spokenName(ui, item))}
      aria-describedby={`${ui.id}-tooltip`}
      data-item-id={item.id}
      data-kind={item.kind}
      data-pending={useIsPending(item.id) || undefined}
      {...tooltip}
      onFocus={({ currentTarget }) => show(currentTarget)}
    >
      <ItemBody item={item} />
    </span>
  );
}
