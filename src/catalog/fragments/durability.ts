import { NO_BONUSES } from "../derive.ts";
import { defineFragment } from "../fragment.ts";

/** At 0 an item is broken, and gives none of the bonuses of the built-in fragments. */
export const durability = defineFragment({
  tag: "item/durability",
  settings: (z) =>
    z.strictObject({
      max: z.number().positive().max(1e12).default(100),
      onBreak: z.enum(["keep", "destroy"]).default("keep"),
    }),
  state: (z) => z.object({ durability: z.number().min(0) }),
  stateLimits: (z, { max }) => ({ durability: z.number().max(max) }),
  worth: { durability: ({ max }, left) => left / max - 1 },
  create: ({ max }) => ({ durability: max }),
  bonuses: (_, previous, state) => (state.durability === 0 ? NO_BONUSES : previous),
});
