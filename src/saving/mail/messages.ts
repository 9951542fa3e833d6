// The stored format of what waits for an owner. Each is a row of the store's grants, under the owner's key.
import type { LootContext, TreePlace } from "../../catalog/definitions.ts";
import type { Outcome } from "../../engine/outcome.ts";
import type { GrantRow, InventoryStore, ItemRow, MailStore } from "../../stores/store.ts";
import { STORED_FORMAT } from "../../stores/store.ts";
import { encodeName } from "../keys.ts";
import { parseVersioned } from "../rows.ts";
import type { Step } from "./steps.ts";

/** An item tree, each item with the version of its definition. Format 1 has no places and no contents. */
export interface GrantedItem extends Pick<ItemRow, "kind" | "version" | "quantity" | "state"> {
  readonly place?: TreePlace;
  readonly context?: LootContext;
  readonly contents?: readonly GrantedItem[];
}

/** Each item of a grant, at any depth. */
export function allGranted(items: readonly GrantedItem[]): GrantedItem[] {
  return items.flatMap((item) => [item, ...allGranted(item.contents ?? [])]);
}

/** Items that are made on arrival. */
export interface GrantMessage {
  readonly type?: undefined;
  readonly reason: string;
  readonly items: readonly GrantedItem[];
  /** The key of the extra inventory that it is for. Default: the owner's main one. */
  readonly target?: string;
}

/** Steps for whoever holds `target`, who alone may claim it. */
export interface EditMessage {
  readonly type: "edit";
  readonly target: string;
  /** The keys of the owner's other inventories that the steps touch. */
  readonly others: readonly string[];
  /** The key of the inventory that places default to. */
  readonly home: string;
  readonly steps: readonly Step[];
  readonly reason?: string;
  /** Written by the save that claims it. */
  readonly outcome?: Outcome<unknown[], string>;
}

/** Says that there is a parcel under `parcel`, a key. Only a hint: its lease decides who gets the items. */
export interface ParcelNotice {
  readonly type: "parcel";
  readonly parcel: string;
  /** A deposit is a parcel to oneself, which a room holds for as long as it is open. */
  readonly role: "recipient" | "sender" | "depositor";
  /** The owner of this notice sent it, so it counts among their pending parcels. */
  readonly own?: true;
  readonly notBefore?: number;
  readonly returnAt?: number;
  /** The module whose escrow it is. */
  readonly escrow?: string;
}

export type Message = GrantMessage | EditMessage | ParcelNotice;

export function toMessageRow(key: string, id: string, message: Message, at = Date.now()): GrantRow {
  return { key, id, data: JSON.stringify({ ...message, format: STORED_FORMAT }), at };
}

/** The id of an edit's row, and back. They keep its key apart from a grant's. */
export const editId = (key: string): string => `edit:${encodeName("A key", key)}`;
export const editKeyOf = (id: string): string => decodeURIComponent(id.slice("edit:".length));

/** Throws if a newer version wrote it. */
export function readMessage({ data }: GrantRow): Message {
  return parseVersioned<Message & { format: number }>(data);
}

/** A store that was written for 0.1.0 would silently drop what a save sends. */
export function hasMail(store: InventoryStore): store is MailStore {
  return typeof store.findGrant === "function";
}

export function hasIndexes(store: InventoryStore): store is MailStore {
  return hasMail(store) && typeof store.search === "function";
}

export const NO_INDEXES =
  'The store needs search, pruneIndexes and StoreSave.indexes for this. See "Upgrading" in the changelog of 0.2.0.';

export const NO_MAIL =
  'The store needs findGrant, erase and StoreSave.grants for this. See "Upgrading" in the changelog of 0.2.0.';
