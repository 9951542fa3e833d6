// Which stacks go when units are destroyed without being named.
import type { Selector } from "../catalog/definitions.ts";
import { kindsOf, matches } from "../catalog/selector.ts";
import { WORTH } from "../catalog/worth.ts";
import type { Scope } from "./arguments.ts";
import type { Container } from "./containers/container.ts";
import { OrderedList } from "./containers/ordered-list.ts";
import { homeOf, type ItemNode, rootOf } from "./nodes.ts";
import { bestFirst } from "./placement/best-first.ts";
import { orderedWith, smallestOf } from "./placement/queries.ts";
import { containersIn, inOrder, isEquipment, MAX_SORTED, reachableLots } from "./placement/reach.ts";
import { type Grade, type Lot, worthOfNode } from "./stock.ts";
import { hasEnded } from "./time/ended.ts";
import type { Tree } from "./tree.ts";

export interface Withdrawal {
  readonly stack: ItemNode;
  readonly units: number;
}

/** What is worn, locked, past its time, or has something inside or attached is never spent. */
export function isSpendable(tree: Tree, stack: ItemNode): boolean {
  return stack.count === 0 && !isEquipment(stack.home) && !tree.locks.has(stack.record.id) && !hasEnded(tree, stack);
}

/** Up to `quantity` units, from the stacks that `spendingOrder` gives. */
export function chooseUnits(tree: Tree, selector: Selector, scope: Scope, quantity: number): Withdrawal[] {
  const chosen: Withdrawal[] = [];
  let left = quantity;
  for (const stack of spendingOrder(tree, selector, scope, quantity)) {
    const units = Math.min(left, stack.record.quantity);
    chosen.push({ stack, units });
    left -= units;
  }
  return chosen;
}

export function destroyUnits(tree: Tree, chosen: readonly Withdrawal[]): void {
  for (const { stack, units } of chosen) tree.setQuantity(stack, stack.record.quantity - units);
}

/** The stacks that hold the first `quantity` units to be spent. What is loaded in ordered lists goes last. */
export function spendingOrder(tree: Tree, selector: Selector, scope: Scope, quantity: number): ItemNode[] {
  const loose = looseStacks(tree, selector, scope, quantity);
  const left = loose.reduce((units, { record }) => units - record.quantity, quantity);
  return left > 0 ? loose.concat(loadedStacks(tree, selector, scope, left)) : loose;
}

/** One ordered list after another, each from its end, whatever the kinds in it. */
function loadedStacks(tree: Tree, selector: Selector, scope: Scope, quantity: number): ItemNode[] {
  const wanted = (stack: ItemNode): boolean =>
    isSpendable(tree, stack) && matches(tree.catalog, selector, stack.record);
  const lists = new Set<Container>();
  for (const kind of kindsOf(tree.catalog, selector)) {
    const stock = rootOf(scope.holder).stocks.byKind.get(kind);
    let left = quantity;
    for (const lot of reachableLots(stock, scope, undefined, (many) => orderedWith(tree, kind, many))) {
      if (!(lot.container instanceof OrderedList)) continue;
      lists.add(lot.container);
      for (const { record } of wantedIn({ tree, wanted }, lot, left)) left -= record.quantity;
      if (left <= 0) break;
    }
  }
  const ends = (inOrder(lists, scope) as OrderedList[]).flatMap(({ lastFirst }) =>
    wantedIn({ tree, wanted }, { stacks: lastFirst }, quantity),
  );
  return firstOf(ends, quantity);
}

/**
 * The least valuable go first, then kinds in the catalog's order, then the smallest stacks, which frees the most cells.
 * The one in hand goes after those like it.
 */
