import { sizeFormat } from "../formats/values.ts";
import { defineFragment } from "../fragment.ts";

export const foldable = defineFragment({
  tag: "item/foldable",
  settings: (z) => z.strictObject({ foldedSize: sizeFormat(z) }),
  // An unfolded item has no field, so that one which was folded once still merges with a new one.
  state: (z) =>
    z.object({
      folded: z
        .boolean()
        .transform((folded) => folded || undefined)
        .optional(),
    }),
  worth: { folded: () => 0 },
  size: ({ foldedSize }, previous, { folded }) => (folded ? foldedSize : previous),
});
