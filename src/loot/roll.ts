import type { Catalog } from "../catalog/catalog.ts";
import type { ItemState, LootEntry, LootPool } from "../catalog/definitions.ts";
import { draw, rollCount } from "../catalog/draw.ts";
import { type Random, type Seed, seededRandom } from "../catalog/random.ts";
import { findTable } from "./find-table.ts";

export interface Drop {
  readonly kind: string;
  readonly quantity: number;
  readonly state?: ItemState;
  /** What goes inside it, each perhaps to a named container or slot. */
  readonly contents?: readonly Drop[];
  readonly container?: string;
  readonly slot?: string | number;
}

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
