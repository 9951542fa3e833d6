import { defineFragment } from "../fragment.ts";

/** A player can have it in hand, where everyone sees it. It stays in its place meanwhile. */
export const carriable = defineFragment({
  tag: "item/carriable",
  settings: (z) => z.strictObject({}),
});
