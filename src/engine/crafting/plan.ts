import type { Ingredient, Recipe } from "../../catalog/definitions.ts";
import { familyOf } from "../../catalog/filter.ts";
import { assign } from "./assign.ts";
import type { IngredientPool } from "./ingredient-pool.ts";

/** An input or a tool of a recipe, with the quantity that is still lacking. */
export type MissingIngredient = Ingredient & { readonly tool: boolean };

export interface RecipeCheck {
  readonly recipe: Recipe;
  /** In the recipe's order, inputs first. Empty if the place has all that the recipe takes. */
  readonly missing: readonly MissingIngredient[];
}

export interface Plan {
  readonly missing: readonly MissingIngredient[];
  /** The units to destroy, by kind. */
  readonly spent: ReadonlyMap<string, number>;
}

/** Decides which units serve as which input or tool. None serves twice. */
export function planRecipe({ inputs, tools }: Recipe, pool: IngredientPool): Plan {
  const ingredients = [...inputs, ...tools];
  // With this many units to choose from, an ingredient is met whatever the others take.
  const enough = ingredients.reduce((sum, { quantity }) => sum + quantity, 0);
  const demands = ingredients.map((ingredient, index) => {
    const tool = index >= inputs.length;
    return { ingredient, tool, units: ingredient.quantity, supplies: pool.suppliesFor(ingredient, tool, enough) };
  });
  // The narrowest go first, so that a shortage is put down to the ingredient that is the easiest to find.
  const shares = assign([...demands].sort((a, b) => narrowness(b.ingredient) - narrowness(a.ingredient)));
  const missing: MissingIngredient[] = [];
  const spent = new Map<string, number>();
  for (const demand of demands) {
    const { ingredient, tool } = demand;
    const { lacking, taken } = shares.find((share) => share.demand === demand) as (typeof shares)[number];
    if (lacking > 0) missing.push({ ...ingredient, quantity: lacking, tool });
    if (!tool) for (const [{ kind }, units] of taken) spent.set(kind, (spent.get(kind) ?? 0) + units);
  }
  return { missing, spent };
}

function narrowness({ filter }: Ingredient): number {
  return filter === undefined ? Number.MAX_SAFE_INTEGER : familyOf(filter).length;
}
