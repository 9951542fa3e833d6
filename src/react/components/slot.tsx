import { memo, type ReactNode } from "react";
import type { SlotName } from "../../catalog/names.ts";
import type { Item } from "../../engine/records.ts";
import { slotName } from "../../ui/names.ts";
import { useSurface, useVerdict } from "../drag/use-surface.ts";
import { useInventorySelector } from "../hooks/use-inventory-selector.ts";
import { useText, useUi } from "../ui/context.ts";
import type { ContainerProps } from "./container-frame.tsx";
import { PlacedItem } from "./placed-item.tsx";

export interface SlotProps extends ContainerProps {
  readonly slot: number | SlotName;
  readonly item: Item | undefined;
  /** Its item can be taken out, and nothing put in. */
  readonly locked?: boolean;
}

export const Slot = memo(function Slot(props: SlotProps): ReactNode {
  const { parent, container, slot, label, item, locked } = props;
  const ui = useUi();
  const name = useText(() => slotName(ui, slot));
  const ref = useSurface<HTMLDivElement>({ parent, container, slot, label });
  const awaited = useInventorySelector((inventory) =>
    inventory
      .pending()
      .some(
        (each) =>
          each.verb === "move" && each.to.slot === slot && each.to.container === container && each.to.parent === parent,
      ),
  );
  return (
    <div
      ref={ref}
      className="inventory-slot"
      data-slot={slot}
      data-drop={useVerdict(ref)}
      data-locked={locked || undefined}
      data-awaited={awaited || undefined}
    >
      {item && <PlacedItem key={item.id} item={item} />}
      {!item && typeof slot === "string" && <span className="inventory-slot-name">{name}</span>}
    </div>
  );
});
