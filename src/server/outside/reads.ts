import { MARKER } from "../../catalog/built-in-templates.ts";
import type { ItemTree } from "../../catalog/definitions.ts";
import type { Kind } from "../../catalog/names.ts";
import { assertFields, isPlainName } from "../../engine/arguments.ts";
import { Reads } from "../../engine/reads.ts";
import { type Inbox, inboxOf } from "../../protocol/records.ts";
import { keyOf, ownerOf, personalKey } from "../../saving/keys.ts";
import { type GrantedItem, readMessage } from "../../saving/mail/messages.ts";
import { readStored } from "../../saving/read-stored.ts";
import { withStandInTemplates } from "../../saving/stand-in-templates.ts";
import { inSlices } from "../../slices.ts";
import type { HistoryRow, StoredItem } from "../../stores/store.ts";
import type { OwnerId } from "../join-options.ts";
import type { Outside } from "./script.ts";

/** A player's inventory or one of their extra ones, a shared one, a saved chest, a saved world, or an owner's personal chests in it. */
export type SavedName =
  | { readonly owner: OwnerId; readonly name?: string }
  | { readonly shared: string }
  | { readonly chest: string }
  | { readonly world: string; readonly owner?: OwnerId };

/** An owner's history covers their extra inventories too. */
export type HistoryFilter = (
  | { readonly owner: OwnerId }
  | { readonly shared: string }
  | { readonly chest: string }
  | { readonly world: string }
  | { readonly item: string }
) & {
  /** At most 1,000. Default: 100. */
  readonly limit?: number;
  /** Default: 0. */
  readonly offset?: number;
};

/** A copy of what the store had, with its timers caught up. Nothing done to it or since reaches the other. */
export interface SavedCopy extends Reads {
  /** The ids of its inventories: one, except in a world. */
  readonly inventories: readonly string[];
  /** Its `id` is "" for a chest or a world, which have no inbox. Grants that wait for a login are not in it. */
  readonly inbox: Inbox;
  /** When an item was first and last saved, in epoch milliseconds. */
  timesOf(itemId: string): Pick<StoredItem, "createdAt" | "updatedAt"> | undefined;
}

const NAME_FIELDS = ["owner", "name", "shared", "chest", "world"];

/** A granted item, without its state. */
interface WaitingItem extends Pick<ItemTree, "kind" | "place"> {
  readonly quantity: number;
  readonly contents?: readonly WaitingItem[];
}

export interface WaitingGrant {
  readonly key: string;
  /** In epoch milliseconds. */
  readonly at: number;
  readonly reason: string;
  readonly items: WaitingItem[];
}

const MAX_HISTORY_ROWS = 1000;

function keyFor(name: SavedName): string {
  if ("shared" in name) return keyOf("shared", name.shared);
  if ("chest" in name) return keyOf("chest", name.chest);
  if (!("world" in name)) return keyOf("player", name.owner, name.name);
  const world = keyOf("world", name.world);
  return name.owner === undefined ? world : personalKey(world, keyOf("player", name.owner));
}

export async function readCopy(outside: Outside, name: SavedName): Promise<SavedCopy | undefined> {
  assertFields(name, "A saved inventory's name", NAME_FIELDS);
  const key = keyFor(name);
  const stored = await outside.store.load(key);
  if (stored.inventories.length === 0) return undefined;
  const catalog = await inSlices(withStandInTemplates(outside.catalog, stored));
  const { tree, inbox = "", unavailable } = await inSlices(readStored(catalog, key, stored));
  const reads = new Reads(() => tree);
  const times = new Map(stored.items.map(({ id, createdAt, updatedAt }) => [id, { createdAt, updatedAt }]));
  return Object.assign(reads, {
    timesOf: (itemId: string) => times.get(itemId),
    inventories: [...tree.inventories.keys()].filter(
      (id) => id !== inbox && reads.inventoryOf(id)?.template !== MARKER,
    ),
    inbox: inboxOf(reads, inbox, unavailable),
  });
}

export async function readWaitingGrants({ store }: Outside, owner: OwnerId): Promise<WaitingGrant[]> {
  return (await store.waitingGrants([keyOf("player", owner)])).flatMap((row) => {
    const message = readMessage(row);
    if (message.type !== undefined) return [];
    return { key: decodeURIComponent(row.id), at: row.at, reason: message.reason, items: message.items.map(toWaiting) };
  });
}

function toWaiting({ kind, quantity, place, contents }: GrantedItem): WaitingItem {
  return {
    kind: kind as Kind,
    quantity,
    ...(place && { place }),
    ...(contents && { contents: contents.map(toWaiting) }),
  };
}

export async function readHistory(outside: Outside, filter: HistoryFilter): Promise<HistoryRow[]> {
  assertFields(filter, "The filter of history", [...NAME_FIELDS, "item", "limit", "offset"]);
  const { limit = 100, offset = 0 } = filter;
  if (
    !Number.isInteger(limit) ||
    limit < 1 ||
    limit > MAX_HISTORY_ROWS ||
    !Number.isSafeInteger(offset) ||
    offset < 0
  ) {
    throw new RangeError(`limit must be a whole number from 1 to ${MAX_HISTORY_ROWS}, and offset one from 0.`);
  }
  const { store } = outside;
  if (!("item" in filter)) return store.history({ by: "owner", value: ownerOf(keyFor(filter)), limit, offset });
  return isPlainName(filter.item) ? store.history({ by: "item", value: filter.item, limit, offset }) : [];
}
