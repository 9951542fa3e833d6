import type { ContainerDefinition } from "../../catalog/definitions.ts";
import { passesFilter } from "../../catalog/filter.ts";
import type { ItemNode, Level, Node } from "../nodes.ts";
import type { Refusal } from "../outcome.ts";
import type { PartialPlace, Rotation, Spot } from "../records.ts";
import { SortedList } from "../sorted-list.ts";
import type { Traits } from "../traits.ts";
import { type Nanograms, toLimit } from "../weight.ts";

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
  /** The members that have containers themselves. */
  readonly bags = new SortedList(this.compare);
  load: Nanograms = 0;
  limit: Nanograms | undefined;

  constructor(holder: Node, definition: Definition, order: number) {
    this.holder = holder;
    this.definition = definition;
    this.order = order;
    this.limit = toLimit(definition.maxWeight);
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
    if (node.containers.length > 0) this.bags.add(node);
    this.mark(node, true);
  }

  release(node: ItemNode): void {
    const last = this.members.pop() as ItemNode;
    if (last !== node) this.members[node.memberAt] = last;
    last.memberAt = node.memberAt;
    if (node.containers.length > 0) this.bags.delete(node);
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

  /** The members, in reading order. */
  inOrder(): ItemNode[] {
    return this.members.toSorted(this.compare);
  }
}
