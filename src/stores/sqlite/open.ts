import { DatabaseSync, type StatementSync } from "node:sqlite";
import { checkFormat, namesTaken, TABLE_NAMES } from "../set-up.ts";
import { STORED_FORMAT } from "../store.ts";

export type Prepare = (sql: string) => StatementSync;

/** How long a call waits for another connection's write before it throws. */
const BUSY_MS = 5000;

export const SQLITE_BUSY = 5;
export const SQLITE_NOTADB = 26;

const INDEX_BY = "CREATE INDEX inventory_history_by ON inventory_history (by_owner) WHERE by_owner IS NOT NULL";

const INDEX_ENTRIES = `
  CREATE TABLE inventory_index_entries (
    name TEXT, rank INTEGER, id TEXT, key TEXT NOT NULL, until INTEGER NOT NULL, PRIMARY KEY (name, rank, id)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX inventory_index_entries_key ON inventory_index_entries (key);
  CREATE INDEX inventory_index_entries_until ON inventory_index_entries (until)`;

/** `script` and `script_holder` mark the rooms and holders of stores without the game's lock, which outlive a game. */
const TABLES = `
  CREATE TABLE inventory_meta (format INTEGER NOT NULL, rooms_opened INTEGER NOT NULL) STRICT;
  INSERT INTO inventory_meta VALUES (${STORED_FORMAT}, 0);

  CREATE TABLE inventory_rooms (
    name TEXT PRIMARY KEY, last_save INTEGER NOT NULL, script INTEGER NOT NULL DEFAULT 0
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE inventory_holds (
    key TEXT PRIMARY KEY, epoch INTEGER NOT NULL, holder TEXT, saves INTEGER NOT NULL DEFAULT 0, script_holder TEXT
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE inventory_inventories (id TEXT PRIMARY KEY, key TEXT NOT NULL, data TEXT NOT NULL) STRICT;
  CREATE INDEX inventory_inventories_key ON inventory_inventories (key);

  CREATE TABLE inventory_items (
    id TEXT PRIMARY KEY, key TEXT NOT NULL, inventory TEXT NOT NULL, kind TEXT NOT NULL, version INTEGER NOT NULL,
    quantity INTEGER NOT NULL, place TEXT NOT NULL, state TEXT NOT NULL,
    created_at INTEGER NOT NULL, updated_at INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX inventory_items_key ON inventory_items (key);

  CREATE TABLE inventory_grants (
    key TEXT NOT NULL, id TEXT NOT NULL, data TEXT NOT NULL, at INTEGER NOT NULL, claimed_at INTEGER,
    PRIMARY KEY (key, id)
  ) STRICT;
  CREATE INDEX inventory_grants_waiting ON inventory_grants (key) WHERE claimed_at IS NULL;

  CREATE TABLE inventory_history (
    id INTEGER PRIMARY KEY, at INTEGER NOT NULL, sequence INTEGER NOT NULL, type TEXT NOT NULL, item TEXT NOT NULL,
    kind TEXT NOT NULL, quantity INTEGER NOT NULL, from_owner TEXT, to_owner TEXT, reason TEXT NOT NULL,
    count INTEGER, first_at INTEGER, by_owner TEXT
  ) STRICT;
  CREATE INDEX inventory_history_item ON inventory_history (item, at, sequence);
  CREATE INDEX inventory_history_from ON inventory_history (from_owner, at, sequence) WHERE from_owner IS NOT NULL;
  CREATE INDEX inventory_history_to ON inventory_history (to_owner, at, sequence) WHERE to_owner IS NOT NULL;
  CREATE INDEX inventory_history_at ON inventory_history (at);
  ${INDEX_BY};
  ${INDEX_ENTRIES};
`;

/** SQLite's primary result code, without the extended part. */
export function resultCode(error: unknown): number {
  return ((error as { errcode?: number }).errcode ?? 0) & 0xff;
}

export function connect(path: string): DatabaseSync {
  const database = new DatabaseSync(path);
  try {
    // With less than FULL, a power cut loses saves that were answered. macOS needs fullfsync as well.
    database.exec(`PRAGMA busy_timeout = ${BUSY_MS}; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON`);
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

/** Commits unless the work throws, or `keep` turns down its result. */
export function transact<T>(
  database: DatabaseSync,
  mode: "DEFERRED" | "IMMEDIATE",
  work: () => T,
  keep: (result: T) => boolean = () => true,
): T {
  database.exec(`BEGIN ${mode}`);
  try {
    const result = work();
    if (keep(result)) database.exec("COMMIT");
    return result;
  } finally {
    // Some errors, such as a full disk, have rolled back already.
    if (database.isTransaction) database.exec("ROLLBACK");
  }
}

/** If two processes switch a new file at once, SQLite fails one without waiting, to avoid a deadlock. */
function useWriteAheadLog(database: DatabaseSync): void {
  for (const deadline = Date.now() + BUSY_MS; ; ) {
    try {
      database.exec("PRAGMA journal_mode = WAL");
      return;
    } catch (error) {
      if (resultCode(error) !== SQLITE_BUSY || Date.now() > deadline) throw error;
    }
  }
}

/** Undefined if the store has no tables. Throws if this version cannot read them, or others have their names. */
export function formatOf(database: DatabaseSync, path: string): number | undefined {
  const found = database
    .prepare(`
      SELECT name, name = 'inventory_meta' AND sql LIKE '%rooms_opened%' AS ours FROM sqlite_schema
      WHERE lower(name) IN (SELECT 'inventory_' || value FROM json_each(?))`)
    .all(JSON.stringify(TABLE_NAMES));
  if (found.length === 0) return undefined;
  if (found.some(({ ours }) => ours)) {
    return checkFormat(database.prepare("SELECT format FROM inventory_meta").get()?.format, path);
  }
  const names = found.map(({ name }) => String(name));
  throw namesTaken(path, names, "Give sqliteStore a file of its own.");
}

/** Makes the tables if there are none. A file in a newer format is left as it is. */
export function setUp(database: DatabaseSync, path: string): void {
  const wasSetUp = formatOf(database, path);
  useWriteAheadLog(database);
  if (!wasSetUp) transact(database, "IMMEDIATE", () => formatOf(database, path) || database.exec(TABLES));
}

/** Call it in a transaction, and only with the game's lock, which shows that no older version is running. */
export function migrate(database: DatabaseSync, path: string): void {
  if (formatOf(database, path) !== 1) return;
  database.exec(`
    ALTER TABLE inventory_history ADD COLUMN count INTEGER;
    ALTER TABLE inventory_history ADD COLUMN first_at INTEGER;
    ALTER TABLE inventory_history ADD COLUMN by_owner TEXT;
    ${INDEX_BY};
    ${INDEX_ENTRIES};
    ALTER TABLE inventory_rooms ADD COLUMN script INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE inventory_holds ADD COLUMN script_holder TEXT;
    UPDATE inventory_meta SET format = 2`);
}
