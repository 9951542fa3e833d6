import { findInventory } from "../arguments.ts";
import { patchInventoryState } from "../inventory-state.ts";
import type { Inventory } from "../records.ts";
import type { Tree } from "../tree.ts";
import type { StatePatch } from "./set-state.ts";

export function setInventoryState(tree: Tree, inventoryId: string, fields: StatePatch): Inventory {
  const { record } = findInventory(tree, inventoryId);
  const state = patchInventoryState(record.state, fields);
  return state === record.state ? record : tree.setInventory(Object.freeze({ ...record, state })).record;
}
