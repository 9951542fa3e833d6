import { checkFields, checkQuantity, findArea, findDefinition, useReason, type WithReason } from "../arguments.ts";
import { type ItemNode, rootOf } from "../nodes.ts";
import { refuse } from "../outcome.ts";
import { reachableLots } from "../placement/reach.ts";
import type { Area } from "../records.ts";
import type { Lot } from "../stock.ts";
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
  const lots = [...reachableLots(rootOf(scope.holder).byKind.get(kind), scope)];
  // The smallest stacks go first, which frees the most cells.
  const stacks = lots
    .flatMap((lot) => smallestOf(tree, lot, quantity))
    .sort((a, b) => a.record.quantity - b.record.quantity);
  for (const stack of stacks) {
    const taken = Math.min(left, stack.record.quantity);
    tree.setQuantity(stack, stack.record.quantity - taken);
    left -= taken;
    if (left === 0) return;
  }
  refuse("not_enough", `${quantity} of ${kind} are needed, and ${quantity - left} can be spent.`);
}

/** As many of a lot's stacks as could be needed. */
function smallestOf({ locks }: Tree, { stacks }: Lot, quantity: number): ItemNode[] {
  const found: ItemNode[] = [];
  let units = 0;
  for (const stack of stacks) {
    if (stack.count > 0 || locks.has(stack.record.id)) continue;
    found.push(stack);
    units += stack.record.quantity;
    if (units >= quantity) break;
  }
  return found;
}
