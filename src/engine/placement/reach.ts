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

/** The containers that the engine may reach by itself within a scope: outer ones first, then in reading order. */
export function* reachable(scope: Scope, closed?: ReadonlySet<Container>): Generator<Container, undefined> {
  const found = containersIn(scope).filter((container) => !closed?.has(container));
  yield* found;
  for (const { bags } of found) {
    for (const bag of bags) {
      for (const container of bag.containers) {
        if (!container.definition.auto || closed?.has(container)) continue;
        found.push(container);
        yield container;
      }
    }
  }
}

/** The lots of a stock that lie in `reachable` containers, in the same order. Worn items are left out. */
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
  for (const container of lots.size > MOST_SORTED ? reachable(scope, closed) : inOrder(lots.keys(), scope, closed)) {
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
