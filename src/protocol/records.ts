// What a player sees besides the items of their inventories, the same on server and client.
import type { Item } from "../engine/records.ts";

/** An item in a player's hand, as everyone sees it. */
export type HeldItem = Omit<Item, "place">;

/** Something of a player's that stays in the store, contents and all, until the catalog can make it again. */
export interface UnavailableItem {
  readonly id: string;
  readonly kind: string;
  readonly quantity: number;
}

/** Where a player's items wait when they cannot be placed. */
export interface Inbox {
  /** An inventory that can only be taken from: claim with `move` or `moveAll`. */
  readonly id: string;
  readonly items: readonly Item[];
  readonly unavailable: readonly UnavailableItem[];
}

/** How a player has an inventory open that is not their own. */
export interface Opened {
  /** With "take" the player can only take things out, and with "read" only look. */
  readonly access: "full" | "take" | "read";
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
