import { defineFragment } from "../fragment.ts";
import { LIMITS } from "../limits.ts";

export const stackable = defineFragment({
  tag: "inventory/stackable",
  settings: (z) => z.strictObject({ maxStack: z.int().min(1).max(LIMITS.stack) }),
  capabilities: ({ maxStack }) => ({ maxStack }),
});
