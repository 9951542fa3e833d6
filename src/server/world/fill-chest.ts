import type { Catalog } from "../../catalog/catalog.ts";
import type { LootPool } from "../../catalog/definitions.ts";
import { type Seed, seededRandom } from "../../catalog/random.ts";
import type { Transaction } from "../../engine/transaction.ts";
import { type Drop, rollPools } from "../../loot/roll.ts";

/** With the seed of its rarity and affixes. */
export interface SeededDrop extends Drop {
  readonly seed: string;
}

/** Each chest and spawner has a random stream of its own, so adding one does not reshuffle the others. */
export function rollDrops(catalog: Catalog, pools: readonly LootPool[], seed: Seed, id: string): SeededDrop[] {
  const drops = rollPools(catalog, pools, seededRandom(seed, id));
  return drops.map((drop, index) => ({ ...drop, seed: JSON.stringify([String(seed), id, index]) }));
}

/** Makes drops in a chest, the largest first so that they pack well. Returns those that did not fit, unmade. */
export function fillChest(tx: Transaction, inventory: string, drops: readonly SeededDrop[]): Drop[] {
  const area = ({ kind }: Drop): number => {
    const size = tx.catalog.definition(kind)?.size;
    return size ? size.w * size.h : 0;
  };
  const overflow: Drop[] = [];
  for (const { seed, ...drop } of drops.toSorted((a, b) => area(b) - area(a))) {
    const add = (into: Transaction): unknown =>
      into.add(drop.kind, { parent: inventory }, { quantity: drop.quantity, seed, reason: "loot" });
    if (tx.can(add).ok) add(tx);
    else overflow.push(drop);
  }
  return overflow;
}
