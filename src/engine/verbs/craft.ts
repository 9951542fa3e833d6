import type { Recipe } from "../../catalog/definitions.ts";
import { matchesAny } from "../../catalog/filter.ts";
import { quote } from "../../catalog/json.ts";
import { findArea, findRecipe } from "../arguments.ts";
import { IngredientPool } from "../crafting/ingredient-pool.ts";
import { type MissingIngredient, planRecipe } from "../crafting/plan.ts";
import { targetOf } from "../item-trees.ts";
import { refuse } from "../outcome.ts";
import type { ContainerPlace, Item } from "../records.ts";
import { chooseUnits, destroyUnits } from "../spendable.ts";
import type { Tree } from "../tree.ts";
import { add } from "./add.ts";

export function craft(tree: Tree, recipeId: string, area: ContainerPlace): Item[] {
  const recipe = findRecipe(tree, recipeId);
  const scope = findArea(tree, area);
  const { missing, spent } = planRecipe(recipe, new IngredientPool(tree, scope, (kind) => maxNeeded(recipe, kind)));
  if (missing.length > 0) refuse("not_enough", `${quote(recipe.id)} lacks ${missing.map(describe).join(", ")}.`);
  // All are chosen before any goes, so that a bag is not taken for an empty one because its contents were inputs.
  const chosen = [...spent].flatMap(([kind, units]) => chooseUnits(tree, kind, scope, units));
  destroyUnits(tree, chosen);
  const items = recipe.outputs.flatMap(({ kind, quantity, state, place, contents }) =>
    add(tree, kind, targetOf({ place }, area), { quantity, state, contents }),
  );
  // Two outputs may top up one stack.
  return [...new Map(items.map((item) => [item.id, item])).values()];
}

function maxNeeded({ inputs, tools }: Recipe, kind: string): number {
  return [...inputs, ...tools]
    .filter((each) => (each.filter === undefined ? each.kind === kind : matchesAny([each.filter], kind)))
    .reduce((sum, { quantity }) => sum + quantity, 0);
}

function describe({ kind, filter, quantity, tool }: MissingIngredient): string {
  return `${quantity} of ${kind ?? `any ${filter}`}${tool ? " as a tool" : ""}`;
}
