import { defineFragment } from "../fragment.ts";

/** Settings for the game to read. No verb acts on them. */
export const consumable = defineFragment({
  tag: "item/consumable",
  settings: (z) =>
    z.strictObject({
      uses: z.int().min(1).default(1),
      effect: z.string().min(1).optional(),
      effectParams: z.record(z.string(), z.unknown()).default({}),
      useDuration: z.number().min(0).default(0).describe("In milliseconds."),
    }),
});