function looseStacks(tree: Tree, selector: Selector, scope: Scope, quantity: number): ItemNode[] {
  const { catalog } = tree;
  const { record, stocks } = rootOf(scope.holder);
  const held = tree.items.get(record.hand ?? "");
  const wanted = (stack: ItemNode): boolean =>
    !(stack.home instanceof OrderedList) &&
    isSpendable(tree, stack) &&
    (!selector.state || matches(catalog, selector, stack.record));
  const search = { tree, scope, wanted: (stack: ItemNode) => stack !== held && wanted(stack) };
  const stacks: ItemNode[] = [];
  let mustSort = false;
  for (const kind of kindsOf(catalog, selector)) {
    mustSort ||= stacks.length > 0;
    let left = quantity;
    for (const grade of stocks.byKind.get(kind)?.grades(catalog) ?? []) {
      for (const stack of smallestFirst(search, kind, grade, left)) {
        if (left <= 0) break;
        stacks.push(stack);
        left -= stack.record.quantity;
      }
      if (left <= 0) break;
      // Every item may be a grade of its own, and all of them out of reach.
      tree.searched++;
    }
  }
  if (held && matches(catalog, selector, held.record) && wanted(held) && inOrder([homeOf(held)], scope).length > 0) {
    stacks.push(held);
    mustSort = true;
  }
  if (!mustSort) return stacks;
  const worth = (stack: ItemNode): number => worthOfNode(catalog, stack) + (stack === held ? WORTH.inHand : 0);
  stacks.sort((a, b) => worth(a) - worth(b));
  return firstOf(stacks, quantity);
}

/** As many stacks as it takes to hold a quantity. */
function firstOf(stacks: Iterable<ItemNode>, quantity: number, wanted?: Search["wanted"]): ItemNode[] {
  const found: ItemNode[] = [];
  let units = 0;
  for (const stack of stacks) {
    if (wanted?.(stack) === false) continue;
    found.push(stack);
    units += stack.record.quantity;
    if (units >= quantity) break;
  }
  return found;
}

interface Search {
  readonly tree: Tree;
  readonly scope: Scope;
  wanted(stack: ItemNode): boolean;
}

/** Stacks of one grade, among which are its first `quantity` units. */
function smallestFirst(search: Search, kind: string, grade: Grade, quantity: number): ItemNode[] {
  const { lots } = grade.stock;
  const containers =
    lots.size > MAX_SORTED ? withSmallest(search, kind, grade, quantity) : inOrder(lots.keys(), search.scope);
  const stacks: ItemNode[] = [];
  for (const container of containers) {
    if (container instanceof OrderedList) continue;
    for (const stack of wantedIn(search, lots.get(container) as Lot, quantity)) stacks.push(stack);
  }
  return stacks.sort((a, b) => a.record.quantity - b.record.quantity);
}

/** Enough containers that the first `quantity` units to be spent are all in them, outer ones first. */
function withSmallest(search: Search, kind: string, { worth, stock }: Grade, quantity: number): Container[] {
  const containers: Container[] = [];
  let units = 0;
  for (const container of bestFirst(
    containersIn(search.scope),
    smallestOf(search.tree, worth === 0 ? kind : `${worth} ${kind}`, stock),
  )) {
    containers.push(container);
    // Only a lot's smallest stacks are sure to go before all those of the lots that follow.
    const lot = stock.lots.get(container) as Lot;
    for (const { record } of wantedIn(search, lot, quantity - units)) {
      if (record.quantity === lot.stacks.first?.record.quantity) units += record.quantity;
    }
    if (units >= quantity) break;
  }
  return containers.length > 1 ? inOrder(containers, search.scope) : containers;
}

/** As many of a lot's stacks as could be needed, in its order. Those passed over count towards a request's cost. */
export function wantedIn(
  { tree, wanted }: Omit<Search, "scope">,
  { stacks }: Pick<Lot, "stacks">,
  quantity: number,
): ItemNode[] {
  tree.searched++;
  // Most often the first is enough, and no iterator is needed.
  const { first } = stacks;
  if (first && first.record.quantity >= quantity && wanted(first)) return [first];
  return firstOf(stacks, quantity, (stack) => {
    if (wanted(stack)) return true;
    tree.searched++;
    return false;
  });
}
