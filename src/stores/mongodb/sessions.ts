// MongoDB keeps a transaction open for 60 s after its process froze, died or lost its connection, and no client can
// shorten that. So each save first notes which session will lock what, and whoever is kept waiting kills that session.
// Killing is always safe: the transaction has either committed or is rolled back, and its room sends the save again.
import { setTimeout as sleep } from "node:timers/promises";
import type { Binary, ClientSession, Document, MongoClient, MongoError } from "mongodb";
import type { StoreSave } from "../store.ts";
import { type Collections, MAJORITY } from "./collections.ts";

/** How long a transaction may keep another waiting before it is killed. */
const PATIENCE_MS = 2000;
/** How long a transaction is tried again after conflicts, before the caller gets the error. */
const RETRY_MS = 10_000;
const LONGEST_PAUSE_MS = 200;

type Blocked = { readonly room: string } | { readonly keys: string };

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

  /** Runs a save's transaction where a taker can find it. */
  async forSave<T>({ room, holds }: StoreSave, work: (session: ClientSession) => Promise<T>): Promise<T> {
    let session = this.#idle.pop();
    if (!session || session.hasEnded) session = this.#client.startSession({ causalConsistency: false });
    this.#busy.add(session);
    try {
      const note = { room, keys: holds.map(({ key }) => key), at: new Date() };
      await this.#notes.updateOne({ _id: idOf(session) }, { $set: note }, { upsert: true });
      return await this.unblocking({ room }, work(session));
    } finally {
      this.#busy.delete(session);
      // Even after a network error: a session's next transaction aborts any that it left open.
      this.#idle.push(session);
    }
  }

  /** Waits for a write, killing the transactions that hold it up. */
  async unblocking<T>(blocked: Blocked, write: Promise<T>): Promise<T> {
    const kill = (): void => void this.#kill(blocked).catch((error: Error) => this.#warn(error));
    const timer = setInterval(kill, PATIENCE_MS).unref();
    return write.finally(() => clearInterval(timer));
  }

  async #kill(blocked: Blocked): Promise<void> {
    const notes = await this.#notes.find(blocked).toArray();
    // A room spares the saves that it is still running, or a large one would be killed by its own retries for ever.
    const spared = "room" in blocked ? [...this.#busy].map((session) => idOf(session).toString("hex")) : [];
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
