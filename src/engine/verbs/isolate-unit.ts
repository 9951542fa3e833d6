import type { ItemNode } from "../nodes.ts";
import type { Tree } from "../tree.ts";
import { split } from "./split.ts";

/** Leaves one unit in an item, so that a change of state is that unit's alone. It stays worn, in hand and on the hotbar. */
export function isolateUnit(tree: Tree, { record }: ItemNode): void {
  if (record.quantity > 1) split(tree, record.id, { quantity: record.quantity - 1 });
}
