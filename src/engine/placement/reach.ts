import type { Scope } from "../arguments.ts";
import type { Container } from "../containers/container.ts";
import type { ItemNode } from "../nodes.ts";

/**
 * The way from a scope down to an item, as numbers that sort outer items first and then in reading order.
 * Undefined if the item is outside the scope, or behind a container that the engine passes over.
 */
function wayTo(node: ItemNode, scope: Scope, closed?: ReadonlySet<Container>): number[] | undefined {
  const way: number[] = [];
  for (let step: ItemNode = node; step.home; step = step.home.holder as ItemNode) {
    const { home } = step;
    if (closed?.has(home) || !(home.definition.auto || home === scope.container)) return undefined;
    way.push(home.rank(step.record.place), home.order);
    if (home.holder !== scope.holder) continue;
    return (scope.container ?? home) === home ? [way.length, ...way.reverse()] : undefined;
  }
  return undefined;
}

/** Those of some items that the engine may reach by itself within a scope, outer ones first. */
export function reachable(nodes: Iterable<ItemNode>, scope: Scope, closed?: ReadonlySet<Container>): ItemNode[] {
  const found: { node: ItemNode; way: number[] }[] = [];
  for (const node of nodes) {
    const way = wayTo(node, scope, closed);
    if (way) found.push({ node, way });
  }
  return found.sort((a, b) => compareWays(a.way, b.way)).map(({ node }) => node);
}

function compareWays(a: readonly number[], b: readonly number[]): number {
  const index = a.findIndex((step, at) => step !== b[at]);
  return (a[index] ?? 0) - (b[index] ?? 0);
}

export function isEquipment(container: Container | undefined): boolean {
  return container?.definition.type === "equipment";
}

/** The container that a scope names, or else all of its holder's that are not marked `"auto": false`. */
export function containersIn({ holder, container }: Scope): Container[] {
  return container ? [container] : holder.containers.filter(({ definition }) => definition.auto);
}
