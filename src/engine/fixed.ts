// What lies in a `fixed` container stays there, whatever is done for a player.
import type { Change } from "./changes.ts";
import { type Refusal, refusal } from "./outcome.ts";
import type { InventoryReads } from "./reads.ts";
import { type Item, isAt, type Place } from "./records.ts";
import type { Tree } from "./tree.ts";

export const FIXED = Object.freeze(refusal("fixed", "A player cannot take that item off, or use it up."));

/** Whether an item lies in a `fixed` container. */
export function isFixed(reads: Pick<InventoryReads, "containers">, { place }: Pick<Item, "place">): boolean {
  return reads.containers(place.parent).some(({ name, fixed }) => fixed && name === place.container);
}

/** An item may still break, and travels or is destroyed with the item that it is fixed to. */
export function checkFixed(tree: Tree, changes: readonly Change[]): Refusal | undefined {
  for (const change of changes) {
    const place = placeLeft(change);
    if (!place) continue;
    for (const { definition } of tree.node(place.parent)?.containers ?? []) {
      if (definition.fixed && definition.name === place.container) return FIXED;
    }
  }
  return undefined;
}

/** The place from which a change takes units. */
function placeLeft(change: Change): Place | undefined {
  if (change.type === "inventory" || change.type === "added") return undefined;
  if (change.type === "moved") return isAt(change.item.place, change.before.place) ? undefined : change.before.place;
  if (change.type === "removed") return change.reason === "broke" ? undefined : change.item.place;
  const { item, before, reason } = change;
  // A unit that breaks and stays has a new state, and the rest of its stack would be split off.
  const isShattered = reason === "broke" && item.state === before.state;
  return item.quantity < before.quantity && !isShattered ? before.place : undefined;
}
