import type { Recipe } from "../../catalog/definitions.ts";
import { quote } from "../../catalog/json.ts";
import { maxTimes } from "../../catalog/recipes.ts";
import { checkFields, findArea, findRecipe, useReason, type WithReason } from "../arguments.ts";
import { refit } from "../contents/refit.ts";
import { chooseInputs } from "../crafting/choose-inputs.ts";
import { targetOf } from "../item-trees.ts";
import { refuse } from "../outcome.ts";
import type { ContainerPlace, Item } from "../records.ts";
import { destroyUnits } from "../spendable.ts";
import type { Tree } from "../tree.ts";
import { add } from "./add.ts";

export interface CraftOptions extends WithReason {
  /** How many times over. Default: 1. */
  readonly times?: number;
  /** The ids of items in the place to use up before any other, in this order. Default: none. */
  readonly using?: readonly string[];
  /** Where the outputs go. Default: the place. */
  readonly to?: ContainerPlace;
}

export function craft(tree: Tree, recipeId: string, area: ContainerPlace, options: CraftOptions = {}): Item[] {
  checkFields(options, "The options of craft", ["times", "using", "to", "reason"]);
  useReason(tree, options);
  const recipe = findRecipe(tree, recipeId);
  const times = checkTimes(tree, recipe, options.times);
  const { to = area } = options;
  findArea(tree, to);
  // All are chosen before any goes, so that a bag is not taken for an empty one because its contents were inputs.
  destroyUnits(tree, chooseInputs(tree, recipe, findArea(tree, area), times, options.using));
  // A bag that has given up inputs may be smaller or lighter, which the outputs can use.
  refit(tree);
  return makeOutputs(tree, recipe, to, times);
}

function checkTimes({ catalog }: Tree, recipe: Recipe, times = 1): number {
  const max = maxTimes(catalog, recipe);
  if (Number.isInteger(times) && times >= 1 && times <= max) return times;
  return refuse("bad_request", `${quote(recipe.id)} can be crafted 1 to ${max} times at once, not ${quote(times)}.`);
}

/** Each time is rolled afresh. Returns the items made or topped up, each once. */
function makeOutputs(tree: Tree, { outputs }: Recipe, area: ContainerPlace, times: number): Item[] {
  const items = new Map<string, Item>();
  for (let time = 0; time < times; time++) {
    for (const { kind, quantity, state, place, contents } of outputs) {
      for (const item of add(tree, kind, targetOf({ place }, area), { quantity, state, contents }))
        items.set(item.id, item);
    }
  }
  return [...items.values()];
}
