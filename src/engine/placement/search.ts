import { appended } from "../appended.ts";
import { areaOf, type Scope } from "../arguments.ts";
import type { Container, Turning } from "../containers/container.ts";
import { OrderedList } from "../containers/ordered-list.ts";
import { refit } from "../contents/refit.ts";
import { needsTrial, tryOut, unitsThatPass } from "../contents/trial.ts";
import { homeOf, type ItemNode, isInside, type Node, rootOf } from "../nodes.ts";
import { type Refusal, refusal } from "../outcome.ts";
import type { Rotation, Spot } from "../records.ts";
import { hasEnded } from "../time/ended.ts";
import type { Tree } from "../tree.ts";
import type { Nanograms } from "../weight.ts";
import { bestFirst } from "./best-first.ts";
import { type Placeable, putUnits, roomInStack, topUp, wholeOf } from "./placeable.ts";
import { preferredFor } from "./preferred.ts";
import { openStacksOf, spaceFor, weighing } from "./queries.ts";
import { containersIn, isEquipment, Reachable, reachableLots } from "./reach.ts";
import {
  CYCLE,
  checkEntry,
  checkStructure,
  countAllows,
  TOO_MANY_ITEMS,
  tooHeavy,
  tooManyUnits,
  unitsAllowed,
  unitsByWeight,
  wouldHoldItself,
} from "./rules.ts";
import { SearchCache } from "./search-cache.ts";
import { checkTransferHooks } from "./transfer-hooks.ts";

export interface SearchOptions {
  /** Containers to stay out of, with all that is inside them. */
  readonly closed: ReadonlySet<Container> | undefined;
  readonly merge: boolean;
  readonly turning: Turning;
  readonly rot?: Rotation;
  /** Set if `placeSome` is called only once. It can then use what earlier searches of the bags have memoized. */
  readonly once?: boolean;
  /** Set to refit nothing along the way. The caller does so at the end, and rolls back if that is refused. */
  readonly inBulk?: boolean;
}

/** Up to this many containers are walked. Past them, it pays to look for the ones that have space. */
const MAX_WALKED = 16;

interface Placed {
  /** The items that arrived or were topped up. */
  arrived: ItemNode[];
  /** The units that found no place. */
  left: number;
}

/** The stacks that are left to top up, for one stack key. */
interface OpenStacks {
  current: ItemNode | undefined;
  readonly rest: Iterator<ItemNode, undefined>;
}

/**
 * Chooses places within a scope: preferred containers, matching stacks, and then the first fit, outer containers before
 * the bags inside. It remembers what it has found full, so placing many items costs little more each than placing one.
 */
export class Search {
  readonly #tree: Tree;
  readonly #scope: Scope;
  readonly #options: SearchOptions;
  readonly #containers: Reachable;
  #openStacks: Map<string, OpenStacks> | undefined;
  /** Most searches place one item, so the cache is created only for the second. */
  #cache: SearchCache | undefined;
  #hasSearched = false;

  constructor(tree: Tree, scope: Scope, options: SearchOptions) {
    this.#tree = tree;
    this.#scope = scope;
    this.#options = options;
    this.#containers = new Reachable(scope, options.closed, !scope.container);
  }

  /** Places as many of the units as fit. */
  placeSome(placeable: Placeable, quantity: number): Placed {
    const placed = this.#fill(placeable, quantity);
    if (placed.left > 0 && this.#tree.refits.used && !this.#scope.container) this.#fillLightening(placeable, placed);
    return placed;
  }

  #fill(placeable: Placeable, quantity: number): Placed {
    const placed: Placed = { arrived: [], left: quantity };
    const { holder } = this.#scope;
    const wanted = wouldHoldItself(placeable, holder) ? 0 : unitsByWeight(placeable, quantity, holder);
    const { maxStack, canStack, stackKey, preferred } = placeable.traits;
    const prefers = wanted > 0 && !this.#scope.container && preferred;
    const rest = prefers ? this.#fillPreferred(placeable, wanted, placed) : wanted;
    if (!this.#options.merge || maxStack === 1 || !canStack || hasEnded(this.#tree, placeable)) {
      placed.left = this.#fillSpace(placeable, rest, placed) + quantity - wanted;
      return placed;
    }
    this.#openStacks ??= new Map();
    const open = this.#openStacks.get(stackKey) ?? { current: undefined, rest: this.#stacksLike(placeable) };
    this.#openStacks.set(stackKey, open);
    const left = this.#fillSpace(placeable, this.#fillStacks(placeable, rest, open, placed), placed);
    open.current ??= placed.arrived.at(-1);
    placed.left = left + quantity - wanted;
    return placed;
  }

