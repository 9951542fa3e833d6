import { defineFragment } from "../fragment.ts";

/** A mark for the game to read. No verb acts on it. */
export const examinable = defineFragment({
  tag: "item/examinable",
  settings: (z) => z.strictObject({}),
});
