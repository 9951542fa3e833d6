import { randomUUID } from "node:crypto";
import { MAIN } from "../../catalog/built-in-templates.ts";
import type { LootContext } from "../../catalog/definitions.ts";
import { quote } from "../../catalog/json.ts";
import type { LootTableId } from "../../catalog/names.ts";
import type { Seed } from "../../catalog/random.ts";
import { unknownName } from "../../catalog/unknown-name.ts";
import { checkFields, checkReason, checkSeed, parentNotFound, type WithReason } from "../../engine/arguments.ts";
import { refuse, refuseIf } from "../../engine/outcome.ts";
import type { ContainerPlace, Item } from "../../engine/records.ts";
import type { Transaction } from "../../engine/transaction.ts";
import { type LootDrop, type LootStamp, rollLoot } from "../../loot/roll.ts";
import { INBOX_FIELD } from "../../saving/lease.ts";
import { makeDrops } from "./make-drops.ts";

export interface AddLootOptions extends WithReason {
  /** The same seed and context give the same loot. Default: a random one. */
  readonly seed?: Seed;
  readonly context?: LootContext;
  /** State for all that it makes, such as `{ foundInRaid: true }`. Default: none. */
  readonly stamp?: LootStamp;
  /** False leaves unmade, in `overflow`, what finds no room in a player's place. Default: true. */
  readonly inbox?: boolean;
}

export interface AddedLoot {
  /** The items made or topped up in the place, without their contents. */
  readonly items: readonly Item[];
  /** Those made or topped up in a player's inbox, for lack of room in the place. */
  readonly inbox: readonly Item[];
  /** What was rolled and not made, as it found no room and no inbox stands behind the place. */
  readonly overflow: readonly LootDrop[];
}

/** The plugin's `addLoot`, as a step of a transaction. */
export function addLoot(
  tx: Transaction,
  tableId: LootTableId,
  to: ContainerPlace,
  options: AddLootOptions = {},
): AddedLoot {
  checkFields(options, "The options of addLoot", ["seed", "context", "stamp", "inbox", "reason"]);
  const { seed = randomUUID(), context, stamp, inbox = true, reason } = options;
  if (typeof inbox !== "boolean") refuse("bad_request", `inbox must be true or false, not ${quote(inbox)}.`);
  checkReason(reason);
  checkFields(to, "The place of addLoot", ["parent", "container"]);
  refuseIf(tx.inventoryOf(to.parent) ? undefined : parentNotFound(to.parent));
  if (!tx.containers(to.parent).some(({ name }) => name === (to.container ?? name))) {
    refuse("not_found", `${quote(to.parent)} has no such container.`);
  }
  if (!tx.catalog.lootTable(tableId)) refuse("not_found", unknownName(tx.catalog, "loot table", tableId));
  const roll = { drops: rollLoot(tx.catalog, tableId, checkSeed(seed), context, stamp), seed: String(seed), reason };
  const [inPlace, inInbox] = [new Map<string, Item>(), new Map<string, Item>()];
  const collect = (items: Map<string, Item>) => (made: readonly Item[]) => {
    for (const item of made) items.set(item.id, item);
  };
  const parent = inbox ? inboxBehind(tx, to.parent) : undefined;
  const fallback = parent === undefined ? undefined : { place: { parent, container: MAIN }, onMade: collect(inInbox) };
  const overflow = makeDrops(tx, roll, () => to, collect(inPlace), fallback);
  return { items: [...inPlace.values()], inbox: [...inInbox.values()], overflow };
}

/** The inbox of the player whose place it is. A stash whose owner is not in the room has one of its own. */
function inboxBehind(tx: Transaction, parent: string): string | undefined {
  const inventory = tx.inventoryOf(parent);
  const owner = tx.inventoryOf(inventory?.belongsTo ?? "");
  return (owner?.state[INBOX_FIELD] ?? inventory?.state[INBOX_FIELD]) as string | undefined;
}
