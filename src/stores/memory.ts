import { addRows, likeKey, rowsToMerge } from "./merge-history.ts";
import { answerOutOfTurn, isLost } from "./save-results.ts";
import type {
  GrantRow,
  HistoryRow,
  HoldRow,
  InventoryRow,
  InventoryStore,
  SaveResult,
  StoredItem,
  StoreSave,
} from "./store.ts";

/** Older history is dropped, so that a long run does not fill the heap. */
const MAX_HISTORY_ROWS = 100_000;

/** Rows by id, with an index by key. */
class Table<Row extends { readonly id: string; readonly key: string }> {
  readonly byId = new Map<string, Row>();
  readonly #byKey = new Map<string, Set<string>>();

  under(key: string): Row[] {
    return [...(this.#byKey.get(key) ?? [])].map((id) => this.byId.get(id) as Row);
  }

  keys(): string[] {
    return [...this.#byKey].flatMap(([key, ids]) => (ids.size > 0 ? key : []));
  }

  put(row: Row): void {
    if (this.byId.get(row.id)?.key !== row.key) {
      this.delete(row.id);
      this.#byKey.set(row.key, (this.#byKey.get(row.key) ?? new Set<string>()).add(row.id));
    }
    this.byId.set(row.id, Object.freeze({ ...row }));
  }

  delete(id: string): void {
    const row = this.byId.get(id);
    if (row) this.#byKey.get(row.key)?.delete(id);
    this.byId.delete(id);
  }
}

class History {
  /** In the order of writing. */
  readonly rows = new Set<HistoryRow>();
  readonly #byItem = new Map<string, Set<HistoryRow>>();

  write(save: StoreSave): void {
    const { merge } = save;
    const recent = (item: string): HistoryRow[] =>
      merge ? [...(this.#byItem.get(item) ?? [])].filter(({ at }) => at >= merge.since) : [];
    const pooled = merge?.pooled.flatMap(({ item }) => recent(item)) ?? [];
    for (const row of pooled) this.delete(row);
    for (const row of merge ? rowsToMerge(save, pooled) : save.history) {
      const like = recent(row.item).find((stored) => likeKey(stored) === likeKey(row));
      if (like) this.delete(like);
      const added = Object.freeze(like ? addRows(like, row) : { ...row });
      this.rows.add(added);
      this.#byItem.set(row.item, (this.#byItem.get(row.item) ?? new Set<HistoryRow>()).add(added));
    }
    if (this.rows.size <= MAX_HISTORY_ROWS * 1.1) return;
    for (const row of [...this.rows].slice(0, -MAX_HISTORY_ROWS)) this.delete(row);
  }

  delete(row: HistoryRow): void {
    this.rows.delete(row);
    const ofItem = this.#byItem.get(row.item);
    if (ofItem?.delete(row) && ofItem.size === 0) this.#byItem.delete(row.item);
  }
}

/**
 * A store that ends with the process, for tests and for games that keep nothing. Rooms that share one pass players'
 * inventories between them as with any other store, so make it once, outside the room's class.
 */
export function memoryStore(): InventoryStore {
  const lastSaves = new Map<string, number>();
  const holds = new Map<string, HoldRow>();
  const inventories = new Table<InventoryRow>();
  const items = new Table<StoredItem>();
  /** By key and id. A claimed grant stays as null. */
  const grants = new Map<string, Map<string, GrantRow | null>>();
  const history = new History();
  let roomsOpened = 0;

  const holdOf = (key: string): HoldRow => holds.get(key) ?? { epoch: 0, holder: null };

  function check(save: StoreSave): SaveResult | undefined {
    const last = lastSaves.get(save.room);
    if (last !== save.number - 1) return answerOutOfTurn(save, last);
    const keys = save.holds.filter(({ key, epoch }) => isLost(save, epoch, holdOf(key))).map(({ key }) => key);
    if (keys.length > 0) return { status: "lost", keys };
    const agrees =
      save.items.inserted.every(({ id }) => !items.byId.has(id)) &&
      save.items.updated.every(({ id }) => items.byId.has(id)) &&
      new Set(save.claims.map(({ key, id }) => JSON.stringify([key, id]))).size === save.claims.length &&
      save.claims.every(({ key, id }) => grants.get(key)?.get(id));
    return agrees ? undefined : { status: "rejected", reason: "The save disagrees with the stored items or grants." };
  }

  function write(save: StoreSave): SaveResult {
    lastSaves.set(save.room, save.number);
    for (const { key, epoch, release } of save.holds) if (release) holds.set(key, { epoch, holder: null });
    for (const row of save.inventories.put) inventories.put(row);
    for (const id of save.inventories.deleted) inventories.delete(id);
    for (const row of [...save.items.inserted, ...save.items.updated]) {
      items.put({ ...row, createdAt: items.byId.get(row.id)?.createdAt ?? save.at, updatedAt: save.at });
    }
    for (const id of save.items.deleted) items.delete(id);
    for (const { key, id } of save.claims) grants.get(key)?.set(id, null);
    history.write(save);
    return { status: "saved" };
  }

  return {
    durable: false,
    async openRoom() {
      const room = (++roomsOpened).toString(36);
      lastSaves.set(room, 0);
      return room;
    },
    async closeRoom(room) {
      lastSaves.delete(room);
    },
    findHold: async (key) => ({ ...holdOf(key) }),
    async take(key, epoch, holder) {
      if (holdOf(key).epoch !== epoch) return false;
      holds.set(key, { epoch: epoch + 1, holder });
      return true;
    },
    load: async (key) => ({ inventories: inventories.under(key), items: items.under(key) }),
    async keys(after, limit) {
      const granted = [...grants].flatMap(([key, rows]) => ([...rows.values()].some(Boolean) ? key : []));
      const all = new Set([...inventories.keys(), ...items.keys(), ...granted]);
      return [...all]
        .filter((key) => key > after)
        .sort()
        .slice(0, limit);
    },
    save: async (save) => check(save) ?? write(save),
    async addGrant(grant) {
      const ofKey = grants.get(grant.key) ?? new Map<string, GrantRow | null>();
      if (ofKey.has(grant.id)) return false;
      grants.set(grant.key, ofKey.set(grant.id, Object.freeze({ ...grant })));
      return true;
    },
    async waitingGrants(keys) {
      const all = keys.flatMap((key) => [...(grants.get(key)?.values() ?? [])]);
      return all.filter((grant) => grant !== null).sort((a, b) => a.at - b.at);
    },
    async history({ by, value, limit, offset }) {
      return [...history.rows]
        .filter((row) => (by === "item" ? row.item === value : row.from === value || row.to === value))
        .sort((a, b) => b.at - a.at || b.sequence - a.sequence)
        .slice(offset, offset + limit);
    },
    async pruneHistory(before, limit) {
      const old = [...history.rows].filter(({ at }) => at < before).slice(0, limit);
      for (const row of old) history.delete(row);
      return old.length;
    },
  };
}
