// What a store keeps and does. All text is valid Unicode without control characters, and times are epoch milliseconds.

/** The version of what the rows and their JSON mean. A store or a row with a higher one is refused. */
export const STORED_FORMAT = 2;

/** The holder of a key whose room is known to have ended without releasing it. Nobody need wait for its answer. */
export const DEAD_HOLDER = "dead";

/** Stands in history for an owner who was erased. */
export const ERASED_OWNER = "erased";

/** Who may write the rows under a key. A key names a player's inventories, a saved chest or a saved world. */
export interface HoldRow {
  /** Raised by each taking; 0 for a key that was never taken. */
  readonly epoch: number;
  /** Where to reach the room that holds it. */
  readonly holder: string | null;
}

export interface InventoryRow {
  readonly id: string;
  readonly key: string;
  /** JSON. */
  readonly data: string;
}

export interface ItemRow {
  readonly id: string;
  readonly key: string;
  readonly inventory: string;
  readonly kind: string;
  /** The definition's version when the row was written. */
  readonly version: number;
  /** Up to 2^32 - 1. */
  readonly quantity: number;
  /** JSON. */
  readonly place: string;
  /** JSON, or "". Keep it as text: some databases' JSON types refuse valid JSON. */
  readonly state: string;
}

export interface StoredItem extends ItemRow {
  readonly createdAt: number;
  readonly updatedAt: number;
}

export interface StoredRows {
  readonly inventories: readonly InventoryRow[];
  readonly items: readonly StoredItem[];
}

/** A message for whoever holds a key: items to make, an edit to run, or the notice of a parcel. */
export interface GrantRow {
  readonly key: string;
  /** Unique together with the key, for ever. */
  readonly id: string;
  /** JSON. */
  readonly data: string;
  readonly at: number;
}

export type GrantId = Pick<GrantRow, "key" | "id">;

export interface StoredGrant extends GrantRow {
  /** False once it is claimed. */
  readonly waiting: boolean;
}

/** A place in an index, whose entries ascend by `rank` and then by the bytes of `id`. No two entries have the same. */
export interface IndexPosition {
  /** A safe integer from 0. */
  readonly rank: number;
  readonly id: string;
}

/** Lets `search` find a key, such as a market's listing by its kind and price. */
export interface IndexEntry extends IndexPosition {
  /** The index's name: up to 2,000 bytes. */
  readonly index: string;
  /** From this time on it is not found. */
  readonly until: number;
}

export interface IndexQuery {
  readonly index: string;
  /** Default: from the start. */
  readonly after?: IndexPosition;
  readonly now: number;
  readonly limit: number;
}

export interface SearchResult extends IndexPosition, StoredRows {
  readonly key: string;
}

export interface HistoryRow {
  readonly at: number;
  /** Orders the rows of one millisecond. */
  readonly sequence: number;
  readonly type: "made" | "destroyed" | "transferred";
  readonly item: string;
  readonly kind: string;
  readonly quantity: number;
  /** Owners. What is made has no `from`, and what is destroyed has no `to`. */
  readonly from: string | null;
  readonly to: string | null;
  readonly reason: string;
  /** Only on the rows of a shared inventory: the owner who did it, if a player did. */
  readonly by?: string;
  /** Only on a merged row: how many it stands for. It has their total `quantity`, and the last's `at` and `sequence`. */
  readonly count?: number;
  /** Only on a merged row: the first's `at`. */
  readonly firstAt?: number;
}

/**
 * How a save's history joins the stored rows. A store that ignores it loses no item, but its history has no bound, and
 * it fails the contract's tests of merging.
 */
export interface HistoryMerge {
  /** Rows that agree in `item`, `kind`, `from`, `to`, `reason` and `by` become one. Stored rows before this time take no part. */
  readonly since: number;
  /** First, the rows of each of these items get `pool` as their `item`. */
  readonly pooled: readonly { readonly item: string; readonly pool: string }[];
}

export interface HistoryQuery {
  readonly by: "item" | "owner";
  /** An item's id, or an owner that is the row's `from` or `to`. */
  readonly value: string;
  readonly limit: number;
  readonly offset: number;
}

