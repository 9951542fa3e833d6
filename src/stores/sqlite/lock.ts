import { DatabaseSync } from "node:sqlite";
import { resultCode, SQLITE_BUSY } from "./open.ts";

/** Lets one of two processes that start at the same instant win, where both might otherwise fail. */
const WAIT_MS = 100;

/** A connection that is garbage collected closes, which would free its lock. */
const held = new Set<DatabaseSync>();

/**
 * Claims a database for this process, by keeping a transaction open on an empty file beside it. The operating system
 * frees that however the process ends. The file stays, as deleting it would let two processes lock two different files.
 * `path` must have no symbolic links. Returns the function that unlocks.
 */
export function lock(path: string): () => void {
  const side = new DatabaseSync(`${path}-lock`);
  try {
    side.exec(`PRAGMA busy_timeout = ${WAIT_MS}; PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE`);
  } catch (cause) {
    side.close();
    if (resultCode(cause) !== SQLITE_BUSY) throw cause;
    throw new Error(
      `${path} is in use by another game process, or by another sqliteStore() in this one. SQLite serves one game ` +
        "process: make the store once and share it between rooms. For a script that only grants and reads, pass " +
        "{ rooms: false }. For several game processes, use postgresStore or mongoStore.",
      { cause },
    );
  }
  held.add(side);
  return () => {
    if (held.delete(side)) side.close();
  };
}
