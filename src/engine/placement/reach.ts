import { GROUND } from "../../catalog/built-in-templates.ts";
import type { Scope } from "../arguments.ts";
import type { Container } from "../containers/container.ts";
import type { Node } from "../nodes.ts";
import type { Lot, Stock } from "../stock.ts";
import { bestFirst, isAuto, type Query } from "./best-first.ts";

/** Up to this many containers are put in order. More are met sooner by searching the scope. */
export const MAX_SORTED = 32;

export function isEquipment(container: Container | undefined): boolean {
  return container?.definition.type === "equipment";
}

/** The inventory, except that what is in a bag on the ground stays in that bag. */
export function widestAround(holder: Node): Node {
  const outer = holder.home?.holder;
  return !outer || (!outer.traits && outer.record.template === GROUND) ? holder : widestAround(outer);
}

/** The container that a scope names, or else all of its holder's that are not marked `"auto": false`. */
export function containersIn({ holder, container }: Scope): readonly Container[] {
  if (container) return [container];
  for (const { definition } of holder.containers) if (!definition.auto) return holder.containers.filter(isAuto);
  return holder.containers;
}

/**
 * The containers that the engine may reach by itself within a scope: outer ones first, then in reading order. It looks
 * into a bag only when the containers before that bag's have been asked for.
 */
export class Reachable {
  #found: readonly Container[];
  readonly #closed: ReadonlySet<Container> | undefined;
  readonly #intoBags: boolean;
  #deeper: Iterator<Container, undefined> | undefined;

  constructor(scope: Scope, closed: ReadonlySet<Container> | undefined, intoBags: boolean) {
    this.#found = closed ? containersIn(scope).filter((container) => !closed.has(container)) : containersIn(scope);
    this.#closed = closed;
    this.#intoBags = intoBags;
  }

  /** Indexes must be asked for without a gap. */
  at(index: number): Container | undefined {
    if (index < this.#found.length || !this.#intoBags) return this.#found[index];
    this.#deeper ??= this.#inBags();
    return this.#deeper.next().value;
  }

  *[Symbol.iterator](): Generator<Container, undefined> {
    for (let index = 0, container = this.at(0); container; container = this.at(++index)) yield container;
  }

  *#inBags(): Generator<Container, undefined> {
    const found = [...this.#found];
    this.#found = found;
    for (const outer of found) {
      for (const bag of outer.bags()) {
        for (const container of bag.containers) {
          if (!isAuto(container) || this.#closed?.has(container)) continue;
          found.push(container);
          yield container;
        }
      }
    }
  }
}

/**
 * The lots of a stock that lie in `Reachable` containers, in the same order. With a query that finds them, it need not
 * walk the scope.
 */
export function* reachableLots(
  stock: Stock | undefined,
  scope: Scope,
  closed: ReadonlySet<Container> | undefined,
  query: ((stock: Stock) => Query) | undefined,
): Generator<Lot, undefined> {
  if (!stock) return;
  const { lots } = stock;
  let containers: Iterable<Container>;
  if (lots.size <= MAX_SORTED) containers = inOrder(lots.keys(), scope, closed);
  else containers = query ? bestFirst(containersIn(scope), query(stock)) : new Reachable(scope, closed, true);
  for (const container of containers) {
    const lot = lots.get(container);
    if (lot) yield lot;
  }
}

/** Those of some containers that are `Reachable`, in its order. */
export function inOrder(containers: Iterable<Container>, scope: Scope, closed?: ReadonlySet<Container>): Container[] {
  const found: { container: Container; path: number[] }[] = [];
  for (const container of containers) {
    const path = pathTo(container, scope, closed);
    if (path) found.push({ container, path });
  }
  return found.sort((a, b) => comparePaths(a.path, b.path)).map(({ container }) => container);
}

/** The path from a scope down to a container, as numbers that sort. Undefined if it is not reachable. */
function pathTo(container: Container, scope: Scope, closed?: ReadonlySet<Container>): number[] | undefined {
  const path: number[] = [];
  for (let step = container; !closed?.has(step) && (step.definition.auto || step === scope.container); ) {
    const { holder } = step;
    path.push(step.order);
    if (holder === scope.holder)
      return (scope.container ?? step) === step ? [path.length, ...path.reverse()] : undefined;
    if (!holder.traits || !holder.home) break;
    path.push(holder.home.rankOf(holder));
    step = holder.home;
  }
  return undefined;
}

function comparePaths(a: readonly number[], b: readonly number[]): number {
  const index = a.findIndex((step, at) => step !== b[at]);
  return (a[index] ?? 0) - (b[index] ?? 0);
}
