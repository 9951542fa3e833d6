import { idOf } from "../protocol/stable.ts";
import { defineVerb } from "./define-verb.ts";

export const moveAll = defineVerb({
  name: "moveAll",
  input: (z, f) => z.strictObject({ from: f.area("take"), to: f.area("put") }),
  predict: true,
  actsOn: ({ reads }, { from }) => reads.itemsIn(from).map(idOf),
  run: ({ tx }, { from, to }) => tx.moveAll(from, to),
});
