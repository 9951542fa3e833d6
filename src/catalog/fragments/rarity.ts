import { draw } from "../draw.ts";
import type { TextFormat } from "../formats/values.ts";
import { chanceFormat } from "../formats/values.ts";
import { defineFragment } from "../fragment.ts";
import type { RarityId } from "../names.ts";
import { WORTH } from "../worth.ts";

export const rarity = defineFragment({
  tag: "item/rarity",
  settings: (z, references) =>
    z.strictObject({
      weights: z
        .record(references.rarity, chanceFormat(z))
        .optional()
        .describe("The rarities that it can have. Default: all, by their own weights."),
    }),
  state: (z) => z.object({ rarity: z.string() as TextFormat<RarityId> }),
  stateLimits: (z, { weights }, { rarities }) => ({
    rarity: z.enum(weights ? Object.keys(weights) : rarities.map(({ id }) => id)),
  }),
  worth: {
    // A step for each rarity that is more common, or as common and listed before it. One that is gone is above them all.
    rarity(_, id, { rarities }) {
      const at = rarities.findIndex((each) => each.id === id);
      const own = rarities[at]?.weight ?? -1;
      return (
        rarities.filter(({ weight }, index) => weight > own || (weight === own && index < at)).length * WORTH.rarityStep
      );
    },
  },
  create({ weights }, { catalog, random }) {
    const rows = weights ? Object.entries(weights).map(([id, weight]) => ({ id, weight })) : catalog.rarities;
    return { rarity: draw(rows, random).id as RarityId };
  },
});
