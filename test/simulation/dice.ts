import { seededRandom } from "../../src/catalog/random.ts";

let random = seededRandom(0);

/** All of a run's randomness. */
export const dice = {
  reseed(seed: number) {
    random = seededRandom(seed);
  },
  below: (count: number) => Math.floor(random() * count),
  oneIn: (count: number) => dice.below(count) === 0,
  of: (list) => list[dice.below(list.length)],
};
