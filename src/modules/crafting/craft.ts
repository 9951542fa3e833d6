import { LIMITS } from "../../catalog/limits.ts";
import { refuseIf } from "../../engine/outcome.ts";
import { defineVerb } from "../../verbs/define-verb.ts";

export const craft = defineVerb({
  name: "craft",
  input: (z, f) => z.strictObject({ recipe: z.string().max(LIMITS.kindLength), place: f.area("put") }),
  authorize({ player, reads, check, refuse }, { recipe }) {
    const station = reads.catalog.recipe(recipe)?.station;
    if (station === undefined) return;
    const stations = [...player.opened.keys()].filter((id) => reads.inventoryOf(id)?.template === station);
    if (stations.length === 0) refuse("no_station", `The player must have a "${station}" open.`);
    const refusals = stations.map((id) => check(id, "read"));
    if (!refusals.includes(undefined)) refuseIf(refusals[0]);
  },
  // Each unit may be a stack of its own, and a craft that finds no space has spent them all before it is undone.
  cost({ reads }, { recipe, place }) {
    const units = reads.catalog.recipe(recipe)?.inputs.reduce((sum, { quantity }) => sum + quantity, 0);
    return Math.min(units ?? 0, reads.itemCount(place.parent));
  },
  run: ({ tx }, { recipe, place }) => tx.craft(recipe, place),
});
