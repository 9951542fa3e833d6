// The bookkeeping that follows from where an item is: cells, weights, counts and its inventory's indexes.
import type { Container } from "./containers/container.ts";
import { type ItemNode, weightOf } from "./nodes.ts";
import { Stock, type StockOrder } from "./stock.ts";
import type { Nanograms } from "./weight.ts";

/** The item's record must already name its spot. */
export function link(node: ItemNode, home: Container): void {
  node.home = home;
  home.members.add(node);
  if (node.containers.length > 0) home.bags.add(node);
  home.mark(node, true);
  index(node);
  carry(home, weightOf(node), 1 + node.count);
}

export function unlink(node: ItemNode): void {
  const { home } = node;
  if (!home) return;
  unindex(node);
  node.home = undefined;
  home.members.delete(node);
  if (node.containers.length > 0) home.bags.delete(node);
  home.mark(node, false);
  carry(home, -weightOf(node), -1 - node.count);
}

/** Adds to the totals of a container and of everything around it. */
export function carry(from: Container | undefined, weight: Nanograms, count: number): void {
  for (let container = from; container; container = container.holder.home) {
    container.load += weight;
    container.holder.load += weight;
    container.holder.count += count;
    if (count !== 0) container.holder.height = undefined;
  }
}

/** The indexes are sorted by an item's record, so it must be out of them while that changes. */
export function index(node: ItemNode): void {
  const { root, home, record, traits } = node;
  if (!root || !home) return;
  stockOf(root.byKind, record.kind, "smallestFirst").add(node, home);
  if (isOpenStack(node)) stockOf(root.openStacks, traits.likeness, "reading").add(node, home);
}

export function unindex(node: ItemNode): void {
  const { root, home, record, traits } = node;
  if (!root || !home) return;
  removeFrom(root.byKind, record.kind, node, home);
  if (isOpenStack(node)) removeFrom(root.openStacks, traits.likeness, node, home);
}

function isOpenStack({ record, traits }: ItemNode): boolean {
  return record.quantity < traits.maxStack && traits.canStack;
}

function stockOf(stocks: Map<string, Stock>, key: string, order: StockOrder): Stock {
  const stock = stocks.get(key) ?? new Stock(order);
  stocks.set(key, stock);
  return stock;
}

function removeFrom(stocks: Map<string, Stock>, key: string, node: ItemNode, home: Container): void {
  const stock = stocks.get(key);
  stock?.delete(node, home);
  if (stock?.lots.size === 0) stocks.delete(key);
}
