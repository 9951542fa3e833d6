import type { Catalog } from "../catalog/catalog.ts";
import { DONE, type Outcome, refusal } from "../engine/outcome.ts";
import { logError } from "../log.ts";
import type { SaveResult, StoreSave } from "../stores/store.ts";
import { buildHistory, buildSave, type Entry, leasesOf } from "./build-save.ts";
import { planMerge } from "./history-merging.ts";
import type { Lease } from "./lease.ts";
import { Sender, type SenderOptions } from "./sender.ts";

export const CLOSING = "The store has lost saves of this room, so the room is closing.";

/** What nobody waits for is saved with the room's next patch, or after this long if none comes. */
const MAX_DELAY_MS = 1000;
/** So many transactions are saved at once, without waiting for a patch. */
const MAX_DELAYED = 1000;
/** A save is full once it has so many changes, so that building it never takes long. */
const MAX_CHANGES = 2000;

export interface SaverOptions extends SenderOptions {
  readonly catalog: Catalog;
  /** The name that the store gave this room. */
  readonly room: string;
  readonly maxBacklog: number;
  /** The kinds that history leaves out. */
  readonly unrecorded: ReadonlySet<string>;
  /** A save has written rows under these keys. */
  onSaved(keys: ReadonlySet<string>): void;
  /** These entries, oldest first, will never be saved. */
  onFailure(entries: readonly Entry[], lostKeys: readonly string[], message: string): void;
  /** Nothing more can be saved. Called once, after `onFailure`. */
  onFatal(reason: string): void;
}

interface Batch {
  readonly entries: Entry[];
  changes: number;
  /** It was full when the code that last added to it had run to its end. */
  closed?: boolean;
  readonly result: PromiseWithResolvers<Outcome<void>>;
  /** The shortest delay that was asked for, and its timer. At 0 it is due: it goes once no other save is in flight. */
  delayMs: number;
  timer?: NodeJS.Timeout;
}

/** Saves a room's transactions in order, one save at a time, so the store always has a prefix of its history. */
export class Saver {
  readonly #options: SaverOptions;
  readonly #sender: Sender;
  readonly #released = new WeakSet<Lease>();
  #sending: Batch | undefined;
  /** Oldest first. All but the last are full, and due. */
  #waiting: Batch[] = [];
  #backlog = 0;
  #saves = 0;
  #historyRows = 0;
  #fatal: SaveResult | undefined;

  constructor(options: SaverOptions) {
    this.#options = options;
    this.#sender = new Sender(options);
  }

  get canSave(): boolean {
    return !this.#fatal;
  }

  /** Transactions that are not known to be saved. */
  get backlog(): number {
    return this.#backlog;
  }

