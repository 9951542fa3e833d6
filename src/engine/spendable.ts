// Which stacks go when units are destroyed by kind.
import type { Scope } from "./arguments.ts";
import type { Container } from "./containers/container.ts";
import { type ItemNode, rootOf } from "./nodes.ts";
import { bestFirst } from "./placement/best-first.ts";
import { smallestOf } from "./placement/queries.ts";
import { containersIn, inOrder, isEquipment, MAX_SORTED } from "./placement/reach.ts";
import type { Lot, Stock } from "./stock.ts";
import type { Tree } from "./tree.ts";

export interface Withdrawal {
  readonly stack: ItemNode;
  readonly units: number;
}

/** Up to `quantity` units of a kind. The smallest stacks go first, which frees the most cells, and the one in hand last. */
export function chooseUnits(tree: Tree, kind: string, scope: Scope, quantity: number): Withdrawal[] {
  const root = rootOf(scope.holder);
  const held = tree.items.get(root.record.hand ?? "");
  const spare = held?.record.kind === kind ? held.record.quantity : 0;
  const stock = root.stocks.byKind.get(kind);
  if (!stock) return [];
  const { lots } = stock;
  const containers = lots.size > MAX_SORTED ? withSmallest(tree, kind, stock, scope, quantity + spare) : lots.keys();
  const stacks: ItemNode[] = [];
  for (const container of inOrder(containers, scope)) {
    if (isEquipment(container)) continue;
    for (const stack of spendableIn(tree, lots.get(container) as Lot, quantity + spare)) stacks.push(stack);
  }
  stacks.sort((a, b) => Number(a === held) - Number(b === held) || a.record.quantity - b.record.quantity);
  const chosen: Withdrawal[] = [];
  let left = quantity;
  for (const stack of stacks) {
    const units = Math.min(left, stack.record.quantity);
    chosen.push({ stack, units });
    left -= units;
    if (left === 0) break;
  }
  return chosen;
}

/** Enough containers that the first `quantity` units to be spent are all in them. */
function withSmallest(tree: Tree, kind: string, stock: Stock, scope: Scope, quantity: number): Container[] {
  const containers: Container[] = [];
  let units = 0;
  for (const container of bestFirst(containersIn(scope), smallestOf(tree, kind, stock))) {
    containers.push(container);
    // Only a lot's smallest stacks are sure to go before all those of the lots that follow.
    const lot = stock.lots.get(container) as Lot;
    for (const { record } of spendableIn(tree, lot, quantity - units)) {
      if (record.quantity === lot.stacks.first?.record.quantity) units += record.quantity;
    }
    if (units >= quantity) break;
  }
  return containers;
}

export function destroyUnits(tree: Tree, chosen: readonly Withdrawal[]): void {
  for (const { stack, units } of chosen) tree.setQuantity(stack, stack.record.quantity - units);
}

/** As many of a lot's stacks as could be needed, the smallest first. */
export function spendableIn(tree: Tree, { stacks }: Lot, quantity: number): ItemNode[] {
  tree.searched++;
  const found: ItemNode[] = [];
  let units = 0;
  for (const stack of stacks) {
    if (stack.count > 0 || tree.locks.has(stack.record.id)) continue;
    found.push(stack);
    units += stack.record.quantity;
    if (units >= quantity) break;
  }
  return found;
}
