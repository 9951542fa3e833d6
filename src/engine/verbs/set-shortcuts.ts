import { carriable } from "../../catalog/fragments/carriable.ts";
import { quote } from "../../catalog/json.ts";
import { findInventory, findItem, findWith } from "../arguments.ts";
import type { InventoryNode } from "../nodes.ts";
import { refuse } from "../outcome.ts";
import { repoint } from "../shortcuts.ts";
import type { Tree } from "../tree.ts";

function checkInside(tree: Tree, root: InventoryNode, itemId: string): void {
  if (findItem(tree, itemId).root !== root) refuse("not_accepted", "The item must be in that inventory.");
}

export function setQuickSlot(tree: Tree, inventoryId: string, slot: number, itemId: string | null): void {
  const root = findInventory(tree, inventoryId);
  if (!Number.isInteger(slot)) refuse("bad_request", `A quick slot is a whole number, not ${quote(slot)}.`);
  const count = tree.catalog.template(root.record.template)?.quickSlots ?? 0;
  if (slot < 1 || slot > count) refuse("out_of_bounds", `The template has ${count} quick slots, counted from 1.`);
  if (itemId !== null) checkInside(tree, root, itemId);
  if ((root.record.quickSlots[slot] ?? null) === itemId) return;
  // The item leaves any other quick slot.
  const cleared = repoint(root.record, (id, at) =>
    at !== undefined && (at === slot || id === itemId) ? undefined : id,
  );
  const quickSlots = Object.freeze({ ...cleared.quickSlots, ...(itemId !== null && { [slot]: itemId }) });
  tree.setInventory(Object.freeze({ ...cleared, quickSlots }));
}

export function setHand(tree: Tree, inventoryId: string, itemId: string | null): void {
  const root = findInventory(tree, inventoryId);
  if (itemId !== null) {
    checkInside(tree, root, itemId);
    findWith(tree, itemId, carriable);
  }
  if (root.record.hand !== itemId) tree.setInventory(Object.freeze({ ...root.record, hand: itemId }));
}
