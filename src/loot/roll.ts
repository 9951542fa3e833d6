import type { Catalog } from "../catalog/catalog.ts";
import type { Count, LootEntry, LootPool } from "../catalog/definitions.ts";
import { findTable } from "./find-table.ts";
import { type Random, type Seed, seededRandom } from "./random.ts";

export interface Drop {
  readonly kind: string;
  readonly quantity: number;
}

/** Running totals of each frozen list's weights, so that a draw is a binary search. */
const runningTotals = new WeakMap<object, number[]>();

/** Rolls a table: one row for each draw that gave something. The same seed gives the same rows. */
export function rollLoot(catalog: Catalog, tableId: string, seed: Seed): Drop[] {
  if (typeof seed !== "string" && !Number.isFinite(seed)) throw new TypeError("The seed must be a string or a number.");
  return rollPools(catalog, findTable(catalog, tableId).pools, seededRandom(seed));
}

export function rollPools(catalog: Catalog, pools: readonly LootPool[], random: Random, drops: Drop[] = []): Drop[] {
  for (const { rolls, entries } of pools) {
    for (let left = rollCount(rolls, random); left > 0; left--) {
      const { kind, table, quantity: count }: LootEntry = draw(entries, random);
      if (table !== undefined) rollPools(catalog, findTable(catalog, table).pools, random, drops);
      if (kind === undefined) continue;
      const quantity = rollCount(count, random);
      if (quantity > 0) drops.push({ kind, quantity });
    }
  }
  return drops;
}

function rollCount(count: Count, random: Random): number {
  if (typeof count === "number") return count;
  if ("min" in count) return count.min + Math.floor(random() * (count.max - count.min + 1));
  return draw(count, random).value;
}

function draw<Row extends { readonly weight: number }>(rows: readonly Row[], random: Random): Row {
  let totals = runningTotals.get(rows);
  if (!totals) {
    totals = [];
    for (const { weight } of rows) totals.push((totals.at(-1) ?? 0) + weight);
    runningTotals.set(rows, totals);
  }
  const point = random() * (totals.at(-1) as number);
  let [low, high] = [0, rows.length - 1];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((totals[middle] as number) > point) high = middle;
    else low = middle + 1;
  }
  return rows[low] as Row;
}
