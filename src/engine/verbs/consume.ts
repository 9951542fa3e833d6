import { consumable } from "../../catalog/fragments/consumable.ts";
import { findWith } from "../arguments.ts";
import type { Tree } from "../tree.ts";
import { setState } from "./set-state.ts";
import { singleOut } from "./single-out.ts";

export function consume(tree: Tree, itemId: string): void {
  const { node, state } = findWith(tree, itemId, consumable);
  const { usesRemaining = 1 } = state;
  if (usesRemaining === 1) {
    tree.setQuantity(node, node.record.quantity - 1);
    return;
  }
  singleOut(tree, node);
  setState(tree, itemId, { usesRemaining: usesRemaining - 1 });
}
