import { millisecondsFormat } from "../formats/values.ts";
import { defineFragment } from "../fragment.ts";

/** A player must examine the kind, once, before using it. */
export const examinable = defineFragment({
  tag: "item/examinable",
  settings: (z) => z.strictObject({ examineDuration: millisecondsFormat(z).default(0) }),
});
