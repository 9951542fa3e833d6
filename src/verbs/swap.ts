import { defineVerb } from "./define-verb.ts";

export const swap = defineVerb({
  name: "swap",
  input: (z, f) => z.strictObject({ first: f.item("put"), second: f.item("put") }),
  predict: true,
  run: ({ tx }, { first, second }) => tx.swap(first, second),
});
