import type { ReactNode } from "react";
import type { ItemDefinition } from "../../catalog/definitions.ts";
import { settingsOf } from "../../catalog/fragment.ts";
import { affixes } from "../../catalog/fragments/affixes.ts";
import { attributes } from "../../catalog/fragments/bonuses.ts";
import { bound } from "../../catalog/fragments/bound.ts";
import { durabilityOf, rarityOf, rarityStyle } from "../components/item-facts.ts";
import { useWeight } from "../hooks/reads.ts";
import { useStore } from "../hooks/store.ts";
import { useInventorySelector } from "../hooks/use-inventory-selector.ts";
import { useUi, useWords } from "../ui/context.ts";
import { useComponent } from "../ui/replaceable.ts";
import type { ShownItem } from "../ui/ui.ts";
import { Floating } from "./floating.tsx";

export interface TooltipProps {
  readonly item: ShownItem;
  readonly definition: ItemDefinition;
}

/** An item's name, rarity, description, bonuses, affixes, durability and weight, once its kind is examined. */
export function Tooltip({ item, definition }: TooltipProps): ReactNode {
  const ui = useUi();
  const { catalog } = ui.inventory;
  const words = useWords();
  const { kind, quantity = 1, state } = item;
  const [rarity, wear] = [rarityOf(catalog, item), durabilityOf(catalog, item)];
  const rolled = (state && catalog.read({ kind, state }, affixes)?.state.affixes) ?? [];
  const weight = (state ? catalog.derive({ kind, state }) : definition).weight * quantity + useWeight(item.id ?? "");
  const bonuses = (values: Readonly<Record<string, number>>): string[] =>
    Object.entries(values).map(([name, value]) => `${value < 0 ? "−" : "+"}${Math.abs(value)} ${words.title(name)}`);
  const facts = [
    wear && [words.durability, wear.left === 0 ? words.broken : `${Math.ceil(wear.left)} / ${wear.max}`],
    typeof state?.usesRemaining === "number" && [words.uses, state.usesRemaining],
    weight > 0 && [words.weight, words.grams(weight)],
  ].filter((fact) => Array.isArray(fact));
  const known = useInventorySelector(() => ui.isKnown(item));
  if (!known) {
    return (
      <div className="inventory-details">
        <strong>{definition.name}</strong>
        <p>{words.unexamined}</p>
      </div>
    );
  }
  return (
    <div className="inventory-details" style={rarityStyle(catalog, item)}>
      <strong>
        {catalog.nameOf(item)}
        {quantity > 1 && <small> × {quantity}</small>}
      </strong>
      {rarity && <span className="inventory-rarity">{rarity.name ?? words.title(rarity.id)}</span>}
      {settingsOf(definition, bound) && <span>{words.bound}</span>}
      {definition.description && <p>{definition.description}</p>}
      {bonuses(settingsOf(definition, attributes) ?? {}).map((bonus) => (
        <span key={bonus}>{bonus}</span>
      ))}
      {rolled.map((affix) => (
        <span key={affix.id} className="inventory-affix">
          <b>{catalog.affix(affix.id)?.name ?? words.title(affix.id)}</b> {bonuses(affix.attributes).join(", ")}
        </span>
      ))}
      {facts.map(([name, value]) => (
        <span key={name} className="inventory-fact">
          <span>{name}</span> <span>{value}</span>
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
        <Details item={shown.subject} />
      </Floating>
    )
  );
}
