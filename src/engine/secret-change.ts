import type { Catalog } from "../catalog/catalog.ts";
import { publicState } from "../catalog/public-state.ts";
import type { Change } from "./changes.ts";
import type { Inventory, Item } from "./records.ts";

/**
 * Whether a change is only to an item's secret fields, or to an inventory's state.
 * Nothing that a client can observe may react to such a change.
 */
export function isSecretChange(catalog: Catalog, change: Change): boolean {
  if (change.type === "inventory") return differInStateAlone(change.before, change.after);
  return change.type === "changed" && looksAlike(catalog, change.before, change.item);
}

function differInStateAlone(before: Inventory | undefined, after: Inventory | undefined): boolean {
  if (!before || !after) return false;
  const fields = Object.keys(after) as (keyof Inventory)[];
  return fields.every((field) => field === "state" || before[field] === after[field]);
}

type Stack = Pick<Item, "kind" | "quantity" | "state">;

/** For two versions of one item. A fragment may let a secret show, as in the item's weight. */
export function looksAlike(catalog: Catalog, before: Stack, after: Stack): boolean {
  if (before.kind !== after.kind || before.quantity !== after.quantity) return false;
  const [first, second] = [publicState(catalog, before.state), publicState(catalog, after.state)];
  if (first === before.state && second === after.state) return false;
  return JSON.stringify([first, catalog.derive(before)]) === JSON.stringify([second, catalog.derive(after)]);
}
