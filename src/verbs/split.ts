import { refuseIf } from "../engine/outcome.ts";
import { defineVerb } from "./define-verb.ts";

export const split = defineVerb({
  name: "split",
  input: (z, f) => z.strictObject({ item: f.item("take"), quantity: f.quantity(), to: f.place("put").optional() }),
  predict: true,
  // With no `to`, the new stack is put beside the old.
  authorize: ({ check }, { item, to }) => refuseIf(to ? undefined : check(item, "put")),
  run: ({ tx }, { item, quantity, to }) => tx.split(item, { quantity, to }),
});
