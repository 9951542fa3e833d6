import { defineVerb } from "./define-verb.ts";

export const sort = defineVerb({
  name: "sort",
  input: (z, f) => z.strictObject({ place: f.area("put") }),
  predict: true,
  cost: ({ reads }, { place }) => reads.itemCount(place.parent),
  run: ({ tx }, { place }) => tx.sort(place),
});
