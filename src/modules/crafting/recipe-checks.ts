import type { Catalog } from "../../catalog/catalog.ts";
import type { Recipe } from "../../catalog/definitions.ts";
import { familiesOf, familyOf } from "../../catalog/filter.ts";
import { deepFreeze } from "../../catalog/json.ts";
import type { Scope } from "../../engine/arguments.ts";
import { IngredientPool } from "../../engine/crafting/ingredient-pool.ts";
import { planRecipe, type RecipeCheck } from "../../engine/crafting/plan.ts";
import { descendantsOf } from "../../engine/nodes.ts";
import type { Tree } from "../../engine/tree.ts";
import { EMPTY, isEqual, keepList } from "../../protocol/stable.ts";
import { isAtStation, type RecipeStatus, type Stations, toRecipeStatus } from "./recipe-status.ts";

/** A recipe by its index, with the units of all its ingredients: more than that of one kind make no difference to it. */
interface Use {
  readonly index: number;
  readonly enough: number;
}

/** Of one kind, the units that can be spent and those that can only be tools. */
type Holding = readonly [spendable: number, spared: number];

const usesByCatalog = new WeakMap<Catalog, ReadonlyMap<string, readonly Use[]>>();

/** By the kind or the family that an ingredient names. */
function usesOf(catalog: Catalog): ReadonlyMap<string, readonly Use[]> {
  const known = usesByCatalog.get(catalog);
  if (known) return known;
  const uses = new Map<string, Use[]>();
  catalog.recipes.forEach(({ inputs, tools }, index) => {
    const ingredients = [...inputs, ...tools];
    const enough = ingredients.reduce((sum, { quantity }) => sum + quantity, 0);
    for (const { kind, filter } of ingredients) {
      const family = filter === undefined ? kind : familyOf(filter);
      if (!uses.get(family)?.push({ index, enough })) uses.set(family, [{ index, enough }]);
    }
  });
  usesByCatalog.set(catalog, uses);
  return uses;
}

function holdingOf(pool: IngredientPool, kind: string): Holding {
  const units = (tool: boolean): number =>
    pool.suppliesFor({ kind, quantity: 1 }, tool, 1).reduce((sum, supply) => sum + supply.units, 0);
  const spendable = units(false);
  return [spendable, units(true) - spendable];
}

/** What one place lacks for each recipe. A recipe is checked again only when the place's stock of what it uses has changed. */
export class RecipeChecks {
  readonly tree: Tree;
  readonly parent: string;
  checks: readonly RecipeCheck[] = EMPTY;
  readonly #holdings = new Map<string, Holding>();
  readonly #staleKinds = new Set<string>();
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
      const { missing } = planRecipe(recipe, pool);
      if (isEqual(missing, this.checks[index]?.missing)) continue;
      checks ??= [...this.checks];
      checks[index] = deepFreeze({ recipe, missing });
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
      const [before, now] = [this.#holdings.get(kind) ?? [0, 0], holdingOf(pool, kind)];
      this.#holdings.set(kind, now);
      // A recipe that needs no more than this has had enough all along.
      const unchangedUpTo = Math.min(
        ...now.map((units, part) => (units === before[part] ? Infinity : Math.min(units, before[part] ?? 0))),
      );
      for (const family of unchangedUpTo < Infinity ? familiesOf(kind) : []) {
        for (const { index, enough } of uses.get(family) ?? []) if (enough > unchangedUpTo) affected.add(index);
      }
    }
    this.#staleKinds.clear();
    return affected;
  }
}