  /** Why `placeSome` left some units. */
  explain(placeable: Placeable, left: number): Refusal {
    const [{ maxStack }, { kind }] = [placeable.traits, placeable.traits.definition];
    if (wouldHoldItself(placeable, this.#scope.holder)) return CYCLE;
    const area = areaOf(this.#scope);
    let reason: Refusal = refusal("not_accepted", `No container there takes ${kind}.`);
    let shortlist: Iterator<Container, undefined> | undefined;
    for (let index = 0; ; index++) {
      // Once the reason is `no_space`, only a container that has space can change it.
      if (index >= MAX_WALKED && reason.code === "no_space") shortlist ??= this.#withSpace(placeable, left, 0);
      const container = shortlist ? shortlist.next().value : this.#containers.at(index);
      if (!container) break;
      this.#tree.searched++;
      if (!this.#mayUse(container)) continue;
      const refused = checkEntry(placeable, container);
      if (refused && reason.code === "not_accepted" && refused.code !== "not_accepted") reason = refused;
      if (refused) continue;
      if (container.unitsLeft(placeable.source) < (this.#options.merge ? 1 : Math.min(left, maxStack))) {
        reason = tooManyUnits(container);
        continue;
      }
      const heavy = unitsByWeight(placeable, left, container) < left;
      const units = Math.min(left, maxStack);
      const spot = this.#firstFit(placeable, units, container);
      if (spot && heavy) return tooHeavy(placeable, left, container);
      if (spot)
        return tryOut(this.#tree, () => putUnits(this.#tree, placeable, units, container, spot)) ?? TOO_MANY_ITEMS;
      if (!heavy) reason = refusal("no_space", `There is no space for ${left} of ${kind}.`, { ...area, kind });
      else if (reason.code !== "no_space" && reason.code !== "too_heavy") reason = tooHeavy(placeable, left, container);
    }
    return reason;
  }

  /** Returns the units left. */
  #fillPreferred(placeable: Placeable, quantity: number, placed: Placed): number {
    const tree = this.#tree;
    let left = quantity;
    for (const container of preferredFor(tree, this.#scope, placeable, this.#options)) {
      const within = new Search(tree, { holder: container.holder, container }, this.#options).placeSome(
        placeable,
        left,
      );
      for (const node of within.arrived) placed.arrived = appended(placed.arrived, node);
      left = within.left;
      if (left === 0) break;
    }
    return left;
  }

  /** A weight limit rules out all that is inside it, but a bag there may make its contents light enough. */
  #fillLightening(placeable: Placeable, placed: Placed): void {
    if (!this.#tree.catalog.fragments.some(({ contents }) => contents?.weight)) return;
    const tried = new Set<Node>([this.#scope.holder]);
    const query = { ...weighing(this.#tree), closed: this.#options.closed };
    for (const { holder } of bestFirst(containersIn(this.#scope), query)) {
      if (tried.has(holder)) continue;
      tried.add(holder);
      const within = new Search(this.#tree, { holder }, this.#options).#fill(placeable, placed.left);
      for (const node of within.arrived) if (!placed.arrived.includes(node)) placed.arrived.push(node);
      placed.left = within.left;
      if (placed.left === 0) return;
    }
  }

  /** Returns the units left. */
  #fillStacks(placeable: Placeable, quantity: number, open: OpenStacks, placed: Placed): number {
    let left = quantity;
    while (left > 0) {
      open.current ??= open.rest.next().value;
      const stack = open.current;
      if (!stack) break;
      const home = homeOf(stack);
      const room =
        home.isBuried(stack) || checkTransferHooks(placeable, home) ? 0 : roomInStack(this.#tree, stack, placeable);
      const units = this.#unitsOnto(stack, placeable, unitsAllowed(placeable, Math.min(left, room), home));
      if (units > 0) placed.arrived = appended(placed.arrived, topUp(this.#tree, placeable, units, stack));
      if (!this.#options.inBulk) refit(this.#tree);
      left -= units;
      if (left > 0) open.current = undefined;
    }
    return left;
  }

  /** Returns the units left. */
  #fillSpace(placeable: Placeable, quantity: number, placed: Placed): number {
    const { traits } = placeable;
    const { maxStack } = traits;
    if (this.#hasSearched || quantity > maxStack) this.#cache ??= new SearchCache();
    this.#hasSearched = true;
    const cache = this.#cache;
    let index = cache?.startFor(traits) ?? 0;
    let firstDenied = Number.POSITIVE_INFINITY;
    let left = quantity;
    let shortlist: Iterator<Container, undefined> | undefined;
    let container: Container | undefined;
    while (left > 0) {
      if (!container) {
        index = cache?.skipFull(traits, index) ?? index;
        if (index === MAX_WALKED) shortlist = this.#withSpace(placeable, left, traits.unitWeight);
        container = shortlist ? shortlist.next().value : this.#containers.at(index);
      }
      if (!container) break;
      this.#tree.searched++;
      const max = Math.min(left, maxStack);
      const suitable = this.#mayUse(container) && !checkStructure(placeable, container);
      const denied = suitable && checkTransferHooks(placeable, container);
      if (denied) firstDenied = Math.min(firstDenied, index);
      const allowed = suitable && !denied ? unitsAllowed(placeable, max, container) : 0;
      const units = this.#unitsInto(container, placeable, allowed);
      if (units < allowed) firstDenied = Math.min(firstDenied, index);
      // What may not merge stays in one piece, so it passes a container whose limits take only a part.
      const enough = units >= (this.#options.merge ? 1 : max) && countAllows(placeable, units, container.holder);
      const spot = enough && this.#firstFit(placeable, units, container);
      if (spot) {
        placed.arrived = appended(placed.arrived, putUnits(this.#tree, placeable, units, container, spot));
        if (!this.#options.inBulk) refit(this.#tree);
        left -= units;
        continue;
      }
      if (spot === undefined && !isEquipment(container)) cache?.noteFull(traits, index);
      index++;
      container = undefined;
    }
    // A bag's contents make its weight and depth its own, and a fragment can answer each item differently.
    if (this.#options.merge && !placeable.source?.count) cache?.noteStart(traits, Math.min(index, firstDenied));
    return left;
  }

  /** How many of some units the items around a stack, and around their source, let it take. */
  #unitsOnto(stack: ItemNode, { source }: Placeable, units: number): number {
    const tree = this.#tree;
    if (this.#options.inBulk || !needsTrial(tree, homeOf(stack), source)) return units;
    return unitsThatPass(tree, units, (count) => {
      // A trial must not use up its source, so it takes from it only what leaves a unit.
      const taken = Math.min(count, (source?.record.quantity ?? 1) - 1);
      if (taken > 0) topUp(tree, { traits: stack.traits, source }, taken, stack);
      if (taken < count) topUp(tree, { traits: stack.traits }, count - taken, stack);
    });
  }

  /** How many of some units the items around a container let in, if it has space. */
  #unitsInto(container: Container, placeable: Placeable, units: number): number {
    const tree = this.#tree;
    const isTried = units > 0 && !this.#options.inBulk && needsTrial(tree, container, placeable.source);
    const spot = isTried && this.#firstFit(placeable, units, container);
    if (!spot) return units;
    return unitsThatPass(tree, units, (count) => putUnits(tree, placeable, count, container, spot));
  }

  /**
   * The containers that may have space for some units, in order and from the start. Undefined where the memos could
   * mislead: if bags would arrive along the way, if the item frees a spot of its own, or if the rest of something that
   * is placed in whole stacks could go back to a container that was passed.
   */
  #withSpace(placeable: Placeable, quantity: number, weight: Nanograms): Iterator<Container, undefined> | undefined {
    const { traits, source } = placeable;
    const { once, merge } = this.#options;
    const isSeveral = this.#cache !== undefined;
    if (!once || (isSeveral && (!merge || traits.definition.containers.length > 0))) return undefined;
    const isWithin = source !== undefined && isInside(source, this.#scope.holder);
    if (isWithin && wholeOf(placeable, quantity) && !isEquipment(source.home)) return undefined;
    // What carries the units already does not weigh them again.
    return bestFirst(containersIn(this.#scope), spaceFor(this.#tree, traits, isWithin ? 0 : weight));
  }

  #mayUse(container: Container): boolean {
    return this.#scope.container ? container === this.#scope.container : !isEquipment(container);
  }

  *#stacksLike({ traits }: Placeable): Generator<ItemNode, undefined> {
    const { holder, container } = this.#scope;
    const { closed, once } = this.#options;
    const root = rootOf(holder);
    const stock = root.stocks.openStacks.get(traits.stackKey);
    const named = container && this.#containers.at(0) && stock?.lots.get(container);
    const query = once && !closed ? () => openStacksOf(this.#tree, root, traits.stackKey) : undefined;
    const lots = container ? (named ? [named] : []) : reachableLots(stock, this.#scope, closed, query);
    for (const { container: home, stacks } of lots) {
      if (!this.#mayUse(home)) continue;
      for (const stack of home instanceof OrderedList ? [home.last as ItemNode] : stacks) {
        // One that an action is using takes no more, and nor does one in a slot that has since been locked.
        if (!this.#tree.locks.has(stack.record.id) && !home.check(traits, stack.record.place, stack)) yield stack;
      }
    }
  }

  #firstFit(placeable: Placeable, quantity: number, container: Container): Spot | undefined {
    const { turning, rot } = this.#options;
    const whole = wholeOf(placeable, quantity);
    if (whole?.home === container) {
      container.mark(whole, false);
      const spot = container.firstFit(placeable.traits, { turning, rot });
      container.mark(whole, true);
      return spot;
    }
    return container.firstFit(placeable.traits, { turning, rot, progress: this.#cache?.progressIn(container) });
  }
}
