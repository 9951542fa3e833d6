import type { StationSettings } from "../catalog/definitions.ts";
import type { Container } from "./containers/container.ts";
import type { Inventory, Item } from "./records.ts";
import type { StockIndex } from "./stock-index.ts";
import type { Traits } from "./traits.ts";
import { type Nanograms, plus, times } from "./weight.ts";

/** Something that carries weight, and may have a limit on it. */
export interface Level {
  /** The weight of the contents, at any depth. */
  load: Nanograms;
  limit: Nanograms | undefined;
}

interface Holder extends Level {
  containers: readonly Container[];
  /** The number of items inside, at any depth. */
  count: number;
  /** The cached result of `heightOf`, cleared when an item enters or leaves. */
  height?: number;
}

export interface InventoryNode extends Holder {
  record: Inventory;
  readonly traits?: undefined;
  readonly home?: undefined;
  readonly root?: undefined;
  readonly stocks: StockIndex;
  /** Its template's. */
  readonly station: StationSettings | undefined;
}

export interface ItemNode extends Holder {
  record: Item;
  traits: Traits;
  /** Undefined only for a moment, while the item is lifted. */
  home: Container | undefined;
  root: InventoryNode | undefined;
  /** Its index in its container's `members`, and among the items that wait for its inventory's index. */
  memberAt: number;
  waitingAt: number;
}

/** The engine's mutable representation of an inventory or an item. It is never exposed to a game. */
export type Node = InventoryNode | ItemNode;

export function rootOf(node: Node): InventoryNode {
  return (node.traits ? node.root : node) as InventoryNode;
}

export function homeOf(node: ItemNode): Container {
  return node.home as Container;
}

/** An item with its contents. */
export function weightOf(node: ItemNode): Nanograms {
  return node.traits.totalWeight ?? plus(times(node.traits.unitWeight, node.record.quantity), node.load);
}

/** Whether `node` is somewhere inside a container or a holder. */
export function isInside(node: Node, level: Level): boolean {
  for (let home = node.home; home; home = home.holder.home) {
    if (home === level || home.holder === level) return true;
  }
  return false;
}

export function depthOf(node: Node): number {
  return node.home ? 1 + depthOf(node.home.holder) : 0;
}

/** The levels of items inside a holder. */
export function heightOf(node: Node): number {
  if (node.count === 0) return 0;
  if (node.height === undefined) {
    let below = 0;
    for (const each of node.containers) for (const bag of each.bags()) below = Math.max(below, heightOf(bag));
    node.height = 1 + below;
  }
  return node.height;
}

/** Everything in some containers, in order, each bag followed by its contents. */
export function descendantsOf(containers: readonly Container[], found: ItemNode[] = []): ItemNode[] {
  for (const container of containers) {
    for (const node of container.inOrder()) {
      found.push(node);
      if (node.count > 0) descendantsOf(node.containers, found);
    }
  }
  return found;
}
