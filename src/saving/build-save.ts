import type { Catalog } from "../catalog/catalog.ts";
import type { Change } from "../engine/changes.ts";
import type { Inventory, Item } from "../engine/records.ts";
import type { GrantId, GrantRow, HistoryRow, IndexEntry, InventoryRow, ItemRow, StoreSave } from "../stores/store.ts";
import { escrowOf, indexEntriesOf } from "./escrow/label.ts";
import { isSharedKey, ownerOf } from "./keys.ts";
import type { Lease } from "./lease.ts";
import { toInventoryRow, toItemRow } from "./rows.ts";

/** One transaction, or one release, that the store does not have yet. */
export interface Entry {
  readonly at: number;
  readonly changes: readonly Change[];
  /** The changes to rows, where deposits make those differ from `changes`. */
  readonly stored?: readonly Change[];
  /** Takes back what was noted beside the engine's records. */
  undo?(): void;
  /** The key of the player who asked. */
  readonly by?: string;
  /** The leases of the saved inventories that it touched, by inventory id. */
  readonly written: ReadonlyMap<string, Lease>;
  readonly reliesOn?: Lease;
  readonly releases?: Lease;
  readonly claims?: StoreSave["claims"];
  readonly grants?: StoreSave["grants"];
  /** Inserted as they are. */
  readonly rows?: readonly ItemRow[];
  /** If the room would make it again by itself: the subjects that back off when it is rejected. */
  readonly repeats?: readonly string[];
  /** True if its changes are not in memory yet, so that there is nothing to undo. */
  readonly loading?: boolean;
}

type ItemChange = Exclude<Change, { type: "inventory" }>;

/** The keys under which an item was before a change and is after it. To the store, an unsaved item does not exist. */
export function keysOf(
  change: ItemChange,
  { written }: Entry,
  forHistory = false,
): { before?: string; after?: string } {
  const before = change.type === "added" ? undefined : written.get("from" in change ? change.from : change.inventory);
  const after = change.type === "removed" ? undefined : written.get(change.inventory);
  return {
    before: forHistory && before?.unrecorded ? undefined : before?.key,
    after: forHistory && after?.unrecorded ? undefined : after?.key,
  };
}

/**
 * The saved holds that some entries write, rely on or release, sorted by key.
 * One that an earlier save released has no holder left to check.
 */
export function leasesOf(entries: readonly Entry[], released: WeakSet<Lease>): { lease: Lease; release: boolean }[] {
  const leases = new Map<string, { lease: Lease; release: boolean }>();
  for (const { written, reliesOn, releases } of entries) {
    for (const lease of [...written.values(), reliesOn && !released.has(reliesOn) ? reliesOn : undefined, releases]) {
      if (lease?.saved) leases.set(lease.key, { lease, release: lease === releases });
    }
  }
  return [...leases.values()].sort((a, b) => (a.lease.key < b.lease.key ? -1 : 1));
}

/** The net effect of some entries, so that an item moved ten times is written once. */
export function buildSave(
  catalog: Catalog,
  entries: readonly Entry[],
): Pick<StoreSave, "at" | "inventories" | "items" | "claims" | "grants" | "indexes"> {
  const inventories = new Map<string, { key: string; record: Inventory | undefined }>();
  const items = new Map<string, { stored: boolean; key: string | undefined; inventory: string; item: Item }>();
  const claims: StoreSave["claims"][number][] = [];
  const grants = { put: [] as GrantRow[], deleted: [] as GrantId[] };
  const indexes = new Map<string, IndexEntry[]>();
  for (const entry of entries) {
    if (entry.claims) claims.push(...entry.claims);
    if (entry.grants) {
      grants.put.push(...entry.grants.put);
      grants.deleted.push(...entry.grants.deleted);
    }
    for (const change of entry.stored ?? entry.changes) {
      if (change.type === "inventory") {
        const key = entry.written.get(change.inventory)?.key;
        if (key) inventories.set(change.inventory, { key, record: change.after });
        if (key && escrowOf(change.before ?? change.after))
          indexes.set(key, change.after ? indexEntriesOf(change.after, key) : []);
        continue;
      }
      const { before, after } = keysOf(change, entry);
      const stored = items.get(change.item.id)?.stored ?? before !== undefined;
      items.set(change.item.id, { stored, key: after, inventory: change.inventory, item: change.item });
    }
  }

  const rows = {
    inserted: entries.flatMap((entry) => entry.rows ?? []),
    updated: [] as ItemRow[],
    deleted: [] as string[],
  };
  for (const { stored, key, inventory, item } of items.values()) {
    if (key) (stored ? rows.updated : rows.inserted).push(toItemRow(catalog, key, inventory, item));
    else if (stored) rows.deleted.push(item.id);
  }
  const records = { put: [] as InventoryRow[], deleted: [] as string[] };
  for (const [id, { key, record }] of inventories) {
    if (record) records.put.push(toInventoryRow(catalog, key, record));
    else records.deleted.push(id);
  }
  const at = entries.at(-1)?.at ?? 0;
  return {
    at,
    inventories: records,
    items: rows,
    claims,
    ...(grants.put.length + grants.deleted.length > 0 && { grants }),
    ...(indexes.size > 0 && { indexes: Array.from(indexes, ([key, entries]) => ({ key, entries })) }),
  };
}

/** Units are counted, so an owner's rows add up to what the owner holds: a stack that grows is partly `made`. */
export function buildHistory(
  entries: readonly Entry[],
  firstSequence: number,
  unrecorded: ReadonlySet<string>,
): HistoryRow[] {
  const rows: HistoryRow[] = [];
  for (const entry of entries) {
    for (const change of entry.changes) {
      if (change.type === "inventory") continue;
      const { before, after } = keysOf(change, entry, true);
      const by = isSharedKey(before) || isSharedKey(after) ? entry.by : undefined;
      const note = (kind: string, quantity: number, from: string | null, to: string | null): void => {
        if (from === to || quantity <= 0 || unrecorded.has(kind)) return;
        const type = from === null ? "made" : to === null ? "destroyed" : "transferred";
        const [{ at }, { item, reason }, sequence] = [entry, change, firstSequence + rows.length];
        const row: HistoryRow = { at, sequence, type, item: item.id, kind, quantity, from, to, reason };
        rows.push(by === undefined ? row : { ...row, by });
      };
      const [from, to] = [before ? ownerOf(before) : null, after ? ownerOf(after) : null];
      const [was, is] = ["before" in change ? change.before : change.item, change.item];
      if (change.type !== "changed") note(was.kind, was.quantity, from, to);
      else {
        // An item that changes kind is destroyed as the one, and made as the other.
        const kept = was.kind === is.kind ? Math.min(was.quantity, is.quantity) : 0;
        note(was.kind, was.quantity - kept, from, null);
        note(is.kind, is.quantity - kept, null, to);
      }
    }
  }
  return rows;
}
