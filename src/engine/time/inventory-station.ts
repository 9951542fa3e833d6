// An inventory whose template has a `station`, such as a furnace that is a chest. It works as an `item/station` does.
import { nextLookAt, type Work, wakeUp } from "../../catalog/station-work.ts";
import type { Change } from "../changes.ts";
import type { InventoryNode } from "../nodes.ts";
import type { Inventory } from "../records.ts";
import { checkState, NO_STATE } from "../state.ts";
import type { Tree } from "../tree.ts";

/** For each record that `wake` made, the one before it. */
const woken = new WeakMap<Inventory, Inventory>();

export function isWaking(change: Change): boolean {
  return (
    change.type === "inventory" && change.before !== undefined && woken.get(change.after as Inventory) === change.before
  );
}

/** After a verb that changed its contents. */
export function wake(tree: Tree, { record }: InventoryNode): void {
  const fields = wakeUp(record.work ?? {}, tree.now);
  if (fields) woken.set(setWork(tree, record, { ...record.work, ...fields }), record);
}

export function stationDueAt({ station, record: { work } }: InventoryNode): number | undefined {
  const at = station && work ? nextLookAt(station, work) : Infinity;
  return at === Infinity ? undefined : at;
}

export function setWork(tree: Tree, { work: _, ...record }: Inventory, fields: Work | undefined): Inventory {
  const work = checkState(fields);
  return tree.setInventory(Object.freeze(work === NO_STATE ? record : { ...record, work })).record;
}
