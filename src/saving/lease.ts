import type { Inventory } from "../engine/records.ts";
import type { UnavailableItem } from "../protocol/records.ts";

/** The field of an inventory's state that has the key of its lease. It is not stored. */
export const LEASE_FIELD = "$lease";

/** The field of a player's inventory's state that has the id of the inbox under the same key. It is not stored. */
export const INBOX_FIELD = "$inbox";

export function leaseKeyOf(inventory: Inventory | undefined): string | undefined {
  return inventory?.state[LEASE_FIELD] as string | undefined;
}

export function inboxIdOf(inventory: Inventory): string | undefined {
  return inventory.state[INBOX_FIELD] as string | undefined;
}

/** A room's claim on the inventories under one key. While it lasts, the room's memory is their authority. */
export interface Lease {
  readonly key: string;
  /** False for the inventories of a player without an owner id, which never reach the store. */
  readonly saved: boolean;
  /** Verbs may touch its inventories only while it is `held`. */
  status: "taking" | "held" | "releasing" | "lost";
  /** 0 until the store has given it. */
  epoch: number;
  /** The room made its key up, so it can be held before the store knows it. */
  readonly created?: boolean;
  /** It was taken from a room that had ended, or gone silent, without releasing it. */
  forced?: boolean;
  /** To history its items do not exist, like unsaved ones. */
  unrecorded?: boolean;
  readonly inventories: Set<string>;
  /** The id of its main inventory. A world has none. */
  main?: string;
  inbox?: string;
  unavailable: readonly UnavailableItem[];
  /** The inventories to which items that stayed in the store will come back. */
  awaiting: ReadonlySet<string>;
}
