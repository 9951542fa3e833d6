// The bookkeeping that follows from where an item is: cells, weights, counts and its inventory's indexes.
import type { Container } from "./containers/container.ts";
import type { InventoryNode, ItemNode } from "./nodes.ts";
import { weightOf } from "./nodes.ts";
import type { Nanograms } from "./weight.ts";

/** The item's record must already name its spot. */
export function link(node: ItemNode, home: Container): void {
  node.home = home;
  home.members.add(node);
  if (node.containers.length > 0) home.bags.add(node);
  home.mark(node, true);
  carry(home, weightOf(node), 1 + node.count);
}

export function unlink(node: ItemNode): void {
  const { home } = node;
  if (!home) return;
  node.home = undefined;
  home.members.delete(node);
  home.bags.delete(node);
  home.mark(node, false);
  carry(home, -weightOf(node), -1 - node.count);
}

/** Adds to the totals of a container and of everything around it. */
export function carry(from: Container | undefined, weight: Nanograms, count: number): void {
  for (let container = from; container; container = container.holder.home) {
    container.load += weight;
    container.holder.load += weight;
    container.holder.count += count;
  }
}

export function index(node: ItemNode): void {
  if (!node.root) return;
  addTo(node.root.byKind, node.record.kind, node);
  if (isOpenStack(node)) addTo(node.root.openStacks, node.traits.likeness, node);
}

export function unindex(node: ItemNode): void {
  if (!node.root) return;
  removeFrom(node.root.byKind, node.record.kind, node);
  if (isOpenStack(node)) removeFrom(node.root.openStacks, node.traits.likeness, node);
}

function isOpenStack({ record, traits }: ItemNode): boolean {
  return record.quantity < traits.definition.maxStack;
}

type Index = InventoryNode["byKind"];

function addTo(sets: Index, key: string, node: ItemNode): void {
  const set = sets.get(key);
  if (set) set.add(node);
  else sets.set(key, new Set([node]));
}

function removeFrom(sets: Index, key: string, node: ItemNode): void {
  const set = sets.get(key);
  if (set?.delete(node) && set.size === 0) sets.delete(key);
}
