import type { Scope } from "../arguments.ts";
import type { Container } from "../containers/container.ts";
import type { Lot, Stock } from "../stock.ts";

/** Up to this many containers are put in order. More are met sooner by walking the scope. */
const MOST_SORTED = 32;

export function isEquipment(container: Container | undefined): boolean {
  return container?.definition.type === "equipment";
}

/** The container that a scope names, or else all of its holder's that are not marked `"auto": false`. */
export function containersIn({ holder, container }: Scope): Container[] {
  return container ? [container] : holder.containers.filter(({ definition }) => definition.auto);
}

/**
 * The containers that the engine may reach by itself within a scope: outer ones first, then in reading order. It looks
 * into a bag only when the containers before that bag's have been asked for.
 */
export class Reachable {
  readonly #found: Container[];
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
    if (index === this.#found.length && this.#intoBags) {
      this.#deeper ??= this.#inBags();
      const next = this.#deeper.next().value;
      if (next) this.#found.push(next);
    }
    return this.#found[index];
  }

  *[Symbol.iterator](): Generator<Container, undefined> {
    for (let index = 0, container = this.at(0); container; container = this.at(++index)) yield container;
  }

  *#inBags(): Generator<Container, undefined> {
    for (const { bags } of this.#found) {
      for (const bag of bags) {
        for (const container of bag.containers) {
          if (container.definition.auto && !this.#closed?.has(container)) yield container;
        }
      }
    }
  }
}

/** The lots of a stock that lie in `Reachable` containers, in the same order. Worn items are left out. */
export function* reachableLots(
  stock: Stock | undefined,
  scope: Scope,
  closed?: ReadonlySet<Container>,
): Generator<Lot, undefined> {
  for (const [container, lot] of reachableStock(stock, scope, closed)) if (!isEquipment(container)) yield lot;
}

/** Like `reachableLots`, with the worn items too, and each lot with its container. */
export function* reachableStock(
  stock: Stock | undefined,
  scope: Scope,
  closed?: ReadonlySet<Container>,
): Generator<[Container, Lot], undefined> {
  if (!stock) return;
  const { lots } = stock;
  const containers = lots.size > MOST_SORTED ? new Reachable(scope, closed, true) : inOrder(lots.keys(), scope, closed);
  for (const container of containers) {
    const lot = lots.get(container);
    if (lot) yield [container, lot];
  }
}

function inOrder(containers: Iterable<Container>, scope: Scope, closed?: ReadonlySet<Container>): Container[] {
  const found: { container: Container; way: number[] }[] = [];
  for (const container of containers) {
    const way = wayTo(container, scope, closed);
    if (way) found.push({ container, way });
  }
  return found.sort((a, b) => compareWays(a.way, b.way)).map(({ container }) => container);
}

/** The way from a scope down to a container, as numbers that sort. Undefined if it is not reachable. */
function wayTo(container: Container, scope: Scope, closed?: ReadonlySet<Container>): number[] | undefined {
  const way: number[] = [];
  for (let step = container; !closed?.has(step) && (step.definition.auto || step === scope.container); ) {
    const { holder } = step;
    way.push(step.order);
    if (holder === scope.holder) return (scope.container ?? step) === step ? [way.length, ...way.reverse()] : undefined;
    if (!holder.traits || !holder.home) break;
    way.push(holder.home.rankOf(holder));
    step = holder.home;
  }
  return undefined;
}

function compareWays(a: readonly number[], b: readonly number[]): number {
  const index = a.findIndex((step, at) => step !== b[at]);
  return (a[index] ?? 0) - (b[index] ?? 0);
}
