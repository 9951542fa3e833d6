import { defineVerb } from "./define-verb.ts";

export const fold = defineVerb({
  name: "fold",
  input: (z, f) => z.strictObject({ item: f.item("put"), folded: z.boolean() }),
  predict: true,
  run: ({ tx }, { item, folded }) => tx.fold(item, folded),
});
