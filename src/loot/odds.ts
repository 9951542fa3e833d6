import type { Catalog } from "../catalog/catalog.ts";
import { checkContext, meets } from "../catalog/conditions.ts";
import type { Count, LootContext, Reward } from "../catalog/definitions.ts";
import type { LootTableId } from "../catalog/names.ts";
import { chanceOfAny, meanOf, totalWeight } from "./counts.ts";
import { findTable } from "./find-table.ts";
import { addCase, addIndependent, type Choice, type LootOdds, type Tally } from "./tally.ts";
import { oddsWithoutRepeats } from "./unique-odds.ts";
import { weightOf } from "./weight-tree.ts";

export type { LootOdds };

/** What a table can give in a context, likeliest first. The figures are calculated, not sampled. */
export function lootOdds(catalog: Catalog, tableId: LootTableId, context: LootContext = {}): LootOdds[] {
  checkContext(context);
  const known = new Map<string, Tally>();

  const ofTable = (id: string): Tally => {
    const cached = known.get(id);
    if (cached) return cached;
    const { guaranteed = [], pools } = findTable(catalog, id);
    const all = ofAll(guaranteed);
    for (const { rolls, entries, unique } of pools.filter(({ when }) => meets(context, when))) {
      const choices = entries.flatMap((entry): Choice[] => {
        const weight = weightOf(entry, context.luck ?? 0);
        return weight > 0 && meets(context, entry.when) ? [{ weight, odds: ofReward(entry) }] : [];
      });
      for (const odds of (unique ? oddsWithoutRepeats : oddsWithRepeats)(choices, rolls)) addIndependent(all, odds);
    }
    known.set(id, all);
    return all;
  };

  const ofAll = (rewards: readonly Reward[]): Tally => {
    const all: Tally = new Map();
    for (const reward of rewards.filter(({ when }) => meets(context, when))) {
      for (const odds of ofReward(reward).values()) addIndependent(all, odds);
    }
    return all;
  };

  const ofReward = ({ kind, table, quantity, contents = [] }: Reward): Tally => {
    if (table !== undefined) return ofTable(table);
    // An item with contents has a quantity of 1, so they come whenever it is drawn.
    const all = ofAll(contents);
    if (kind !== undefined) addIndependent(all, { kind, chance: chanceOfAny(quantity, 1), mean: meanOf(quantity) });
    return all;
  };

  return [...ofTable(tableId).values()].sort((a, b) => b.chance - a.chance);
}

function oddsWithRepeats(choices: readonly Choice[], rolls: Count): LootOdds[] {
  const total = totalWeight(choices);
  const once: Tally = new Map();
  for (const { weight, odds } of choices) for (const each of odds.values()) addCase(once, each, weight / total);
  const draws = meanOf(rolls);
  return Array.from(once.values(), (odds) => ({
    ...odds,
    chance: chanceOfAny(rolls, odds.chance),
    mean: odds.mean * draws,
  }));
}
