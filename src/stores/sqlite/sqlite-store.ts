import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { DatabaseSync } from "node:sqlite";
import { fileURLToPath } from "node:url";
import { eraseHistory } from "../erase-history.ts";
import { checkOptionNames } from "../set-up.ts";
import { DEAD_HOLDER, type MailStore } from "../store.ts";
import { isVisiting, nothingToVisit } from "../visiting.ts";
import { lock } from "./lock.ts";
import { connect, formatOf, migrate, resultCode, SQLITE_NOTADB, setUp, transact } from "./open.ts";
import { share } from "./shared.ts";
import { Thread } from "./thread.ts";

export interface SqliteStoreOptions {
  /** False for a script or tool that works while the game runs. It cannot serve rooms. Default: true. */
  readonly rooms?: boolean;
}

export interface SqliteStore extends MailStore {
  /** Finishes the calls already made. The process's last store on a file frees it. A process may also just exit. */
  close(): Promise<void>;
}

function absolutePath(path: string | URL): string {
  const text = path instanceof URL ? fileURLToPath(path) : path;
  if (typeof text !== "string" || text === "" || text === ":memory:") {
    throw new TypeError(
      'sqliteStore needs the path of a file, such as "inventory.db". To keep nothing, use memoryStore().',
    );
  }
  return resolve(text);
}

function checkExists(file: string, visiting: boolean): void {
  if (visiting && !existsSync(file)) {
    throw new Error(`${file} does not exist. Check the path, and that the game has run once.`);
  }
  if (!statSync(dirname(file), { throwIfNoEntry: false })?.isDirectory()) {
    throw new Error(`The folder ${dirname(file)} does not exist. Create it, or give sqliteStore another path.`);
  }
}

/** SQLITE_PERM, SQLITE_READONLY, SQLITE_IOERR and SQLITE_CANTOPEN. */
const UNWRITABLE = [3, 8, 10, 14];

type Opened = Pick<Thread, "call" | "close">;

function useThread(path: string, unlock?: () => void): Opened {
  const { value: thread, leave } = share("thread", path, () => new Thread(path));
  return {
    call: thread.call.bind(thread),
    close: () => (leave() ? thread.close() : thread.drained()).then(unlock),
  };
}

/** The last game's rooms are dead once the lock has changed hands. A script may still be at work, and keeps its own. */
const FORGET_ROOMS = `
  DELETE FROM inventory_rooms WHERE NOT script;
  UPDATE inventory_holds SET holder = '${DEAD_HOLDER}' WHERE holder <> '${DEAD_HOLDER}' AND holder IS NOT script_holder`;

/** All that can fail at start-up happens here, on the caller's thread, so that it throws before a server listens. */
function prepare(file: string, rooms: boolean, visiting: boolean): Opened {
  checkExists(file, visiting);
  let database: DatabaseSync | undefined;
  try {
    const connected = connect(file);
    database = connected;
    // Only now is there surely a file at the end of a symbolic link.
    const path = realpathSync(file);
    // Even with the tables there, setting up would change a backup's journal mode.
    if (!visiting) setUp(database, path);
    else if (!formatOf(database, path)) throw nothingToVisit(path);
    if (!rooms) return useThread(path);
    const unlock = lock(path, () =>
      transact(connected, "IMMEDIATE", () => {
        migrate(connected, path);
        connected.exec(FORGET_ROOMS);
      }),
    );
    return useThread(path, unlock);
  } catch (cause) {
    const code = resultCode(cause);
    if (code === 0) throw cause;
    const advice = UNWRITABLE.includes(code) ? " It must be a writable file in a writable folder." : "";
    const problem =
      code === SQLITE_NOTADB
        ? "is not a SQLite database. Give sqliteStore another path."
        : `could not be opened: ${(cause as Error).message}.${advice}`;
    throw new Error(`${file} ${problem}`, { cause });
  } finally {
    database?.close();
  }
}

/**
 * A store in one file, for a game that runs as one process. Make it once, outside the room's class. It throws if the
 * file cannot be used or another process has it. Queries run in a worker thread, so rooms never wait for the disk.
 */
export function sqliteStore(file: string | URL, options: SqliteStoreOptions = {}): SqliteStore {
  checkOptionNames("sqliteStore", options, ["rooms"]);
  const { rooms = true } = options;
  if (typeof rooms !== "boolean") throw new TypeError("The option rooms of sqliteStore must be true or false.");
  const [path, visiting] = [absolutePath(file), isVisiting()];
  // A visitor opens at its first call, as a command that needs only the catalog must work with no database.
  let opened = visiting ? undefined : prepare(path, rooms, false);
  let closing: Promise<void> | undefined;
  const locked = rooms && !visiting;
  /** An erase is several calls, and closing waits for them all. */
  const erasing = new Set<Promise<void>>();
  function thread(): Opened {
    if (closing) throw new Error(`The store on ${path} is closed.`);
    opened ??= prepare(path, false, true);
    return opened;
  }
  const call: Thread["call"] = async (name, ...parameters) => thread().call(name, ...parameters);
  async function erase({ call }: Opened, key: string): Promise<void> {
    if (await call("eraseRows", key)) await eraseHistory(key, () => call("eraseSomeHistory", key));
  }
  return {
    durable: true,
    async openRoom({ script = false } = {}) {
      if (locked || script) return call("openRoom", script, locked);
      throw new Error(`${path} was opened with { rooms: false }, so it can serve a script, but not rooms.`);
    },
    closeRoom: (room) => call("closeRoom", room),
    findHold: (key) => call("findHold", key),
    take: (key, epoch, holder) => call("take", key, epoch, holder, locked),
    load: (key) => call("load", key),
    keys: (after, limit) => call("keys", after, limit),
    save: (save) => call("save", save),
    addGrant: (grant) => call("addGrant", grant),
    waitingGrants: (keys) => call("waitingGrants", keys),
    findGrant: (key, id) => call("findGrant", key, id),
    async erase(key) {
      const steps = erase(thread(), key);
      erasing.add(steps);
      await steps.finally(() => erasing.delete(steps));
    },
    search: (query) => call("search", query),
    pruneIndexes: (now, limit) => call("pruneIndexes", now, limit),
    history: (query) => call("history", query),
    pruneHistory: (before, limit) => call("pruneHistory", before, limit),
    close() {
      closing ??= Promise.allSettled(erasing).then(() => opened?.close());
      return closing;
    },
  };
}
