// The bookkeeping that follows from where an item is: cells, weights, counts and its inventory's index.
import type { Container } from "./containers/container.ts";
import { type ItemNode, weightOf } from "./nodes.ts";
import { type Nanograms, plus } from "./weight.ts";

/** The item's record must already name its spot. */
export function link(node: ItemNode, home: Container): void {
  node.home = home;
  home.admit(node);
  index(node);
  addToTotals(home, weightOf(node), 1 + node.count);
}

export function unlink(node: ItemNode): void {
  const { home } = node;
  if (!home) return;
  unindex(node);
  node.home = undefined;
  home.release(node);
  addToTotals(home, -weightOf(node), -1 - node.count);
}

/** Adds to the totals of a container and of everything around it, and drops what is cached about their contents. */
export function addToTotals(from: Container | undefined, weight: Nanograms, count: number): void {
  let added = weight;
  for (let container = from; container; container = container.holder.home) {
    const { holder } = container;
    container.beforeChange?.();
    container.load = plus(container.load, added);
    holder.load = plus(holder.load, added);
    // What is around such an item feels the change only when the item is refitted.
    if (holder.traits?.totalWeight !== undefined) added = 0;
    holder.count += count;
    if (count !== 0) holder.height = undefined;
    holder.home?.invalidate(holder as ItemNode);
  }
}

export function index(node: ItemNode): void {
  if (node.home) node.root?.stocks.add(node);
}

export function unindex(node: ItemNode): void {
  if (node.home) node.root?.stocks.delete(node, node.home);
}
