import type { Count } from "../catalog/definitions.ts";
import type { Kind } from "../catalog/names.ts";
import { chancesUpTo, totalWeight } from "./counts.ts";
import { addCase, type Choice, either, type LootOdds, type Tally } from "./tally.ts";

/** A set of entries that some number of draws can come to. */
interface Subset {
  /** Indexes, ascending. */
  readonly members: readonly number[];
  chance: number;
}

/** What is known of a fixed number of draws. */
interface DrawOdds {
  /** For each entry, the chance that it is among them. */
  readonly included: readonly number[];
  /** The chance that they give a kind, from the chance that each entry gives it. */
  chanceOf(givers: ReadonlyMap<number, LootOdds>): number;
  readonly estimate?: true;
}

/** The most subsets that are worked through for one pool: all of 14 entries, 3 draws from 49, or 2 from 199. */
const MAX_SUBSETS = 20_000;

/** The odds of a pool in which no entry is drawn twice. */
export function oddsWithoutRepeats(choices: readonly Choice[], rolls: Count): LootOdds[] {
  const weights = choices.map(({ weight }) => weight);
  const kinds = new Map<Kind, Map<number, LootOdds>>();
  for (const [index, { odds }] of choices.entries()) {
    for (const [kind, each] of odds) kinds.set(kind, (kinds.get(kind) ?? new Map()).set(index, each));
  }
  const total = totalWeight(choices);
  const levels: Subset[][] = [[], weights.map((weight, index) => ({ members: [index], chance: weight / total }))];
  const oddsOf = (draws: number): DrawOdds => {
    if (draws === weights.length) return exactOdds([{ members: [...weights.keys()], chance: 1 }], weights.length);
    if (draws > 1 && hasTooManySubsets(weights.length, draws)) return estimatedOdds(weights, draws);
    while (levels.length <= draws) levels.push(drawAnother(levels.at(-1) as Subset[], weights));
    return exactOdds(levels[draws] as Subset[], weights.length);
  };

  const all: Tally = new Map();
  for (const [draws, share] of chancesUpTo(rolls, weights.length).entries()) {
    if (draws === 0 || share === 0) continue;
    const { included, chanceOf, estimate } = oddsOf(draws);
    for (const [kind, givers] of kinds) {
      let [chance, mean, isEstimate] = [0, 0, estimate];
      for (const [index, odds] of givers) {
        chance += (included[index] as number) * odds.chance;
        mean += (included[index] as number) * odds.mean;
        isEstimate ??= odds.estimate;
      }
      // The sum counts twice the subsets in which two entries give the kind.
      if (givers.size > 1) chance = chanceOf(givers);
      addCase(all, { kind, chance, mean, estimate: isEstimate }, share);
    }
  }
  return [...all.values()];
}

function hasTooManySubsets(entries: number, draws: number): boolean {
  let [subsets, sum] = [1, 0];
  for (let size = 1; size <= draws && sum <= MAX_SUBSETS; size++) {
    subsets *= (entries - size + 1) / size;
    sum += subsets;
  }
  return sum > MAX_SUBSETS;
}

function drawAnother(subsets: readonly Subset[], weights: readonly number[]): Subset[] {
  const next = new Map<string, Subset>();
  for (const { members, chance } of subsets) {
    const left = [...weights.entries()].filter(([index]) => !members.includes(index));
    const total = left.reduce((sum, [, weight]) => sum + weight, 0);
    for (const [index, weight] of left) {
      const grown = [...members, index].sort((a, b) => a - b);
      const key = grown.join();
      const subset = next.get(key) ?? { members: grown, chance: 0 };
      subset.chance += chance * (weight / total);
      next.set(key, subset);
    }
  }
  return [...next.values()];
}

function exactOdds(subsets: readonly Subset[], entries: number): DrawOdds {
  const included = new Array<number>(entries).fill(0);
  for (const { members, chance } of subsets) for (const index of members) (included[index] as number) += chance;
  return {
    included,
    chanceOf: (givers) =>
      subsets.reduce(
        (sum, { members, chance }) =>
          sum + chance * members.reduce((any, index) => either(any, givers.get(index)?.chance ?? 0), 0),
        0,
      ),
  };
}

/**
 * Drawing without repeats is a race in which each entry arrives at a random time, at the rate of its weight, and the
 * first few win. The estimate ends the race at the fixed time by which that many have arrived on average. Unlike
 * sampling, it misses no rare entry.
 */
function estimatedOdds(weights: readonly number[], draws: number): DrawOdds {
  let included = weights.map(() => 0);
  // Newton's method. Arrivals slow down with time, so it never overshoots.
  for (let [time, steps] = [0, 0]; steps < 1000; steps++) {
    const missing = draws - included.reduce((sum, chance) => sum + chance, 0);
    if (missing < 1e-9 * draws) break;
    time += missing / weights.reduce((sum, weight) => sum + weight * Math.exp(-weight * time), 0);
    included = weights.map((weight) => -Math.expm1(-weight * time));
  }
  return {
    included,
    estimate: true,
    chanceOf(givers) {
      const hits = Array.from(givers, ([index, { chance }]) => (included[index] as number) * chance);
      const perDraw = Math.min(1, hits.reduce((sum, hit) => sum + hit, 0) / draws);
      // Taking the entries as independent gives too little, and so does taking the draws so. The higher is nearer.
      return Math.max(hits.reduce(either, 0), -Math.expm1(draws * Math.log1p(-perDraw)));
    },
  };
}
