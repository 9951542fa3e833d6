import { checkFields, findItem, quantityOf, useReason, type WithReason } from "../arguments.ts";
import type { Tree } from "../tree.ts";

export interface RemoveOptions extends WithReason {
  /** Default: the whole stack. */
  readonly quantity?: number;
}

export function remove(tree: Tree, itemId: string, options: RemoveOptions = {}): void {
  checkFields(options, "The options of remove", ["quantity", "reason"]);
  useReason(tree, options);
  const node = findItem(tree, itemId);
  tree.setQuantity(node, node.record.quantity - quantityOf(node, options.quantity));
}
