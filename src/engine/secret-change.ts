import type { Catalog } from "../catalog/catalog.ts";
import { publicState } from "../catalog/public-state.ts";
import type { Change } from "./changes.ts";
import type { Item } from "./records.ts";

/** Whether a change is to secret fields alone. Nothing that a client can observe may react to such a change. */
export function isSecretChange(catalog: Catalog, change: Change): boolean {
  return change.type === "changed" && looksAlike(catalog, change.before, change.item);
}

type Stack = Pick<Item, "kind" | "quantity" | "state">;

/** For two versions of one item. A fragment may let a secret show, as in the item's weight. */
export function looksAlike(catalog: Catalog, before: Stack, after: Stack): boolean {
  if (before.quantity !== after.quantity) return false;
  const [first, second] = [publicState(catalog, before.state), publicState(catalog, after.state)];
  if (first === before.state && second === after.state) return false;
  return JSON.stringify([first, catalog.derive(before)]) === JSON.stringify([second, catalog.derive(after)]);
}
