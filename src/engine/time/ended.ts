// An item whose time is up stays until its step has run, which is for as long as what it leaves behind has no place.
import type { Change } from "../changes.ts";
import type { ItemNode } from "../nodes.ts";
import { type Refusal, refusal } from "../outcome.ts";
import { isAt } from "../records.ts";
import type { Tree } from "../tree.ts";

export const ENDED = Object.freeze(
  refusal("not_accepted", "It has spoiled or expired, so it can only be moved or emptied."),
);

export function hasEnded(tree: Tree, { traits: { endsAt } }: Pick<ItemNode, "traits">): boolean {
  return endsAt !== undefined && endsAt <= tree.now;
}

/** Nothing may be put into a bag that has ended, at any depth. */
export function checkEnded(tree: Tree, changes: readonly Change[]): Refusal | undefined {
  if (!tree.hasUpdates) return undefined;
  for (const change of changes) {
    if (change.type === "inventory" || !bringsUnits(change)) continue;
    for (let bag = tree.items.get(change.item.place.parent); bag; bag = tree.items.get(bag.record.place.parent)) {
      if (hasEnded(tree, bag)) return ENDED;
    }
  }
  return undefined;
}

function bringsUnits(change: Change): boolean {
  if (change.type === "moved") return !isAt(change.item.place, change.before.place);
  return change.type === "added" || (change.type === "changed" && change.item.quantity > change.before.quantity);
}
