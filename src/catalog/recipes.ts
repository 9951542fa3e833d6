// What follows from a catalog's recipes.

import type { Catalog } from "./catalog.ts";
import type { ItemTree, Recipe, Selector } from "./definitions.ts";
import { familiesOf, familyOf } from "./filter.ts";
import { LIMITS } from "./limits.ts";
import type { Kind, KindFilter } from "./names.ts";

/** The stacks and single items that some trees come to, contents included. */
export function stacksIn(trees: readonly ItemTree[], maxStackOf: (kind: Kind) => number | undefined): number {
  return trees.reduce(
    (sum, { kind, quantity = 1, contents = [] }) =>
      sum + Math.ceil(quantity / (maxStackOf(kind) || quantity)) + stacksIn(contents, maxStackOf),
    0,
  );
}

/** The stacks and single items that a recipe makes each time. */
export function itemsMade(catalog: Catalog, { outputs }: Recipe): number {
  return stacksIn(outputs, (kind) => catalog.definition(kind)?.maxStack);
}

/** The highest `times` that one craft of a recipe may have. */
export function maxTimes(catalog: Catalog, recipe: Recipe): number {
  return Math.floor(LIMITS.craftedItems / itemsMade(catalog, recipe));
}

const stateTests = new WeakMap<Catalog, ReadonlyMap<string, ReadonlyMap<string, Selector>>>();

/** The distinct inputs and tools of all recipes that may look at the state of a kind's items. */
export function stateTestsOf(catalog: Catalog, kind: string): Selector[] {
  const byFamily = stateTests.get(catalog) ?? indexStateTests(catalog);
  stateTests.set(catalog, byFamily);
  return byFamily.size === 0 ? [] : familiesOf(kind).flatMap((family) => [...(byFamily.get(family)?.values() ?? [])]);
}

function indexStateTests({ recipes }: Catalog): Map<string, Map<string, Selector>> {
  const byFamily = new Map<string, Map<string, Selector>>();
  for (const { kind, filter, state } of recipes.flatMap(({ inputs, tools }) => [...inputs, ...tools])) {
    if (!state) continue;
    const family = filter === undefined ? kind : familyOf(filter);
    const tests = byFamily.get(family) ?? new Map<string, Selector>();
    byFamily.set(family, tests.set(JSON.stringify(state), { filter: family as KindFilter, state }));
  }
  return byFamily;
}
