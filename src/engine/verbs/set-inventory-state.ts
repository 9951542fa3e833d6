import type { JsonFields } from "../../catalog/json.ts";
import { findInventory } from "../arguments.ts";
import { patchInventoryState } from "../inventory-state.ts";
import type { Inventory } from "../records.ts";
import type { Tree } from "../tree.ts";

export function setInventoryState(tree: Tree, inventoryId: string, fields: JsonFields): Inventory {
  const { record } = findInventory(tree, inventoryId);
  const state = patchInventoryState(record.state, fields);
  return state === record.state ? record : tree.setInventory(Object.freeze({ ...record, state })).record;
}
