import { logError } from "../log.ts";
import type { GrantRow, InventoryStore } from "../stores/store.ts";
import type { SavingOptions } from "./options.ts";
import { pruneHistoryIfDue } from "./prune-history.ts";
import { withTimeout } from "./with-timeout.ts";

/** Keeps one query, and the work of writing it, small. */
const MAX_KEYS_IN_QUERY = 10_000;

export interface PollListener {
  /** The owners whose mail it wants. */
  keys(): Iterable<string>;
  /** For each of those, with the rows that were waiting a moment ago. */
  onPolled(key: string, rows: readonly GrantRow[]): void;
}

type PollOptions = Required<Pick<SavingOptions, "grantPollMs" | "timeoutMs" | "historyDays">>;

/** By store, and then by their options. */
const polls = new WeakMap<InventoryStore, Map<string, Poll>>();

/** Looks for mail whose ping was missed, and prunes history, for all the rooms of a process that share a store. */
class Poll {
  readonly listeners = new Set<PollListener>();
  readonly timer: NodeJS.Timeout;
  readonly #store: InventoryStore;
  readonly #options: PollOptions;
  #running = false;

  constructor(store: InventoryStore, options: PollOptions) {
    this.#store = store;
    this.#options = options;
    this.timer = setInterval(() => void this.#run(), options.grantPollMs).unref();
  }

  async #run(): Promise<void> {
    if (this.#running) return;
    this.#running = true;
    pruneHistoryIfDue(this.#store, this.#options.historyDays, () => this.listeners.size === 0).catch((error) =>
      logError("Old history could not be deleted.", error),
    );
    await this.#findGrants().catch((error) => {
      // After the last room, the game may have closed its store.
      if (this.listeners.size > 0) logError("Grants could not be read. They go on waiting.", error);
    });
    this.#running = false;
  }

  async #findGrants(): Promise<void> {
    const wanted = Array.from(this.listeners, (listener) => ({ listener, keys: [...listener.keys()] }));
    const all = [...new Set(wanted.flatMap(({ keys }) => keys))];
    const waiting = new Map<string, GrantRow[]>();
    for (let start = 0; start < all.length; start += MAX_KEYS_IN_QUERY) {
      const reading = this.#store.waitingGrants(all.slice(start, start + MAX_KEYS_IN_QUERY));
      const rows = await withTimeout(reading, this.#options.timeoutMs);
      for (const [key, own] of Map.groupBy(rows, (row) => row.key)) waiting.set(key, own);
    }
    for (const { listener, keys } of wanted) {
      if (this.listeners.has(listener)) for (const key of keys) listener.onPolled(key, waiting.get(key) ?? []);
    }
  }
}

/** Returns the function that leaves it. */
export function joinPoll(store: InventoryStore, options: PollOptions, listener: PollListener): () => void {
  const ofStore = polls.get(store) ?? new Map<string, Poll>();
  const name = `${options.grantPollMs} ${options.timeoutMs} ${options.historyDays}`;
  const poll = ofStore.get(name) ?? new Poll(store, options);
  polls.set(store, ofStore.set(name, poll));
  poll.listeners.add(listener);
  return () => {
    if (!poll.listeners.delete(listener) || poll.listeners.size > 0) return;
    clearInterval(poll.timer);
    ofStore.delete(name);
  };
}
