import type { Kind } from "../../catalog/names.ts";
import { findDefinition, findInventory } from "../arguments.ts";
import type { Tree } from "../tree.ts";

export function setExamined(tree: Tree, inventoryId: string, kind: Kind): void {
  const { record } = findInventory(tree, inventoryId);
  findDefinition(tree, kind);
  if (record.examined.includes(kind)) return;
  tree.setInventory(Object.freeze({ ...record, examined: Object.freeze([...record.examined, kind].sort()) }));
}
