import type { Scope } from "../arguments.ts";
import type { Container, Turning } from "../containers/container.ts";
import { homeOf, type ItemNode, rootOf } from "../nodes.ts";
import { type Refusal, refusal } from "../outcome.ts";
import type { Rotation, Spot } from "../records.ts";
import type { Tree } from "../tree.ts";
import { type Cargo, roomInStack, setDown, topUp, wholeOf } from "./cargo.ts";
import { containersIn, isEquipment, reachable } from "./reach.ts";
import {
  CYCLE,
  checkEntry,
  countAllows,
  TOO_DEEP,
  TOO_HEAVY,
  TOO_MANY_ITEMS,
  unitsAllowed,
  wouldHoldItself,
} from "./rules.ts";

export interface SearchOptions {
  /** Containers to stay out of, with all that is inside them. */
  readonly closed: ReadonlySet<Container>;
  readonly merge: boolean;
  readonly turning: Turning;
  readonly rot?: Rotation;
}

/** How far the search has got for one likeness of item. Nothing before these marks has room for it. */
interface Marks {
  readonly stacks: ItemNode[];
  stack: number;
  container: number;
}

/**
 * Chooses places within a scope: matching stacks first, then the first fit, outer containers before the bags inside.
 * It remembers what it has found full, so placing many items costs little more each than placing one.
 */
export class Search {
  readonly #tree: Tree;
  readonly #scope: Scope;
  readonly #options: SearchOptions;
  readonly #containers: Container[];
  readonly #marks = new Map<string, Marks>();
  readonly #progress = new Map<Container, Map<number, number>>();
  /** How many of `#containers` have had their bags' containers appended. */
  #opened = 0;

  constructor(tree: Tree, scope: Scope, options: SearchOptions) {
    this.#tree = tree;
    this.#scope = scope;
    this.#options = options;
    this.#containers = containersIn(scope).filter((container) => !options.closed.has(container));
  }

  /** Places as many of the units as fit. */
  pour(cargo: Cargo, quantity: number): { arrived: ItemNode[]; left: number } {
    const arrived: ItemNode[] = [];
    const { holder } = this.#scope;
    const wanted = wouldHoldItself(cargo, holder) ? 0 : unitsAllowed(cargo, quantity, holder);
    const marks = this.#marksFor(cargo);
    let left = wanted;

    for (let index = marks.stack; left > 0 && index < marks.stacks.length; index++) {
      const stack = marks.stacks[index] as ItemNode;
      const units = unitsAllowed(cargo, Math.min(left, roomInStack(stack, cargo)), homeOf(stack));
      if (units > 0) arrived.push(topUp(this.#tree, cargo, units, stack));
      left -= units;
      if (index === marks.stack && roomInStack(stack, cargo) === 0) marks.stack++;
    }

    for (let index = marks.container; left > 0; ) {
      const container = this.#containerAt(index);
      if (!container) break;
      const usable = this.#mayUse(container) && !checkEntry(cargo, container);
      const units = usable ? unitsAllowed(cargo, Math.min(left, cargo.traits.definition.maxStack), container) : 0;
      const spot = units > 0 && countAllows(cargo, units, holder) && this.#firstFit(cargo, units, container);
      if (spot) {
        const node = setDown(this.#tree, cargo, units, container, spot);
        arrived.push(node);
        left -= units;
        if (this.#options.merge && units < cargo.traits.definition.maxStack) marks.stacks.push(node);
        continue;
      }
      // A bag's contents make its weight and depth its own; only a lack of space holds for all that are like it.
      if (index === marks.container && (spot === undefined || !cargo.source?.count)) marks.container++;
      index++;
    }
    return { arrived, left: left + quantity - wanted };
  }

  /** Why `pour` left some units. */
  explain(cargo: Cargo, left: number): Refusal {
    const { kind, maxStack } = cargo.traits.definition;
    if (wouldHoldItself(cargo, this.#scope.holder)) return CYCLE;
    let reason: Refusal = refusal("not_accepted", `No container there takes ${kind}.`);
    for (let index = 0, container = this.#containerAt(0); container; container = this.#containerAt(++index)) {
      if (!this.#mayUse(container)) continue;
      const refused = checkEntry(cargo, container);
      if (refused === TOO_DEEP && reason.code === "not_accepted") reason = refused;
      if (refused) continue;
      const heavy = unitsAllowed(cargo, left, container) < left;
      if (this.#firstFit(cargo, Math.min(left, maxStack), container)) return heavy ? TOO_HEAVY : TOO_MANY_ITEMS;
      if (!heavy) reason = refusal("no_space", `There is no space for ${left} of ${kind}.`);
      else if (reason.code !== "no_space") reason = TOO_HEAVY;
    }
    return reason;
  }

  #mayUse(container: Container): boolean {
    return this.#scope.container ? container === this.#scope.container : !isEquipment(container);
  }

  #containerAt(index: number): Container | undefined {
    const containers = this.#containers;
    while (!this.#scope.container && index >= containers.length && this.#opened < containers.length) {
      const outer = containers[this.#opened++] as Container;
      for (const holder of outer.inOrder(outer.bags)) {
        containers.push(...containersIn({ holder }).filter((container) => !this.#options.closed.has(container)));
      }
    }
    return containers[index];
  }

  #marksFor({ traits }: Cargo): Marks {
    let marks = this.#marks.get(traits.likeness);
    if (!marks) {
      const open = this.#options.merge ? rootOf(this.#scope.holder).openStacks.get(traits.likeness) : undefined;
      const stacks = reachable(open ?? [], this.#scope, this.#options.closed).filter(
        (stack) => this.#mayUse(homeOf(stack)) && !homeOf(stack).check(traits, stack.record.place, stack),
      );
      marks = { stacks, stack: 0, container: 0 };
      this.#marks.set(traits.likeness, marks);
    }
    return marks;
  }

  #firstFit(cargo: Cargo, quantity: number, container: Container): Spot | undefined {
    const { turning, rot } = this.#options;
    const whole = wholeOf(cargo, quantity);
    if (whole?.home === container) {
      container.mark(whole, false);
      const spot = container.firstFit(cargo.traits, { turning, rot });
      container.mark(whole, true);
      return spot;
    }
    const progress = this.#progress.get(container) ?? new Map<number, number>();
    this.#progress.set(container, progress);
    return container.firstFit(cargo.traits, { turning, rot, progress });
  }
}
