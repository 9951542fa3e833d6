import { setTimeout as sleep } from "node:timers/promises";
import { logError } from "../log.ts";
import type { InventoryStore, SaveResult, StoreSave } from "../stores/store.ts";
import type { Lease } from "./lease.ts";
import type { SaveCounters } from "./options.ts";
import { withTimeout } from "./with-timeout.ts";

const FIRST_RETRY_MS = 25;
const LAST_RETRY_MS = 1000;
/** A round is at least this many failures, and half of `timeoutMs`, with the store answering probes in between. */
const TRIES_IN_ROUND = 3;
/** An epoch that no key reaches, and that fits a 32-bit column. */
const NO_EPOCH = 2 ** 31 - 1;

export interface SenderOptions {
  readonly store: InventoryStore;
  /** What this room gave to `take`. */
  readonly holder: string;
  readonly timeoutMs: number;
  readonly counters: SaveCounters;
}

/** What became of a round: an answer, or else the last error. `unanswered` counts the copies still under way. */
interface Round {
  readonly result?: SaveResult;
  readonly error?: unknown;
  readonly unanswered: number;
}

/** A save that cannot be written, and so only asks: the answer is `saved` if the store has its number, else `lost`. */
function probeFor({ room, number, at, holder }: StoreSave, key: string): StoreSave {
  const [inventories, items] = [
    { put: [], deleted: [] },
    { inserted: [], updated: [], deleted: [] },
  ];
  const holds = [{ key, epoch: NO_EPOCH, release: false }];
  return { room, number, at, holder, holds, inventories, items, claims: [], history: [] };
}

function isFinal(probed: SaveResult): boolean {
  return probed.status === "saved" || (probed.status === "rejected" && probed.fatal === true);
}

/**
 * Gets a certain result for a save. A throw or a silence says nothing of whether the save happened, and its number
 * makes sending it again safe. While the store is down, that goes on. A save that keeps failing on a store that is up,
 * as one past a size or time limit does, is fenced off so that no copy can still be written, and only then rejected.
 */
export class Sender {
  readonly #options: SenderOptions;
  #pauseMs = FIRST_RETRY_MS;
  #stopped = false;

  constructor(options: SenderOptions) {
    this.#options = options;
  }

  /** `lease` is any one of the save's. Its epoch may be raised. */
  async send(save: StoreSave, lease: Lease): Promise<SaveResult> {
    this.#pauseMs = FIRST_RETRY_MS;
    // A full disk can fail saves and pass probes. The first fence waits that out, so a second round follows it.
    for (let [sent, rounds] = [save, 1]; ; rounds++) {
      const { result, error, unanswered } = await this.#round(sent, lease.key);
      // After a rejection the number is used again, so an earlier copy must not land under it.
      if (result && (result.status !== "rejected" || result.fatal || unanswered === 0)) return result;
      await this.raise(lease);
      const probe = probeFor(sent, lease.key);
      const probed = await this.#untilAnswered(() => this.#options.store.save(probe));
      if (isFinal(probed)) return probed;
      if (result) return result;
      if (rounds === 2) return { status: "rejected", reason: `It failed every time, though the store is up. ${error}` };
      sent = {
        ...save,
        holds: save.holds.map((row) => (row.key === lease.key ? { ...row, epoch: lease.epoch } : row)),
      };
    }
  }

  /** Sends nothing again. A result that is unknown stays so: its `send` never settles. */
  stop(): void {
    this.#stopped = true;
  }

  async #round(save: StoreSave, key: string): Promise<Round> {
    const { store, timeoutMs } = this.#options;
    const earliestEnd = Date.now() + timeoutMs / 2;
    /** Also set by an answer that comes after its timeout. */
    let result: SaveResult | undefined;
    let unanswered = 0;
    const send = async (): Promise<void> => {
      unanswered++;
      try {
        result = await store.save(save);
      } finally {
        unanswered--;
      }
    };
    for (let tries = 1; !result; tries++) {
      try {
        await withTimeout(send(), timeoutMs);
      } catch (error) {
        await this.#pause(error);
        // One throw is usually a dead connection, which the next copy does not meet.
        if (result || (tries === 1 && unanswered === 0)) continue;
        // A probe waits behind a copy that is still running, where more copies would pile up.
        const probe = probeFor(save, key);
        const probed = await this.#untilAnswered(() => store.save(probe));
        if (isFinal(probed)) result = probed;
        if (!result && tries >= TRIES_IN_ROUND && Date.now() >= earliestEnd) return { error, unanswered };
      }
    }
    return { result, unanswered };
  }

  /** Takes one of the room's own keys, or takes it again, which fences off every copy of a save with the old epoch. */
  async raise(lease: Lease): Promise<void> {
    const { store, holder } = this.#options;
    const { key, epoch } = lease;
    const raised = await this.#untilAnswered(async () => {
      let row = await store.findHold(key);
      if (row.epoch === epoch && (row.holder === holder || epoch === 0)) {
        await store.take(key, epoch, holder);
        row = await store.findHold(key);
      }
      return row.holder === holder && row.epoch === epoch + 1;
    });
    if (raised) lease.epoch = epoch + 1;
  }

  /** The first answer to any try counts, however late, so a store that is slower than the timeout still works. */
  async #untilAnswered<T>(call: () => Promise<T>): Promise<T> {
    const first = Promise.withResolvers<T>();
    const ask = async (): Promise<T> => {
      first.resolve(await call());
      return first.promise;
    };
    for (;;) {
      try {
        return await withTimeout(Promise.race([first.promise, ask()]), this.#options.timeoutMs);
      } catch (error) {
        await this.#pause(error);
      }
    }
  }

  async #pause(error: unknown): Promise<void> {
    const ms = this.#pauseMs;
    this.#pauseMs = Math.min(ms * 2, LAST_RETRY_MS);
    this.#options.counters.saveRetried();
    if (ms === FIRST_RETRY_MS) logError("A save failed, and is being sent again until the store answers.", error);
    await sleep(ms, undefined, { ref: false });
    if (this.#stopped) await new Promise(() => {});
  }
}
