import type { ReactNode } from "react";
import type { ItemDefinition } from "../../catalog/definitions.ts";
import { type Fact, factsOf, type ItemFacts } from "../../ui/facts.ts";
import type { ShownItem } from "../../ui/ui.ts";
import { rarityStyle } from "../components/item-facts.ts";
import { useStore } from "../hooks/store.ts";
import { useCountdowns } from "../hooks/use-countdowns.ts";
import { useInventorySelector } from "../hooks/use-inventory-selector.ts";
import { useUi } from "../ui/context.ts";
import { useComponent } from "../ui/replaceable.ts";
import { Floating } from "./floating.tsx";

export interface TooltipProps {
  readonly item: ShownItem;
  readonly definition: ItemDefinition;
}

const LINE_CLASSES: Partial<Record<Fact["type"], string>> = { bound: "", bonus: "", affix: "inventory-affix" };

function isSame(a: ItemFacts, b: ItemFacts): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** An item's name and all its facts, once its kind is examined. */
export function Tooltip({ item }: TooltipProps): ReactNode {
  const ui = useUi();
  const { name, quantity, rarity, description, lines } = useInventorySelector(() => factsOf(ui, item), isSame);
  // Renders again each second, while there is time left to show.
  useCountdowns(item.state && { kind: item.kind, state: item.state });
  return (
    <div className="inventory-details" style={rarity && rarityStyle(ui.inventory.catalog, item)}>
      <strong>
        {name}
        {quantity > 1 && <small> × {quantity}</small>}
      </strong>
      {rarity && <span className="inventory-rarity">{rarity.name}</span>}
      {description && <p>{description}</p>}
      {lines.map(({ type, label, text, active }, index) => (
        <span key={index} className={LINE_CLASSES[type] ?? "inventory-fact"} data-fact={type} data-active={active}>
          {label && <span>{label}</span>} <span>{text}</span>
        </span>
      ))}
    </div>
  );
}

/** The game's tooltip or the built-in one. */
export function Details({ item }: { readonly item: ShownItem }): ReactNode {
  const Piece = useComponent("Tooltip", Tooltip);
  const definition = useUi().definitionOf(item);
  return definition && <Piece item={item} definition={definition} />;
}

export function TooltipLayer(): ReactNode {
  const ui = useUi();
  const shown = useStore(ui.tooltip, (value) => value);
  return (
    shown && (
      <Floating
        anchor={shown.anchor}
        id={`${ui.id}-tooltip`}
        role="tooltip"
        className="inventory-popup inventory-tooltip"
      >
        <Details item={shown.item} />
      </Floating>
    )
  );
}
