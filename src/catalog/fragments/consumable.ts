import { millisecondsFormat, nameFormat } from "../formats/values.ts";
import { defineFragment } from "../fragment.ts";

export const consumable = defineFragment({
  tag: "item/consumable",
  settings: (z) =>
    z.strictObject({
      uses: z.int().min(1).default(1),
      effect: z.string().min(1).optional().describe("The name of one of the plugin's `effects`."),
      effectParams: z.record(z.string(), z.json()).default({}),
      useDuration: millisecondsFormat(z).default(0),
      cooldownMs: z.number().min(0).max(1e12).default(0).describe("For each player, in milliseconds."),
      cooldownGroup: nameFormat(z).optional().describe("Kinds of one group share a cooldown."),
    }),
  state: (z) => z.object({ usesRemaining: z.int().min(1).optional() }),
  stateLimits: (z, { uses }) => ({ usesRemaining: z.number().max(uses) }),
  worth: { usesRemaining: ({ uses }, left) => left / uses - 1 },
  create: ({ uses }) => (uses > 1 ? { usesRemaining: uses } : {}),
});
