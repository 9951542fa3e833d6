import { defineVerb } from "./define-verb.ts";

export const discard = defineVerb({
  name: "discard",
  input: (z, f) => z.strictObject({ item: f.item("take"), quantity: f.quantity().optional() }),
  run: ({ tx }, { item, quantity }) => tx.remove(item, { quantity }),
});
