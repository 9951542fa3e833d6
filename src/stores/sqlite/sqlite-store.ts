import { realpathSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { DatabaseSync } from "node:sqlite";
import { fileURLToPath } from "node:url";
import { checkOptionNames } from "../set-up.ts";
import type { InventoryStore } from "../store.ts";
import { lock } from "./lock.ts";
import { connect, resultCode, SQLITE_NOTADB, setUp } from "./open.ts";
import { Thread } from "./thread.ts";

export interface SqliteStoreOptions {
  /** False for a script or tool that grants and reads while the game runs. It cannot serve rooms. Default: true. */
  readonly rooms?: boolean;
}

export interface SqliteStore extends InventoryStore {
  /** Finishes the calls already made, and frees the file for another game. A process may also just exit. */
  close(): Promise<void>;
}

function absolutePath(path: string | URL): string {
  const text = path instanceof URL ? fileURLToPath(path) : path;
  if (typeof text !== "string" || text === "" || text === ":memory:") {
    throw new TypeError(
      'sqliteStore needs the path of a file, such as "inventory.db". To keep nothing, use memoryStore().',
    );
  }
  const file = resolve(text);
  if (!statSync(dirname(file), { throwIfNoEntry: false })?.isDirectory()) {
    throw new Error(`The folder ${dirname(file)} does not exist. Create it, or give sqliteStore another path.`);
  }
  return file;
}

/** All that can fail at start-up happens here, on the caller's thread, so that it throws before a server listens. */
function prepare(file: string, rooms: boolean): { path: string; unlock?: () => void } {
  let database: DatabaseSync | undefined;
  let unlock: (() => void) | undefined;
  try {
    database = connect(file);
    // Only now is there surely a file at the end of a symbolic link.
    const path = realpathSync(file);
    setUp(database, path);
    if (!rooms) return { path };
    unlock = lock(path);
    // Whoever these rows name is dead, so nobody need wait for a takeover.
    database.exec("DELETE FROM inventory_rooms; UPDATE inventory_holds SET holder = NULL WHERE holder IS NOT NULL");
    return { path, unlock };
  } catch (cause) {
    unlock?.();
    const code = resultCode(cause);
    if (code === 0) throw cause;
    const problem =
      code === SQLITE_NOTADB
        ? "is not a SQLite database. Give sqliteStore another path."
        : `could not be opened: ${(cause as Error).message}. It must be a writable file in a writable folder.`;
    throw new Error(`${file} ${problem}`, { cause });
  } finally {
    database?.close();
  }
}

/**
 * A store in one file, for a game that runs as one process. Make it once, outside the room's class. It throws if the
 * file cannot be used or another game has it. Queries run in a worker thread, so rooms never wait for the disk.
 */
export function sqliteStore(file: string | URL, options: SqliteStoreOptions = {}): SqliteStore {
  checkOptionNames("sqliteStore", options, ["rooms"]);
  const { rooms = true } = options;
  if (typeof rooms !== "boolean") throw new TypeError("The option rooms of sqliteStore must be true or false.");
  const { path, unlock } = prepare(absolutePath(file), rooms);
  const thread = new Thread(path);
  const callForRoom: Thread["call"] = async (name, ...parameters) => {
    if (!rooms)
      throw new Error(`${path} was opened with { rooms: false }, so it can grant and read, but not serve rooms.`);
    return thread.call(name, ...parameters);
  };
  return {
    durable: true,
    openRoom: () => callForRoom("openRoom"),
    closeRoom: (room) => callForRoom("closeRoom", room),
    findHold: (key) => thread.call("findHold", key),
    take: (key, epoch, holder) => callForRoom("take", key, epoch, holder),
    load: (key) => thread.call("load", key),
    keys: (after, limit) => thread.call("keys", after, limit),
    save: (save) => callForRoom("save", save),
    addGrant: (grant) => thread.call("addGrant", grant),
    waitingGrants: (keys) => thread.call("waitingGrants", keys),
    history: (query) => thread.call("history", query),
    pruneHistory: (before, limit) => thread.call("pruneHistory", before, limit),
    close: () => thread.close().then(unlock),
  };
}
