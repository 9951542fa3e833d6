import { findInventory } from "../arguments.ts";
import type { Tree } from "../tree.ts";
import { clear } from "./clear.ts";

export function deleteInventory(tree: Tree, id: string): void {
  findInventory(tree, id);
  clear(tree, { parent: id });
  tree.deleteInventory(id);
}
