import { idOf } from "../protocol/stable.ts";
import { defineVerb } from "./define-verb.ts";

export const sort = defineVerb({
  name: "sort",
  input: (z, f) => z.strictObject({ place: f.area("put") }),
  predict: true,
  actsOn: ({ reads }, { place }) => reads.itemsIn(place).map(idOf),
  cost: ({ reads }, { place }) => reads.itemCount(place.parent),
  run: ({ tx }, { place }) => tx.sort(place),
});
