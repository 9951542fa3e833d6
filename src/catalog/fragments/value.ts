import { defineFragment } from "../fragment.ts";
import { LIMITS } from "../limits.ts";

/** What one new unit is worth to shops, in their currency. */
export const value = defineFragment({
  tag: "item/value",
  settings: (z) => z.strictObject({ price: z.number().min(0).max(LIMITS.stack).describe("Of one new unit.") }),
});
