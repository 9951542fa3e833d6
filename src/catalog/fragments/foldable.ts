import { sizeFormat } from "../formats/values.ts";
import { defineFragment } from "../fragment.ts";

export const foldable = defineFragment({
  tag: "item/foldable",
  settings: (z) => z.strictObject({ foldedSize: sizeFormat(z) }),
  size: ({ foldedSize }, sofar, state) => (state.folded === true ? foldedSize : sofar),
});
