import type { DatabaseSync, SQLInputValue, StatementSync } from "node:sqlite";
import { roomName } from "../room-name.ts";
import { checkMigrated } from "../set-up.ts";
import type { GrantRow, HoldRow, InventoryRow, MailStore, SearchResult, StoredItem, StoredRows } from "../store.ts";
import { eraseRows, eraseSomeHistory } from "./erase.ts";
import { readHistory } from "./history.ts";
import { migrate, type Prepare, transact } from "./open.ts";
import { writeSave } from "./save.ts";

/** A store's methods, blocking, and an erase's steps. `locked` says that the caller has the game's lock. */
export type Calls = {
  [Name in Exclude<keyof MailStore, "durable" | "openRoom" | "take" | "erase">]: (
    ...parameters: Parameters<MailStore[Name]>
  ) => Awaited<ReturnType<MailStore[Name]>>;
} & {
  openRoom(script: boolean, locked: boolean): string;
  take(key: string, epoch: number, holder: string, locked: boolean): boolean;
  eraseRows(key: string): boolean;
  eraseSomeHistory(key: string): boolean;
};

/** Steps from key to key through the indexes, where DISTINCT would read every item of each. */
const KEYS = `
  WITH RECURSIVE walk(key, step) AS (
    SELECT ?, 0
    UNION ALL SELECT (SELECT min(next) FROM (
      SELECT min(key) AS next FROM inventory_inventories WHERE key > walk.key
      UNION ALL SELECT min(key) FROM inventory_items WHERE key > walk.key
      UNION ALL SELECT min(key) FROM inventory_grants INDEXED BY inventory_grants_waiting
        WHERE key > walk.key AND claimed_at IS NULL
    )), step + 1 FROM walk WHERE key IS NOT NULL AND step < ?
  ) SELECT key FROM walk WHERE step > 0 AND key IS NOT NULL ORDER BY step`;

/** The plus keeps the planner from the index by time. */
const SEARCH = `
  SELECT key, rank, id FROM inventory_index_entries
  WHERE name = ? AND (rank, id) > (?, ?) AND +until > ? ORDER BY rank, id LIMIT ?`;
const PRUNE_INDEXES = `
  DELETE FROM inventory_index_entries
  WHERE (name, rank, id) IN (SELECT name, rank, id FROM inventory_index_entries WHERE until <= ? LIMIT ?)`;

export function createCalls(database: DatabaseSync, path: string): Calls {
  const statements = new Map<string, StatementSync>();
  const sql: Prepare = (text) => {
    const statement = statements.get(text) ?? database.prepare(text);
    statements.set(text, statement);
    return statement;
  };
  const all = <Row>(text: string, ...values: SQLInputValue[]): Row[] => sql(text).all(...values) as Row[];
  const change = (text: string, ...values: SQLInputValue[]): number => Number(sql(text).run(...values).changes);
  const checkFormat = (): void => checkMigrated(sql("SELECT format FROM inventory_meta").get()?.format, path);
  const rowsOf = (key: string): StoredRows => ({
    inventories: all<InventoryRow>("SELECT id, key, data FROM inventory_inventories WHERE key = ?", key),
    items: all<StoredItem>(
      `SELECT id, key, inventory, kind, version, quantity, place, state,
        created_at AS createdAt, updated_at AS updatedAt FROM inventory_items WHERE key = ?`,
      key,
    ),
  });

  return {
    openRoom: (script, locked) =>
      transact(database, "IMMEDIATE", () => {
        // A backup in an older format may have been restored since the game started.
        if (script) checkFormat();
        else migrate(database, path);
        const counter = sql("UPDATE inventory_meta SET rooms_opened = rooms_opened + 1 RETURNING rooms_opened").get();
        const name = roomName(Number(counter?.rooms_opened));
        change("INSERT INTO inventory_rooms VALUES (?, 0, ?)", name, Number(!locked));
        return name;
      }),
    closeRoom: (room) => void change("DELETE FROM inventory_rooms WHERE name = ?", room),
    findHold: (key) =>
      all<HoldRow>("SELECT epoch, holder FROM inventory_holds WHERE key = ?", key)[0] ?? { epoch: 0, holder: null },
    take: (key, epoch, holder, locked) =>
      transact(database, "IMMEDIATE", () => {
        if (!locked) checkFormat();
        if (epoch === 0) change("INSERT INTO inventory_holds (key, epoch) VALUES (?, 0) ON CONFLICT DO NOTHING", key);
        const raise = "UPDATE inventory_holds SET epoch = epoch + 1, holder = ? WHERE key = ? AND epoch = ?";
        if (change(raise, holder, key, epoch) === 0) return false;
        if (!locked) change("UPDATE inventory_holds SET script_holder = holder WHERE key = ?", key);
        return true;
      }),
    load: (key) => transact(database, "DEFERRED", () => rowsOf(key)),
    keys: (after, limit) => all<{ key: string }>(KEYS, after, limit).map(({ key }) => key),
    save: (save) =>
      transact(
        database,
        "IMMEDIATE",
        () => writeSave(sql, save),
        ({ status }) => status === "saved",
      ),
    addGrant: ({ key, id, data, at }) =>
      change("INSERT INTO inventory_grants VALUES (?, ?, ?, ?, NULL) ON CONFLICT DO NOTHING", key, id, data, at) === 1,
    waitingGrants: (keys) =>
      all<GrantRow>(
        `SELECT key, id, data, at FROM inventory_grants INDEXED BY inventory_grants_waiting
        WHERE key IN (SELECT value FROM json_each(?)) AND claimed_at IS NULL ORDER BY at, rowid`,
        JSON.stringify(keys),
      ),
    findGrant(key, id) {
      const [row] = all<GrantRow & { waiting: number }>(
        "SELECT key, id, data, at, claimed_at IS NULL AS waiting FROM inventory_grants WHERE key = ? AND id = ?",
        key,
        id,
      );
      return row && { ...row, waiting: row.waiting === 1 };
    },
    eraseRows: (key) =>
      transact(database, "IMMEDIATE", () => {
        checkFormat();
        return eraseRows(sql, key);
      }),
    eraseSomeHistory: (key) => transact(database, "IMMEDIATE", () => eraseSomeHistory(sql, key)),
    search: ({ index, after = { rank: -1, id: "" }, now, limit }) =>
      transact(database, "DEFERRED", () => {
        const entries = all<Omit<SearchResult, keyof StoredRows>>(SEARCH, index, after.rank, after.id, now, limit);
        return entries.map((entry) => ({ ...entry, ...rowsOf(entry.key) }));
      }),
    pruneIndexes: (now, limit) => change(PRUNE_INDEXES, now, limit),
    history: (query) => readHistory(sql, query),
    pruneHistory: (before, limit) =>
      change(
        "DELETE FROM inventory_history WHERE id IN (SELECT id FROM inventory_history WHERE at < ? ORDER BY at LIMIT ?)",
        before,
        limit,
      ),
  };
}
