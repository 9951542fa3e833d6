import type { Catalog } from "../../catalog/catalog.ts";
import type { Recipe } from "../../catalog/definitions.ts";
import { familiesOf, familyOf } from "../../catalog/filter.ts";
import { deepFreeze } from "../../catalog/json.ts";
import type { Scope } from "../../engine/arguments.ts";
import { type Holding, IngredientPool } from "../../engine/crafting/ingredient-pool.ts";
import { checkRecipe, type RecipeCheck, unitsNeeded } from "../../engine/crafting/plan.ts";
import { descendantsOf } from "../../engine/nodes.ts";
import type { Tree } from "../../engine/tree.ts";
import { EMPTY, isEqual, keepList } from "../../protocol/stable.ts";
import { isAtStation, type RecipeStatus, type Stations, toRecipeStatus } from "./recipe-status.ts";

const usesByCatalog = new WeakMap<Catalog, ReadonlyMap<string, readonly number[]>>();

/** The indexes of recipes, by the kind or the family that an ingredient names. */
function usesOf(catalog: Catalog): ReadonlyMap<string, readonly number[]> {
  const known = usesByCatalog.get(catalog);
  if (known) return known;
  const uses = new Map<string, number[]>();
  catalog.recipes.forEach(({ inputs, tools }, index) => {
    for (const { kind, filter } of [...inputs, ...tools]) {
      const family = filter === undefined ? kind : familyOf(filter);
      if (!uses.get(family)?.push(index)) uses.set(family, [index]);
    }
  });
  usesByCatalog.set(catalog, uses);
  return uses;
}

/** The number of units up to which two counts of a kind agree. */
function agreeUpTo(before: Holding | undefined, now: Holding): number {
  let least = Number.POSITIVE_INFINITY;
  for (const key of [...(before?.keys() ?? []), ...now.keys()]) {
    const [was, is] = [before?.get(key)?.units ?? 0, now.get(key)?.units ?? 0];
    if (was !== is) least = Math.min(least, was, is);
  }
  return least;
}

/** What one place lacks for each recipe. A recipe is checked again only when the place's stock of what it uses has changed. */
export class RecipeChecks {
  readonly tree: Tree;
  readonly parent: string;
  checks: readonly RecipeCheck[] = EMPTY;
  readonly #holdings = new Map<string, Holding>();
  readonly #staleKinds = new Set<string>();
  /** By recipe, the units for one time more. With so many of a kind, before and after a change, another kind limits it. */
  readonly #plenty: number[] = [];
  /** The holder's, at the last update. They are new if its template has changed. */
  #containers: unknown;
  #statuses:
    | { readonly rows: readonly RecipeStatus[]; readonly checks: unknown; readonly stations: unknown }
    | undefined;

  constructor(tree: Tree, parent: string) {
    this.tree = tree;
    this.parent = parent;
  }

  invalidate(kinds: Iterable<string>): void {
    for (const kind of kinds) this.#staleKinds.add(kind);
  }

  update(scope: Scope): void {
    const { containers } = scope.holder;
    const isFirst = this.#containers === undefined;
    if (containers !== this.#containers) {
      this.invalidate([...this.#holdings.keys(), ...descendantsOf(containers).map(({ record }) => record.kind)]);
      this.#containers = containers;
    }
    if (!isFirst && this.#staleKinds.size === 0) return;
    const { recipes } = this.tree.catalog;
    const pool = new IngredientPool(this.tree, scope);
    const affected = this.#recount(pool);
    let checks: RecipeCheck[] | undefined;
    for (const index of isFirst ? recipes.keys() : affected) {
      const recipe = recipes[index] as Recipe;
      const [check, last] = [checkRecipe(this.tree.catalog, recipe, pool), this.checks[index]];
      if (check.times === last?.times && isEqual(check.missing, last.missing)) continue;
      checks ??= [...this.checks];
      checks[index] = deepFreeze(check);
      this.#plenty[index] = unitsNeeded(recipe, check.times + 1);
    }
    if (checks) this.checks = Object.freeze(checks);
  }

  statuses(open: Stations): readonly RecipeStatus[] {
    const [{ checks }, last, stations] = [this, this.#statuses, [...open]];
    if (last?.checks === checks && isEqual(last.stations, stations)) return last.rows;
    const known = [...(last?.rows ?? [])];
    const fresh = [...checks].map((check, index) => {
      const row = known[index];
      const holds = row?.missing === check.missing && row.atStation === isAtStation(check.recipe, open);
      return holds ? row : toRecipeStatus(check, open);
    });
    this.#statuses = { rows: keepList(last?.rows, fresh), checks, stations };
    return this.#statuses.rows;
  }

  /** Counts the stale kinds, and returns the indexes of the recipes to which that can make a difference. */
  #recount(pool: IngredientPool): Set<number> {
    const [uses, affected] = [usesOf(this.tree.catalog), new Set<number>()];
    for (const kind of this.#staleKinds) {
      const now = pool.holding(kind);
      const agreed = agreeUpTo(this.#holdings.get(kind), now);
      this.#holdings.set(kind, now);
      for (const family of agreed < Number.POSITIVE_INFINITY ? familiesOf(kind) : []) {
        for (const index of uses.get(family) ?? []) if ((this.#plenty[index] ?? 0) > agreed) affected.add(index);
      }
    }
    this.#staleKinds.clear();
    return affected;
  }
}
