import { setTimeout as sleep } from "node:timers/promises";
import type { Catalog } from "../../catalog/catalog.ts";
import { type Outcome, refusal } from "../../engine/outcome.ts";
import type { InventoryStore, SaveResult, StoreSave } from "../../stores/store.ts";
import { logError } from "../log.ts";
import type { Counters } from "../stats/counters.ts";
import { buildHistory, buildSave, type Entry } from "./build-save.ts";
import { type Signal, signal, withTimeout } from "./waiting.ts";

export const DONE: Outcome<void> = Object.freeze({ ok: true, value: undefined });

const FIRST_RETRY_MS = 25;
const LAST_RETRY_MS = 1000;

export interface SaverOptions {
  readonly catalog: Catalog;
  readonly store: InventoryStore;
  /** The name that the store gave this room. */
  readonly room: string;
  readonly timeoutMs: number;
  readonly counters: Counters;
  /** These entries, oldest first, will never be saved. */
  onFailure(entries: readonly Entry[], lostKeys: readonly string[], message: string): void;
}

interface Batch {
  readonly entries: Entry[];
  readonly result: Signal<Outcome<void>>;
}

/** Saves a room's transactions in order, one save at a time, so the store always has a prefix of its history. */
export class Saver {
  readonly #options: SaverOptions;
  #sending: Batch | undefined;
  #waiting: Batch | undefined;
  #saves = 0;
  #historyRows = 0;

  constructor(options: SaverOptions) {
    this.#options = options;
  }

  /** Transactions that are not known to be saved. */
  get backlog(): number {
    return (this.#sending?.entries.length ?? 0) + (this.#waiting?.entries.length ?? 0);
  }

  add(entry: Omit<Entry, "at">): void {
    if (!this.#waiting) {
      this.#waiting = { entries: [], result: signal() };
      // Not at once, so that all the requests of one turn of the event loop share a save.
      if (!this.#sending) setImmediate(() => void this.#run());
    }
    this.#waiting.entries.push({ ...entry, at: Date.now() });
  }

  /** Settles when all that was added so far is saved, or undone. It never settles while the result is unknown. */
  saved(): Promise<Outcome<void>> {
    return (this.#waiting ?? this.#sending)?.result.promise ?? Promise.resolve(DONE);
  }

  async #run(): Promise<void> {
    for (let batch = this.#waiting; batch; batch = this.#waiting) {
      [this.#sending, this.#waiting] = [batch, undefined];
      const result = await this.#save(batch.entries);
      if (result.status !== "saved") {
        this.#fail(batch, result);
        return;
      }
      this.#sending = undefined;
      batch.result.resolve(DONE);
    }
  }

  /** Later transactions may have built on the failed ones, so they fail too. */
  #fail(failed: Batch, result: Exclude<SaveResult, { status: "saved" }>): void {
    const batches = this.#waiting ? [failed, this.#waiting] : [failed];
    this.#sending = this.#waiting = undefined;
    if (result.status === "rejected") logError(`The store rejected a save: ${result.reason}`);
    const message =
      result.status === "lost"
        ? "Another room took an inventory that this one was saving, so unsaved changes were undone."
        : "The store rejected a save, so unsaved changes were undone.";
    for (const { result } of batches) result.resolve(refusal("store_unavailable", message));
    const entries = batches.flatMap((batch) => batch.entries);
    this.#options.onFailure(entries, result.status === "lost" ? result.keys : [], message);
  }

  async #save(entries: readonly Entry[]): Promise<SaveResult> {
    const { catalog, room, counters } = this.#options;
    let save: StoreSave;
    try {
      const history = buildHistory(entries, this.#historyRows);
      save = { room, number: this.#saves + 1, ...buildSave(catalog, entries), history };
    } catch (error) {
      counters.saveEnded(false, 0);
      return { status: "rejected", reason: `Its rows could not be made: ${error}` };
    }
    if (save.holds.length === 0) return { status: "saved" };
    this.#historyRows += save.history.length;
    const sentAt = performance.now();
    const result = await this.#sendUntilAnswered(save);
    counters.saveEnded(result.status === "saved", performance.now() - sentAt);
    if (result.status === "saved") this.#saves++;
    return result;
  }

  /** A throw or a silence says nothing of whether the save happened. Its number makes sending it again safe. */
  async #sendUntilAnswered(save: StoreSave): Promise<SaveResult> {
    const { store, timeoutMs, counters } = this.#options;
    for (let waitMs = FIRST_RETRY_MS; ; waitMs = Math.min(waitMs * 2, LAST_RETRY_MS)) {
      try {
        return await withTimeout(store.save(save), timeoutMs);
      } catch (error) {
        counters.saveRetried();
        if (waitMs === FIRST_RETRY_MS)
          logError("A save failed, and is being sent again until the store answers.", error);
        await sleep(waitMs, undefined, { ref: false });
      }
    }
  }
}
