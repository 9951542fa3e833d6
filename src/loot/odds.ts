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
        const inPool = 1 - expectedPower(pool.rolls, Math.max(0, 1 - chance));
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
    const own = kind === undefined ? [] : [{ kind, chance: 1 - expectedPower(quantity, 0), mean: meanOf(quantity) }];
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

/** The mean of `base ** count`: the chance that every one of `count` tries misses, if one misses with chance `base`. */
function expectedPower(count: Count, base: number): number {
  if (typeof count === "number") return base ** count;
  if (!("min" in count))
    return count.reduce((sum, row) => sum + row.weight * base ** row.value, 0) / totalWeight(count);
  if (base === 1) return 1;
  const values = count.max - count.min + 1;
  // A geometric series; expm1 keeps its precision when the base is close to 1.
  return (base ** count.min * -Math.expm1(values * Math.log(base))) / (1 - base) / values;
}

function meanOf(count: Count): number {
  if (typeof count === "number") return count;
  if ("min" in count) return (count.min + count.max) / 2;
  return count.reduce((sum, { value, weight }) => sum + value * weight, 0) / totalWeight(count);
}

function totalWeight(rows: readonly { readonly weight: number }[]): number {
  return rows.reduce((sum, { weight }) => sum + weight, 0);
}
