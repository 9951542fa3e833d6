import type { ContainerDefinition } from "../../catalog/definitions.ts";
import { passesFilter } from "../../catalog/filter.ts";
import type { ItemNode, Level, Node } from "../nodes.ts";
import type { Refusal } from "../outcome.ts";
import type { ContainerPlace, PartialPlace, Rotation, Spot } from "../records.ts";
import type { Traits } from "../traits.ts";
import { type Nanograms, toLimit } from "../weight.ts";
import { BagTrie } from "./bag-trie.ts";

/** Which way a search turns an item: as authored if it can, on end, on its side, or whichever lands first. */
export type Turning = "upright" | "tall" | "wide" | "earliest";

export interface FitOptions {
  readonly turning: Turning;
  /** Only this rotation. */
  readonly rot?: Rotation;
  /** Where earlier searches of the container ended. It is valid only while nothing leaves the container. */
  readonly progress?: Map<string, number>;
}

/** Knows which item is where within one container. Weight, nesting and counts are rules above it. */
export abstract class Container<Definition extends ContainerDefinition = ContainerDefinition> implements Level {
  readonly holder: Node;
  readonly definition: Definition;
  /** Its index among its holder's containers. */
  readonly order: number;
  /** In no order. */
  readonly members: ItemNode[] = [];
  /** Reading order depends on nothing but the contents, so server and client always choose alike. */
  readonly compare = (a: ItemNode, b: ItemNode): number => this.rankOf(a) - this.rankOf(b);
  /** The members that have containers themselves, if there are any. */
  bagTrie: BagTrie | undefined;
  /** Called before what is in it changes, at any depth. Set if its holder's fragments read its contents. */
  beforeChange: (() => void) | undefined;
  /** The sum of its members' quantities. */
  units = 0;
  load: Nanograms = 0;
  limit: Nanograms | undefined;

  constructor(holder: Node, definition: Definition, order: number) {
    this.holder = holder;
    this.definition = definition;
    this.order = order;
    this.limit = toLimit(definition.maxWeight);
  }

  get area(): ContainerPlace {
    return { parent: this.holder.record.id, container: this.definition.name };
  }

  /** Whether a target's `x` and `y`, or its `slot`, are this container's way of naming a spot. */
  abstract understands(target: PartialPlace): boolean;
  /** The item that covers a target's cell or slot. */
  abstract at(target: Partial<Spot> | PartialPlace): ItemNode | undefined;
  /** Why an item cannot lie at a spot, taking the cells of `ignored` as free. */
  abstract check(traits: Traits, spot: Spot, ignored?: ItemNode): Refusal | undefined;
  abstract firstFit(traits: Traits, options: FitOptions): Spot | undefined;
  /** A spot's index in reading order. */
  abstract rank(spot: Spot): number;
  /** Marks the spot in an item's record as taken by it, or as free. */
  abstract mark(node: ItemNode, taken: boolean): void;

  /** The item's record must already name its spot. */
  admit(node: ItemNode): void {
    node.memberAt = this.members.push(node) - 1;
    this.units += node.record.quantity;
    if (node.containers.length > 0) this.bagTrie = (this.bagTrie ?? new BagTrie()).with(this.rankOf(node), node);
    this.mark(node, true);
  }

  release(node: ItemNode): void {
    const last = this.members.pop() as ItemNode;
    if (last !== node) this.members[node.memberAt] = last;
    last.memberAt = node.memberAt;
    this.units -= node.record.quantity;
    if (node.containers.length > 0) this.bagTrie = this.bagTrie?.without(this.rankOf(node));
    this.mark(node, false);
  }

  /** The item that something would land on at a spot. */
  under(_: Traits, spot: Spot): ItemNode | undefined {
    return this.at(spot);
  }

  rankOf(node: ItemNode): number {
    return this.rank(node.record.place);
  }

  accepts({ definition }: Traits): boolean {
    return passesFilter(this.definition, definition.kind);
  }

  /** How many more units `maxUnits` lets in. Those of a `source` that is in it are counted already. */
  unitsLeft(source?: ItemNode): number {
    const { maxUnits } = this.definition;
    return maxUnits === undefined || source?.home === this ? Infinity : Math.max(0, maxUnits - this.units);
  }

  /** Whether topping up a member would put units ahead of some that came before them. */
  isBuried(_: ItemNode): boolean {
    return false;
  }

  /** In reading order. Each step looks up what follows the last bag, so they may change along the way. */
  *bags(): Generator<ItemNode, undefined> {
    for (let bag = this.bagTrie?.from(0); bag; bag = this.bagTrie?.from(this.rankOf(bag) + 1)) yield bag;
  }

  /** Drops what searches have memoized about one of its bags. */
  invalidate(bag: ItemNode): void {
    if (this.bagTrie?.wasSearched) this.bagTrie.invalidate(this.rankOf(bag));
  }

  /** The members, in reading order. */
  inOrder(): ItemNode[] {
    return this.members.toSorted(this.compare);
  }
}
