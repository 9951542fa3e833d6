import type { Catalog } from "../catalog/catalog.ts";
import type { Count, LootPool } from "../catalog/definitions.ts";
import { findTable } from "./find-table.ts";

export interface Odds {
  readonly kind: string;
  /** The chance that one roll of the table gives at least one. */
  readonly chance: number;
  /** The mean quantity that one roll gives. */
  readonly mean: number;
}

type OddsByKind = Map<string, Odds>;

/** What a table can give, likeliest first. The figures are calculated, not sampled. */
export function lootOdds(catalog: Catalog, tableId: string): Odds[] {
  const known = new Map<string, OddsByKind>();
  const ofTable = (id: string): OddsByKind => {
    const cached = known.get(id);
    if (cached) return cached;
    const all: OddsByKind = new Map();
    for (const pool of findTable(catalog, id).pools) {
      for (const { kind, chance, mean } of ofOneDraw(pool, ofTable).values()) {
        const before = all.get(kind) ?? { chance: 0, mean: 0 };
        const inPool = chanceOfAny(pool.rolls, Math.min(1, chance));
        all.set(kind, {
          kind,
          chance: before.chance + inPool - before.chance * inPool,
          mean: before.mean + mean * meanOf(pool.rolls),
        });
      }
    }
    known.set(id, all);
    return all;
  };
  return [...ofTable(tableId).values()].filter(({ mean }) => mean > 0).sort((a, b) => b.chance - a.chance);
}

function ofOneDraw({ entries }: LootPool, ofTable: (id: string) => OddsByKind): OddsByKind {
  const total = totalWeight(entries);
  const all: OddsByKind = new Map();
  for (const { kind, table, weight, quantity } of entries) {
    const own = kind === undefined ? [] : [{ kind, chance: chanceOfAny(quantity, 1), mean: meanOf(quantity) }];
    for (const odds of table === undefined ? own : ofTable(table).values()) {
      const before = all.get(odds.kind) ?? { chance: 0, mean: 0 };
      const share = weight / total;
      all.set(odds.kind, {
        kind: odds.kind,
        chance: before.chance + share * odds.chance,
        mean: before.mean + share * odds.mean,
      });
    }
  }
  return all;
}

/** The chance that any of `count` tries hits. It avoids `1 - (1 - hit)`, which rounds a rare drop away. */
function chanceOfAny(count: Count, hit: number): number {
  if (typeof count === "number") return count <= 1 ? count * hit : -Math.expm1(count * Math.log1p(-hit));
  if (!("min" in count)) {
    return count.reduce((sum, row) => sum + row.weight * chanceOfAny(row.value, hit), 0) / totalWeight(count);
  }
  const values = count.max - count.min + 1;
  if (hit * count.max < 1e-5) {
    // Here the closed form loses more digits than these two terms of the binomial series leave out.
    const mean = meanOf(count);
    const meanPairs = (mean * (mean - 1) + (values ** 2 - 1) / 12) / 2;
    return hit * mean - hit ** 2 * meanPairs;
  }
  // The chance that all miss is the mean of a geometric series.
  return 1 - ((1 - chanceOfAny(count.min, hit)) * chanceOfAny(values, hit)) / hit / values;
}

function meanOf(count: Count): number {
  if (typeof count === "number") return count;
  if ("min" in count) return (count.min + count.max) / 2;
  return count.reduce((sum, { value, weight }) => sum + value * weight, 0) / totalWeight(count);
}

function totalWeight(rows: readonly { readonly weight: number }[]): number {
  return rows.reduce((sum, { weight }) => sum + weight, 0);
}
