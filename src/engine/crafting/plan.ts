// What a place lacks for a recipe, and how many times it can make it.
import type { Catalog } from "../../catalog/catalog.ts";
import type { Ingredient, Recipe } from "../../catalog/definitions.ts";
import { familyOf } from "../../catalog/filter.ts";
import { maxTimes } from "../../catalog/recipes.ts";
import { assign, type Demand } from "./assign.ts";

/** An input or a tool of a recipe, with the quantity that is still lacking. */
export type MissingIngredient = Ingredient & { readonly tool: boolean };

export interface RecipeCheck {
  readonly recipe: Recipe;
  /** In the recipe's order, inputs first. Empty if the place has all that the recipe takes. */
  readonly missing: readonly MissingIngredient[];
  /** The highest `times` for which one craft has the inputs and tools; 0 if something is missing. */
  readonly times: number;
}

/** A row of a recipe, and what can meet it. */
export interface Row<Supply> extends Demand<Supply> {
  readonly ingredient: Ingredient;
  readonly tool: boolean;
}

export interface Pool<Supply> {
  /** What can serve as an ingredient, the preferred first, until that comes to `enough` units. */
  suppliesFor(ingredient: Ingredient, tool: boolean, enough: number): Supply[];
}

type Units = { readonly units: number };

/** With this many units to choose from, a row is met whatever the others take. */
export function unitsNeeded({ inputs, tools }: Recipe, times: number): number {
  return sumOf(inputs) * times + sumOf(tools);
}

function sumOf(ingredients: readonly Ingredient[]): number {
  return ingredients.reduce((sum, { quantity }) => sum + quantity, 0);
}

/** In the recipe's order, inputs first. Tools serve every time, so they are needed once. */
export function rowsOf<Supply>(recipe: Recipe, pool: Pool<Supply>, times: number): Row<Supply>[] {
  const enough = unitsNeeded(recipe, times);
  return [...recipe.inputs, ...recipe.tools].map((ingredient, index) => {
    const tool = index >= recipe.inputs.length;
    const units = ingredient.quantity * (tool ? 1 : times);
    return { ingredient, tool, units, supplies: pool.suppliesFor(ingredient, tool, enough) };
  });
}

export function narrowestFirst<Supply>(rows: readonly Row<Supply>[]): Row<Supply>[] {
  return [...rows].sort((a, b) => narrowness(b.ingredient) - narrowness(a.ingredient));
}

function narrowness({ filter, state }: Ingredient): number {
  return (filter === undefined ? 2 ** 20 : familyOf(filter).length) + (state ? 0.5 : 0);
}

/** No unit serves twice. A shortage is put down to the broadest row, which is the easiest to find more for. */
export function missingFrom<Supply extends Units>(rows: readonly Row<Supply>[]): MissingIngredient[] {
  const shares = compete(rows) ? assign(narrowestFirst(rows)) : [];
  const missing: MissingIngredient[] = [];
  for (const row of rows) {
    const lacking = shares.find(({ demand }) => demand === row)?.lacking ?? row.units - unitsOf(row);
    if (lacking > 0) missing.push({ ...row.ingredient, quantity: lacking, tool: row.tool });
  }
  return missing;
}

/** Whether two rows can be met by one supply. */
function compete(rows: readonly Row<unknown>[]): boolean {
  const seen = new Set<unknown>();
  return rows.some(({ supplies }) => supplies.some((supply) => seen.size === seen.add(supply).size));
}

function unitsOf({ supplies }: Row<Units>): number {
  return supplies.reduce((sum, { units }) => sum + units, 0);
}

export function checkRecipe(catalog: Catalog, recipe: Recipe, pool: Pool<Units>): RecipeCheck {
  const missing = missingFrom(rowsOf(recipe, pool, 1));
  return { recipe, missing, times: missing.length > 0 ? 0 : mostTimes(recipe, pool, maxTimes(catalog, recipe)) };
}

/** For a recipe that can be made once. */
function mostTimes(recipe: Recipe, pool: Pool<Units>, limit: number): number {
  const rows = rowsOf(recipe, pool, limit);
  let [low, high] = [1, limit];
  for (const row of rows) if (!row.tool) high = Math.min(high, Math.floor(unitsOf(row) / row.ingredient.quantity));
  if (!compete(rows)) return high;
  for (let times = high; low < high; times = Math.ceil((low + high) / 2)) {
    if (missingFrom(rowsOf(recipe, pool, times)).length === 0) low = times;
    else high = times - 1;
  }
  return low;
}
