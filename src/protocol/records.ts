// What a player sees besides the items of their inventories, the same on server and client.
import type { InventoryReads } from "../engine/reads.ts";
import type { Inventory, Item } from "../engine/records.ts";

/** An item in a player's hand, as everyone sees it. */
export interface HeldItem extends Omit<Item, "place"> {
  /** What is attached to it, as `partsOf` lists that. Missing if nothing is. */
  readonly parts?: readonly Item[];
}

/** An item in a public container, as everyone sees it. */
export interface WornItem extends Item, HeldItem {}

/** Something of a player's that stays in the store, contents and all, until the catalog can make it again. */
export interface UnavailableItem {
  readonly id: string;
  readonly kind: string;
  readonly quantity: number;
}

/** A parcel that has arrived. It is listed until its last item has been taken from the inbox. */
export interface Parcel {
  readonly id: string;
  /** The ids of its items that are still in the inbox. */
  readonly items: readonly string[];
  readonly sender?: string;
  readonly note?: string;
  /** In the server's epoch milliseconds. */
  readonly sentAt: number;
  /** True if it has the player's own items: a parcel that never arrived, or deposits that nobody took. */
  readonly returned: boolean;
}

/** The field of an inbox's state that lists its parcels, oldest first. */
export const ARRIVED_FIELD = "$parcels";

export function arrivedIn(inbox: Inventory, itemOf: (id: string) => Item | undefined): Parcel[] {
  return ((inbox.state[ARRIVED_FIELD] ?? []) as unknown as Parcel[])
    .map((parcel) => ({ ...parcel, items: parcel.items.filter((id) => itemOf(id)?.place.parent === inbox.id) }))
    .filter(({ items }) => items.length > 0);
}

/** Where a player's items wait when they cannot be placed. */
export interface Inbox {
  /** An inventory that can only be taken from: claim with `move` or `moveAll`. */
  readonly id: string;
  readonly items: readonly Item[];
  /** Who sent which of those, oldest first. */
  readonly parcels: readonly Parcel[];
  readonly unavailable: readonly UnavailableItem[];
}

/** On the server, where an inbox's state is known. `id` may be "". */
export function inboxOf(reads: InventoryReads, id: string, unavailable: readonly UnavailableItem[]): Inbox {
  const record = reads.inventoryOf(id);
  const parcels = record ? arrivedIn(record, (item) => reads.item(item)) : [];
  return { id, items: reads.itemsIn({ parent: id }), parcels, unavailable };
}

/** How a player has an inventory open that is not their own. */
export interface Opened {
  /** With "take" the player can only take things out, with "put" only put them in, and with "read" only look. */
  readonly access: "full" | "take" | "put" | "read";
  /** The id of the chest, or of the bag on the ground, that the player opened. */
  readonly chest?: string;
  readonly bag?: string;
}

/** An inventory that the player sees besides their own. */
export interface OpenedInventory extends Opened {
  readonly id: string;
  /** What `open` resolved with, to use in places: `id`, or for a bag on the ground the bag's. */
  readonly parent: string;
}
