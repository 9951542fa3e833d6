import type { Change } from "../engine/changes.ts";
import type { Inventory } from "../engine/records.ts";
import { SortedList } from "../engine/sorted-list.ts";
import { logError } from "../log.ts";
import type { SavingEngine } from "../saving/saving-engine.ts";
import { MAX_TIMEOUT_MS } from "../saving/with-timeout.ts";
import { startSlice } from "../slices.ts";
import { syncAnswer } from "./sync-answer.ts";

/**
 * For each kind of saved timer. Those that came due while their inventories were unloaded are spread over patches,
 * each of which gives them one slice at most.
 */
const MAX_PER_TICK = 200;
/** A callback that changes more, such as a restock, counts as several steps of the slice. */
const CHANGES_IN_STEP = 4;
/** A saved timer that stays due is tried at the next patch, and then after pauses that double between these. */
const [FIRST_RETRY_MS, MAX_RETRY_MS] = [100, 10_000];

/** `"wait"` has it called again before the next patch. */
export type DueCallback = (inventoryId: string, now: number) => unknown;

interface Deadline {
  /** When to call back. After a failure it is later than the stored time. */
  readonly at: number;
  readonly stored: number;
  readonly inventory: string;
  readonly failures: number;
}

/** A room's timers. None fires after the room's end, and a callback that throws is logged. */
export class Timers {
  readonly #engine: SavingEngine;
  readonly #running = new Set<NodeJS.Timeout>();
  readonly #saved: SavedTimers[] = [];
  #stopped = false;

  constructor(engine: SavingEngine) {
    this.#engine = engine;
  }

  /** Calls back once, unless the function that this returns is called first. It is not saved. */
  after(ms: number, callback: () => unknown): () => void {
    if (typeof ms !== "number" || Number.isNaN(ms)) throw new TypeError(`A timer needs milliseconds, and not ${ms}.`);
    if (this.#stopped) return () => {};
    let timer: NodeJS.Timeout;
    const wait = (left: number): void => {
      const fire = async (): Promise<void> => {
        this.#running.delete(timer);
        try {
          await (left > MAX_TIMEOUT_MS ? wait(left - MAX_TIMEOUT_MS) : callback());
        } catch (error) {
          logError("A timer's callback threw.", error);
        }
      };
      timer = setTimeout(fire, Math.min(left, MAX_TIMEOUT_MS)).unref();
      this.#running.add(timer);
    };
    wait(ms);
    return () => {
      clearTimeout(timer);
      this.#running.delete(timer);
    };
  }

  /** Calls back for each inventory whose time has come, until its time is changed or deleted. */
  at(timeOf: (inventory: Inventory) => unknown, callback: DueCallback): void {
    const timers = new SavedTimers(timeOf, callback);
    for (const [id, { record }] of this.#engine.tree.inventories) timers.set(id, record);
    this.#engine.observe((changes) => timers.follow(changes));
    this.#saved.push(timers);
  }

  /** Before each patch. */
  tick(now: number): void {
    if (!this.#stopped) for (const timers of this.#saved) timers.fire(now);
  }

  stop(): void {
    this.#stopped = true;
    for (const timer of this.#running) clearTimeout(timer);
    this.#running.clear();
  }
}

/** An index of the inventories that have one kind of time in their state, soonest first. */
class SavedTimers {
  readonly #timeOf: (inventory: Inventory) => unknown;
  readonly #callback: DueCallback;
  readonly #queue = new SortedList<Deadline>(
    (a, b) => a.at - b.at || Number(a.inventory > b.inventory) - Number(a.inventory < b.inventory),
  );
  readonly #byInventory = new Map<string, Deadline>();
  #logged = false;
  /** The changes that it has heard of since the last callback began. */
  #changes = 0;

  constructor(timeOf: (inventory: Inventory) => unknown, callback: DueCallback) {
    this.#timeOf = timeOf;
    this.#callback = callback;
  }

  follow(changes: readonly Change[]): void {
    this.#changes += changes.length;
    for (const change of changes) if (change.type === "inventory") this.set(change.inventory, change.after);
  }

  set(inventory: string, record: Inventory | undefined): void {
    const at = record && this.#timeOf(record);
    const known = this.#byInventory.get(inventory);
    if (known?.at === at && known?.stored === at) return;
    this.#schedule(inventory, typeof at === "number" ? { at, stored: at, inventory, failures: 0 } : undefined);
  }

  fire(now: number): void {
    if (this.#queue.isEmpty) return;
    let tried: Set<string> | undefined;
    const isOver = startSlice();
    for (const { at, stored, inventory, failures } of this.#queue) {
      if (at > now || tried?.size === MAX_PER_TICK) break;
      if (tried?.has(inventory)) continue;
      this.#changes = 0;
      let pauseMs = failures === 0 ? 0 : Math.min(FIRST_RETRY_MS * 2 ** (failures - 1), MAX_RETRY_MS);
      try {
        if (syncAnswer("timers.at", this.#callback(inventory, now)) === "wait") continue;
      } catch (error) {
        if (!this.#logged) logError("A saved timer's callback threw. This is logged once.", error);
        this.#logged = true;
        pauseMs = MAX_RETRY_MS;
      }
      tried = (tried ?? new Set<string>()).add(inventory);
      // One that is still due goes behind the others.
      const next = this.#byInventory.get(inventory);
      if (next && next.at <= now) {
        const failed = next.stored === stored;
        this.#schedule(inventory, { ...next, at: failed ? now + pauseMs : now, failures: failed ? failures + 1 : 0 });
      }
      if (isOver(Math.max(1, this.#changes / CHANGES_IN_STEP))) break;
    }
  }

  #schedule(inventory: string, deadline: Deadline | undefined): void {
    const known = this.#byInventory.get(inventory);
    if (known) this.#queue.delete(known);
    this.#byInventory.delete(inventory);
    if (!deadline) return;
    this.#queue.add(deadline);
    this.#byInventory.set(inventory, deadline);
  }
}
