import { defineVerb } from "./define-verb.ts";

export const moveAll = defineVerb({
  name: "moveAll",
  input: (z, f) => z.strictObject({ from: f.area("take"), to: f.area("put") }),
  predict: true,
  run: ({ tx }, { from, to }) => tx.moveAll(from, to),
});
