// MongoDB keeps a transaction open for 60 s after its process froze, died or lost its connection, and no client can
// shorten that. So each write first notes which session will lock what, and whoever is kept waiting kills that session.
// Killing is always safe: the transaction has either committed or is rolled back, and its room sends the save again.
import { setTimeout as sleep } from "node:timers/promises";
import type { Binary, ClientSession, Document, MongoClient, MongoError } from "mongodb";
import { type Collections, MAJORITY } from "./collections.ts";

/** How long a transaction may keep another waiting before it is killed. */
const PATIENCE_MS = 2000;
/** How long a transaction is tried again after conflicts, before the caller gets the error. */
const RETRY_MS = 10_000;
const LONGEST_PAUSE_MS = 200;

/** What a write needs: a room's row, and the holds or grants of some keys. */
interface Locks {
  readonly room?: string;
  readonly keys: readonly string[];
}

const idOf = (session: ClientSession): Binary => session.id?.id as Binary;

/** `killSessions` is outside the Stable API. The driver marks every command of a strict client, and BSON calls this last. */
function withoutApiStrict(this: Document): Document {
  const { toBSON: _, apiStrict: __, ...command } = this;
  return command;
}

export class Sessions {
  readonly #client: MongoClient;
  readonly #notes: Collections["sessions"];
  /** These never return to the driver's pool, so a kill cannot hit the game's own work. Closing the client ends them. */
  readonly #idle: ClientSession[] = [];
  readonly #busy = new Set<ClientSession>();
  #warned = false;

  constructor(client: MongoClient, notes: Collections["sessions"]) {
    this.#client = client;
    this.#notes = notes;
  }

  /** Runs a transaction where whoever it holds up can find it. */
  async transact<T>(locks: Locks, work: (session: ClientSession) => Promise<T>): Promise<T> {
    const idle = this.#idle.pop();
    const session = idle && !idle.hasEnded ? idle : this.#client.startSession({ causalConsistency: false });
    this.#busy.add(session);
    try {
      const note = { room: locks.room ?? null, keys: [...locks.keys], at: new Date() };
      await this.#notes.updateOne({ _id: idOf(session) }, { $set: note }, { upsert: true });
      // A transaction never waits: it fails and is tried again. One that is merely slow has nobody to kill.
      let [tries, triesSeen] = [0, 1];
      const isBlocked = (): boolean => {
        const retried = tries > triesSeen;
        triesSeen = tries;
        return retried;
      };
      const write = transact(session, () => {
        tries++;
        return work(session);
      });
      return await this.#watch(write, async () => isBlocked() && this.#kill(locks, this.#busy));
    } finally {
      this.#busy.delete(session);
      // Even after a network error: a session's next transaction aborts any that it left open.
      this.#idle.push(session);
    }
  }

  /** Waits for a write, killing the transactions that hold it up. */
  unblocking<T>(locks: Locks, write: Promise<T>): Promise<T> {
    return this.#watch(write, () => this.#kill(locks, locks.room === undefined ? [] : this.#busy));
  }

  #watch<T>(write: Promise<T>, kill: () => Promise<unknown>): Promise<T> {
    const timer = setInterval(() => kill().catch((error: Error) => this.#warn(error)), PATIENCE_MS).unref();
    return write.finally(() => clearInterval(timer));
  }

  /** A room spares the saves that are still `running`, or a large one would be killed by its own retries for ever. */
  async #kill({ room, keys }: Locks, running: Iterable<ClientSession>): Promise<void> {
    const blockers = [{ keys: { $in: keys } }, ...(room === undefined ? [] : [{ room }])];
    const notes = await this.#notes.find({ $or: blockers }).toArray();
    const spared = [...running].map((session) => idOf(session).toString("hex"));
    const ids = notes.filter(({ _id }) => !spared.includes(_id.toString("hex"))).map(({ _id }) => ({ id: _id }));
    // An empty list would kill every session of this user.
    if (ids.length > 0) await this.#client.db("admin").command({ killSessions: ids, toBSON: withoutApiStrict });
  }

  /** The write still goes through when the server ends the transaction. An outage is the write's own to report. */
  #warn(error: Error): void {
    if (this.#warned || error.name !== "MongoServerError") return;
    this.#warned = true;
    console.error(
      "colyseus-inventory: MongoDB refused to end a stalled save, so a takeover can take as long as the server's " +
        `transactionLifetimeLimitSeconds. Allow this user killSessions. ${error.message}`,
    );
  }
}

/**
 * Commits unless the work throws or aborts. A commit that wrote nothing still waits until a majority has what was
 * read. The driver's withTransaction would retry for two minutes, long after the room has sent the save again.
 */
export async function transact<T>(session: ClientSession, work: () => Promise<T>): Promise<T> {
  const deadline = Date.now() + RETRY_MS;
  for (let pauseMs = 5; ; pauseMs = Math.min(pauseMs * 2, LONGEST_PAUSE_MS)) {
    session.startTransaction({ readConcern: { level: "snapshot" }, writeConcern: MAJORITY, readPreference: "primary" });
    try {
      const result = await work();
      if (session.inTransaction()) await session.commitTransaction();
      return result;
    } catch (error) {
      if (session.inTransaction()) await session.abortTransaction();
      if (!(error as Partial<MongoError>).hasErrorLabel?.("TransientTransactionError") || Date.now() > deadline)
        throw error;
    }
    await sleep(pauseMs * (0.5 + Math.random()));
  }
}