/** The oldest of a room's unsaved transactions. No id is in two of its lists. */
export interface StoreSave {
  readonly room: string;
  /** 1 for a room's first. A save whose result is unknown is sent again unchanged. */
  readonly number: number;
  /** The `createdAt` and `updatedAt` of its items. */
  readonly at: number;
  /** What the room gave to `take`. A restored backup gives epochs out again, and this tells their holders apart. */
  readonly holder?: string;
  /** Every key that is written or relied on, sorted. `release` clears the holder. */
  readonly holds: readonly { readonly key: string; readonly epoch: number; readonly release: boolean }[];
  readonly inventories: { readonly put: readonly InventoryRow[]; readonly deleted: readonly string[] };
  readonly items: {
    readonly inserted: readonly ItemRow[];
    readonly updated: readonly ItemRow[];
    readonly deleted: readonly string[];
  };
  readonly claims: readonly GrantId[];
  /**
   * `put` adds a waiting grant or, if there is one with its key and id, replaces only its `data`. It may be among the
   * `claims`. `deleted` leaves no trace of a grant, and ignores one that is not there.
   */
  readonly grants?: { readonly put: readonly GrantRow[]; readonly deleted: readonly GrantId[] };
  /** Replaces all the index entries of each of these keys. */
  readonly indexes?: readonly { readonly key: string; readonly entries: readonly IndexEntry[] }[];
  readonly history: readonly HistoryRow[];
  readonly merge?: HistoryMerge;
}

/** `lost` and `rejected` promise that nothing was written. A store that cannot be sure of that throws. */
export type SaveResult =
  | { readonly status: "saved" }
  | { readonly status: "lost"; readonly keys: readonly string[] }
  /** `fatal`: no save of this room can be written, so it closes. */
  | { readonly status: "rejected"; readonly reason: string; readonly fatal?: boolean };

export interface InventoryStore {
  /** False only if everything ends with the process. Players may then join without an owner id. */
  readonly durable: boolean;

  /**
   * Registers a room, with 0 as its last save. Returns a name of letters and digits that is never returned again,
   * even after a backup is restored. A `script` is no Room, and may run beside a game of an older version: it never
   * migrates the database, and throws if that is in an older format.
   */
  openRoom(options?: { readonly script?: boolean }): Promise<string>;
  closeRoom(room: string): Promise<void>;

  findHold(key: string): Promise<HoldRow>;
  /** If the key's epoch is still `epoch`, raises it by one, sets the holder and returns true. */
  take(key: string, epoch: number, holder: string): Promise<boolean>;
  /** The rows under a key as of one moment, with every save that ended before this call. */
  load(key: string): Promise<StoredRows>;
  /**
   * The first `limit` keys after `after` that have an inventory, an item or a waiting grant, with or without a hold.
   * They ascend by their bytes, so those with one prefix are together.
   */
  keys(after: string, limit: number): Promise<string[]>;

  /**
   * One database transaction, in this order:
   * 1. Advance the room's last save from `number - 1` to `number`. If it is `number` or more, answer `saved` and
   *    stop. If the room is unknown or further behind, answer `rejected` with `fatal`.
   * 2. Check each hold's epoch with a write that changes its row, as a mere read would not stop a taker. If any
   *    differ, or have another holder than the save names, answer `lost` with all of those.
   * 3. Write the rest. Answer `rejected` if an inserted item exists, an updated one does not, or a claimed grant
   *    is not waiting.
   */
  save(save: StoreSave): Promise<SaveResult>;

  /** Returns false, and changes nothing, if there is or ever was a grant with this key and id. */
  addGrant(grant: GrantRow): Promise<boolean>;
  /** The grants under these keys that are not claimed, oldest first. A poll passes up to 10,000 keys. */
  waitingGrants(keys: readonly string[]): Promise<GrantRow[]>;
  /**
   * A store that has this is taken to be a `MailStore`, which also heeds `StoreSave.grants`. Without it, rooms work
   * but no deposit comes back, and parcels, edits, imports and erasing are refused.
   */
  findGrant?(key: string, id: string): Promise<StoredGrant | undefined>;

  /**
   * Deletes a key's hold, inventories, items, grants and index entries in one database transaction, the hold first, so
   * that a save of its holder either ends before it or is `lost`. Then, in any number of steps, it takes the key out of
   * history: a row whose `from` and `to` are each the key or null is deleted, and in any other the key becomes
   * `ERASED_OWNER`, in `by` too.
   */
  erase?(key: string): Promise<void>;

  /**
   * The first entries of an index whose `until` is after `now`, each with the rows under its key, all as of one moment.
   * Its cost must not grow with the index. A store that has this also has `pruneIndexes`, and heeds `StoreSave.indexes`.
   * Without it there is no escrow, and so no market.
   */
  search?(query: IndexQuery): Promise<SearchResult[]>;
  /** Deletes up to `limit` index entries whose `until` is `now` or earlier, and returns how many. */
  pruneIndexes?(now: number, limit: number): Promise<number>;

  /** Newest first, by `at` and then `sequence`. */
  history(query: HistoryQuery): Promise<HistoryRow[]>;
  /** Deletes up to `limit` history rows from before a time, and returns how many. */
  pruneHistory(before: number, limit: number): Promise<number>;
}

/** A store with all that parcels, escrow, edits and erasing need, as each of this package's is. */
export type MailStore = Required<InventoryStore>;