  /**
   * Transactions with no await between them share a save, however large, as one `saved` then answers for them all.
   * With `mayBeApart` this one need not.
   */
  add(entry: Omit<Entry, "at">, mayBeApart = entry.loading): void {
    let batch = this.#waiting.at(-1);
    if (!batch || batch.closed || (mayBeApart && batch.changes >= MAX_CHANGES)) {
      batch = { entries: [], changes: 0, result: Promise.withResolvers(), delayMs: Infinity };
      this.#waiting.push(batch);
    }
    const count = batch.entries.push({ ...entry, at: Date.now() });
    const hadRoom = batch.changes < MAX_CHANGES;
    batch.changes += entry.changes.length;
    if (hadRoom && batch.changes >= MAX_CHANGES) queueMicrotask(() => Object.assign(batch, { closed: true }));
    this.#backlog++;
    const isDue = batch.changes >= MAX_CHANGES || count >= Math.min(MAX_DELAYED, this.#options.maxBacklog / 2);
    this.#sendWithin(isDue ? 0 : MAX_DELAY_MS);
  }

  /**
   * Settles when all that was added so far is saved, or undone. It never settles while the result is unknown.
   * The save may be put off by `delayMs`, so that more transactions share it.
   */
  saved(delayMs = 0): Promise<Outcome<void>> {
    this.#sendWithin(delayMs);
    return (this.#waiting.at(-1) ?? this.#sending)?.result.promise ?? Promise.resolve(DONE);
  }

  /** Sends what is waiting now, or straight after the save in flight. */
  flush(): void {
    const batch = this.#waiting.at(-1);
    if (!batch) return;
    clearTimeout(batch.timer);
    batch.delayMs = 0;
    void this.#run();
  }

  /** Stops sending a save again. Its result stays unknown, so nothing is undone. */
  abandon(): void {
    this.#sender.stop();
  }

  #sendWithin(delayMs: number): void {
    const batch = this.#waiting.at(-1);
    if (!batch || batch.delayMs <= delayMs) return;
    clearTimeout(batch.timer);
    batch.delayMs = delayMs;
    if (delayMs > 0) batch.timer = setTimeout(() => this.flush(), delayMs);
    // Not at once, so that all the requests of one turn of the event loop share a save.
    else if (!this.#sending && this.#waiting.length === 1) setImmediate(() => void this.#run());
  }

  async #run(): Promise<void> {
    for (let batch = this.#waiting[0]; batch?.delayMs === 0 && !this.#sending; batch = this.#waiting[0]) {
      this.#sending = this.#waiting.shift();
      const result = await (this.#fatal ?? this.#save(batch.entries));
      if (result.status !== "saved") {
        this.#fail(batch, result);
        return;
      }
      this.#sending = undefined;
      this.#backlog -= batch.entries.length;
      batch.result.resolve(DONE);
      // A store in memory answers within the same turn of the event loop.
      if (batch.changes >= MAX_CHANGES) return void setImmediate(() => void this.#run());
    }
  }

  /** Later transactions may have built on the failed ones, so they fail too. */
  #fail(failed: Batch, result: Exclude<SaveResult, { status: "saved" }>): void {
    const batches = [failed, ...this.#waiting];
    clearTimeout(batches.at(-1)?.timer);
    [this.#sending, this.#waiting, this.#backlog] = [undefined, [], 0];
    const lost = result.status === "lost";
    const fatal = !lost && result.fatal;
    if (!lost && !fatal) logError(`The store rejected a save: ${result.reason}`);
    const cause = lost ? "Another room took an inventory that this one was saving" : "The store rejected a save";
    const message = fatal ? CLOSING : `${cause}, so unsaved changes were undone.`;
    const couldSave = this.canSave;
    if (fatal) this.#fatal = result;
    for (const { result } of batches) result.resolve(refusal("store_unavailable", message));
    const entries = batches.flatMap((batch) => batch.entries);
    this.#options.onFailure(entries, lost ? result.keys : [], message);
    if (fatal && couldSave) this.#options.onFatal(result.reason);
  }

  /**
   * Nobody can know a new key before this save lands, so one that it also releases needs no hold. But a save needs one
   * hold, by which to fence it off.
   */
  async #takeCreated(leases: ReturnType<typeof leasesOf>, entries: readonly Entry[]): Promise<typeof leases> {
    const kept = leases.filter(({ lease, release }) => lease.epoch > 0 || !release);
    const needed = kept.length > 0 || entries.every(({ written }) => written.size === 0) ? kept : leases.slice(0, 1);
    await Promise.all(needed.map(({ lease }) => lease.epoch === 0 && this.#sender.raise(lease)));
    return needed;
  }

  async #save(entries: readonly Entry[]): Promise<SaveResult> {
    const { catalog, store, room, holder, counters, unrecorded } = this.#options;
    let leases = leasesOf(entries, this.#released);
    if (leases.some(({ lease }) => lease.epoch === 0)) leases = await this.#takeCreated(leases, entries);
    if (!leases[0]) return { status: "saved" };
    let save: StoreSave;
    try {
      save = {
        room,
        number: this.#saves + 1,
        holder,
        holds: leases.map(({ lease: { key, epoch }, release }) => ({ key, epoch, release })),
        ...buildSave(catalog, entries),
        history: buildHistory(entries, this.#historyRows, unrecorded),
        merge: planMerge(catalog, store, entries, unrecorded),
      };
    } catch (error) {
      counters.saveEnded(false, 0);
      return { status: "rejected", reason: `Its rows could not be made: ${error}` };
    }
    this.#historyRows += save.history.length;
    const sentAt = performance.now();
    const result = await this.#sender.send(save, leases[0].lease);
    counters.saveEnded(result.status === "saved", performance.now() - sentAt);
    if (result.status !== "saved") return result;
    this.#saves++;
    for (const { lease, release } of leases) if (release) this.#released.add(lease);
    const keys = new Set<string>();
    for (const { written } of entries) for (const { key } of written.values()) keys.add(key);
    this.#options.onSaved(keys);
    return result;
  }
}
