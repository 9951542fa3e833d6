import { checkFields, checkQuantity, findArea, findDefinition, useReason, type WithReason } from "../arguments.ts";
import { rootOf } from "../nodes.ts";
import { refuse } from "../outcome.ts";
import { isEquipment, reachable } from "../placement/reach.ts";
import type { Area } from "../records.ts";
import type { Tree } from "../tree.ts";

export interface SpendOptions extends WithReason {
  /** Default: 1. */
  readonly quantity?: number;
}

export function spend(tree: Tree, kind: string, from: Area, options: SpendOptions = {}): void {
  checkFields(options, "The options of spend", ["quantity", "reason"]);
  useReason(tree, options);
  findDefinition(tree, kind);
  const { quantity = 1 } = options;
  let left = checkQuantity(quantity);
  const scope = findArea(tree, from);
  // The smallest stacks go first, which frees the most cells.
  const stacks = reachable(rootOf(scope.holder).byKind.get(kind) ?? [], scope)
    .filter((node) => node.count === 0 && !isEquipment(node.home))
    .sort((a, b) => a.record.quantity - b.record.quantity);
  for (const stack of stacks) {
    const taken = Math.min(left, stack.record.quantity);
    tree.setQuantity(stack, stack.record.quantity - taken);
    left -= taken;
    if (left === 0) return;
  }
  refuse("not_enough", `${quantity} of ${kind} are needed, and ${quantity - left} can be spent.`);
}
