import { randomUUID } from "node:crypto";
import type { LootContext } from "../../catalog/definitions.ts";
import { quote } from "../../catalog/json.ts";
import type { Seed } from "../../catalog/random.ts";
import { didYouMean } from "../../catalog/suggest.ts";
import { checkFields, checkReason, checkSeed, notFound, type WithReason } from "../../engine/arguments.ts";
import { refuse, refuseIf } from "../../engine/outcome.ts";
import type { ContainerPlace, Item } from "../../engine/records.ts";
import type { Transaction } from "../../engine/transaction.ts";
import { type LootDrop, rollLoot } from "../../loot/roll.ts";
import { makeDrops } from "./make-drops.ts";

export interface AddLootOptions extends WithReason {
  /** The same seed and context give the same loot. Default: a random one. */
  readonly seed?: Seed;
  readonly context?: LootContext;
}

export interface AddedLoot {
  /** The items made or topped up, without their contents. */
  readonly items: readonly Item[];
  /** What was rolled and found no room. */
  readonly overflow: readonly LootDrop[];
}

/** The plugin's `addLoot`, as a step of a transaction. */
export function addLoot(tx: Transaction, tableId: string, to: ContainerPlace, options: AddLootOptions = {}): AddedLoot {
  checkFields(options, "The options of addLoot", ["seed", "context", "reason"]);
  const { seed = randomUUID(), context, reason } = options;
  checkReason(reason);
  checkFields(to, "The place of addLoot", ["parent", "container"]);
  refuseIf(tx.inventoryOf(to.parent) ? undefined : notFound(to.parent));
  if (!tx.containers(to.parent).some(({ name }) => name === (to.container ?? name))) {
    refuse("not_found", `${quote(to.parent)} has no such container.`);
  }
  if (!tx.catalog.lootTable(tableId)) {
    const repair = didYouMean(
      String(tableId),
      tx.catalog.lootTables.map(({ id }) => id),
    );
    refuse("not_found", `The catalog has no loot table ${quote(tableId)}.${repair}`);
  }
  const roll = { drops: rollLoot(tx.catalog, tableId, checkSeed(seed), context), seed: String(seed), reason };
  const items = new Map<string, Item>();
  const overflow = makeDrops(
    tx,
    roll,
    () => to,
    (made) => {
      for (const item of made) items.set(item.id, item);
    },
  );
  return { items: [...items.values()], overflow };
}
