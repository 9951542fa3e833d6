import type { TextFormat } from "../../catalog/formats/values.ts";
import { LIMITS } from "../../catalog/limits.ts";
import type { RecipeId } from "../../catalog/names.ts";
import { itemsMade, maxTimes } from "../../catalog/recipes.ts";
import { unitsNeeded } from "../../engine/crafting/plan.ts";
import { refuseIf } from "../../engine/outcome.ts";
import { defineVerb } from "../../verbs/define-verb.ts";

export const craft = defineVerb({
  name: "craft",
  input: (z, f) =>
    z.strictObject({
      recipe: z.string().max(LIMITS.kindLength) as TextFormat<RecipeId>,
      place: f.area("put"),
      times: z.int().min(1).max(LIMITS.craftedItems).optional(),
      using: z.array(f.item("take")).max(LIMITS.chosenInputs).optional(),
    }),
  authorize({ player, reads, check, refuse }, { recipe }) {
    const { station, durationMs } = reads.catalog.recipe(recipe) ?? {};
    if (station === undefined) return;
    if (durationMs) refuse("no_station", `It takes time. Put its inputs into a "${station}".`);
    const stations = [...player.opened.keys()].filter((id) => reads.inventoryOf(id)?.template === station);
    if (stations.length === 0) refuse("no_station", `The player must have a "${station}" open.`);
    const refusals = stations.map((id) => check(id, "read"));
    if (!refusals.includes(undefined)) refuseIf(refusals[0]);
  },
  // Each unit may be a stack of its own, and a craft that finds no space has spent them all before it is undone.
  cost({ reads }, { recipe: id, place, times = 1 }) {
    const recipe = reads.catalog.recipe(id);
    if (!recipe || times > maxTimes(reads.catalog, recipe)) return 0;
    return (
      Math.min(unitsNeeded(recipe, times), reads.itemCount(place.parent)) + itemsMade(reads.catalog, recipe) * times
    );
  },
  run: ({ tx }, { recipe, place, times, using }) => tx.craft(recipe, place, { times, using }),
});
