import { DatabaseSync } from "node:sqlite";
import { resultCode, SQLITE_BUSY } from "./open.ts";
import { share } from "./shared.ts";

/** Lets one of two processes that start at the same instant win, where both might otherwise fail. */
const WAIT_MS = 100;

/** A restart keeps the extra processes, and `pm2 delete` can miss one that is starting. Either then takes the file. */
const PM2_REPAIR =
  'Set `instances: 1` and `exec_mode: "fork"` in pm2\'s ecosystem file. ' +
  "Then run `pm2 kill`, which stops all of pm2's apps, and start them again. ";

function claim(path: string): DatabaseSync {
  const side = new DatabaseSync(`${path}-lock`);
  try {
    side.exec(`PRAGMA busy_timeout = ${WAIT_MS}; PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE`);
    return side;
  } catch (cause) {
    side.close();
    if (resultCode(cause) !== SQLITE_BUSY) throw cause;
    throw new Error(
      `${path} is in use by another game process, and SQLite serves only one. ` +
        ("pm_id" in process.env
          ? PM2_REPAIR
          : "For a script, import your config inside asVisitor(), or pass { rooms: false }. ") +
        "For several game processes, use postgresStore or mongoStore.",
      { cause },
    );
  }
}

/**
 * Claims a database for this process, by keeping a transaction open on an empty file beside it. The operating system
 * frees that however the process ends. The file stays, as deleting it would let two processes lock two different files.
 * `path` must have no symbolic links. `onClaimed` runs unless the process had the lock already.
 * Returns the function that unlocks, to be called once.
 */
export function lock(path: string, onClaimed: () => void): () => void {
  const { value, leave } = share("lock", `${path}-lock`, () => {
    const side = claim(path);
    try {
      onClaimed();
      return side;
    } catch (error) {
      side.close();
      throw error;
    }
  });
  return () => {
    if (leave()) value.close();
  };
}
