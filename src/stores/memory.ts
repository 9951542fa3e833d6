import { byBytes } from "./by-bytes.ts";
import { grantId } from "./grant-id.ts";
import { MemoryHistory } from "./memory-history.ts";
import { MemoryIndexes } from "./memory-indexes.ts";
import { answerOutOfTurn, isLost } from "./save-results.ts";
import type {
  GrantId,
  GrantRow,
  HoldRow,
  InventoryRow,
  MailStore,
  SaveResult,
  StoredGrant,
  StoredItem,
  StoredRows,
  StoreSave,
} from "./store.ts";

/** Rows by id, with an index by key. */
class Table<Row extends { readonly id: string; readonly key: string }> {
  readonly byId = new Map<string, Row>();
  readonly #byKey = new Map<string, Set<string>>();

  under(key: string): Row[] {
    return [...(this.#byKey.get(key) ?? [])].map((id) => this.byId.get(id) as Row);
  }

  keys(): string[] {
    return [...this.#byKey.keys()];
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
    if (!row) return;
    const ids = this.#byKey.get(row.key);
    if (ids?.delete(id) && ids.size === 0) this.#byKey.delete(row.key);
    this.byId.delete(id);
  }
}

/**
 * A store that ends with the process, for tests and for games that keep nothing. Rooms that share one pass players'
 * inventories between them as with any other store, so make it once, outside the room's class.
 */
export function memoryStore(): MailStore {
  const lastSaves = new Map<string, number>();
  const holds = new Map<string, HoldRow>();
  const inventories = new Table<InventoryRow>();
  const items = new Table<StoredItem>();
  const grants = new Table<{ readonly id: string; readonly key: string; readonly grant: StoredGrant }>();
  const history = new MemoryHistory();
  const indexes = new MemoryIndexes();
  let roomsOpened = 0;

  const holdOf = (key: string): HoldRow => holds.get(key) ?? { epoch: 0, holder: null };
  const rowsOf = (key: string): StoredRows => ({ inventories: inventories.under(key), items: items.under(key) });
  const findGrant = (id: GrantId): StoredGrant | undefined => grants.byId.get(grantId(id))?.grant;
  const setGrant = (grant: StoredGrant): void =>
    grants.put({ id: grantId(grant), key: grant.key, grant: Object.freeze(grant) });
  const waitingUnder = (key: string): GrantRow[] =>
    grants.under(key).flatMap(({ grant: { id, data, at, waiting } }) => (waiting ? { key, id, data, at } : []));

  function check(save: StoreSave): SaveResult | undefined {
    const last = lastSaves.get(save.room);
    if (last !== save.number - 1) return answerOutOfTurn(save, last);
    const keys = save.holds.filter(({ key, epoch }) => isLost(save, epoch, holdOf(key))).map(({ key }) => key);
    if (keys.length > 0) return { status: "lost", keys };
    const put = new Set(save.grants?.put.map(grantId));
    const agrees =
      save.items.inserted.every(({ id }) => !items.byId.has(id)) &&
      save.items.updated.every(({ id }) => items.byId.has(id)) &&
      new Set(save.claims.map(grantId)).size === save.claims.length &&
      save.claims.every((claim) => findGrant(claim)?.waiting ?? put.has(grantId(claim)));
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
    for (const row of save.grants?.put ?? []) setGrant({ ...row, waiting: true, ...findGrant(row), data: row.data });
    for (const claim of save.claims) setGrant({ ...(findGrant(claim) as StoredGrant), waiting: false });
    for (const id of save.grants?.deleted ?? []) grants.delete(grantId(id));
    for (const { key, entries } of save.indexes ?? []) indexes.replace(key, entries);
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
    load: async (key) => rowsOf(key),
    async keys(after, limit) {
      const granted = grants.keys().filter((key) => waitingUnder(key).length > 0);
      const all = new Set([...inventories.keys(), ...items.keys(), ...granted]);
      return [...all]
        .filter((key) => byBytes(key, after) > 0)
        .sort(byBytes)
        .slice(0, limit);
    },
    save: async (save) => check(save) ?? write(save),
    async addGrant(grant) {
      if (findGrant(grant)) return false;
      setGrant({ ...grant, waiting: true });
      return true;
    },
    waitingGrants: async (keys) => keys.flatMap(waitingUnder).sort((a, b) => a.at - b.at),
    findGrant: async (key, id) => findGrant({ key, id }),
    async erase(key) {
      holds.delete(key);
      for (const table of [inventories, items, grants]) for (const { id } of table.under(key)) table.delete(id);
      indexes.replace(key, []);
      history.erase(key);
    },
    search: async (query) => indexes.search(query).map(({ key, rank, id }) => ({ key, rank, id, ...rowsOf(key) })),
    pruneIndexes: async (now, limit) => indexes.prune(now, limit),
    history: async (query) => history.read(query),
    pruneHistory: async (before, limit) => history.prune(before, limit),
  };
}
