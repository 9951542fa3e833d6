import { defineVerb } from "./define-verb.ts";

export const move = defineVerb({
  name: "move",
  input: (z, f) =>
    z.strictObject({
      item: f.item("take"),
      to: f.place("put"),
      quantity: f.quantity().optional(),
      from: f.place("unchecked").optional(),
    }),
  predict: true,
  run: ({ tx }, { item, to, quantity, from }) => tx.move(item, to, { quantity, from }),
});
