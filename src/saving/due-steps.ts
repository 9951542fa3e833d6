import { Schedule } from "../engine/time/schedule.ts";
import { logError } from "../log.ts";
import { inSlices, type Job, startSlice } from "../slices.ts";
import { isSharedKey } from "./keys.ts";
import { type Lease, leaseKeyOf } from "./lease.ts";
import type { Saver } from "./saver.ts";
import type { SavingEngine } from "./saving-engine.ts";

/** An inventory that is frozen, or whose changes the store does not take, is looked at again after this long. */
const PUT_OFF_MS = 250;
/** A transaction counts as this many steps of a slice. */
const SLICE_STEPS = 4;

export interface DueStepsParts {
  readonly engine: SavingEngine;
  readonly saver: Saver;
  readonly maxBacklog: number;
  leaseOf(key: string): Lease | undefined;
  /** Asks for this room's turn at a shared inventory. */
  takeTurn(key: string): unknown;
  inBackground<T>(work: () => T): T;
}

/** Runs what items are due for, in the inventories that this room or script may write, at the pace of the store. */
export class DueSteps {
  readonly #parts: DueStepsParts;
  readonly #schedule: Schedule;
  /** How long a copy waits for its holder to run a step. It differs between rooms, so that one takes the turn for all. */
  readonly #graceMs = PUT_OFF_MS * (1 + 2 * Math.random());

  constructor(parts: DueStepsParts) {
    const { engine, inBackground } = parts;
    this.#parts = parts;
    this.#schedule = new Schedule(
      engine.tree,
      (steps) => inBackground(() => engine.transact(steps)),
      ({ message, cause }) => logError(message, cause),
    );
    engine.observe((changes, cause) => this.#schedule.follow(changes, cause === "commit"));
  }

  get isIdle(): boolean {
    return this.#schedule.isEmpty;
  }

  /** Before each patch. Works for one slice at most. */
  tick(): void {
    if (this.isIdle) return;
    const [schedule, { now }] = [this.#schedule, this.#parts.engine.tree];
    let isOver: ((steps: number) => boolean) | undefined;
    for (let next = schedule.next; next && next.runAt <= now && !this.#isCrowded; next = schedule.next) {
      const { inventory } = next;
      isOver ??= startSlice();
      if (!this.#runFirst(inventory)) this.#putOff(inventory, now);
      if (isOver(SLICE_STEPS)) return;
    }
  }

  /** Runs all that is due in the inventories that are, or hold, some ids. Undefined if nothing is. */
  catchUp(ids: readonly string[]): Promise<void> | undefined {
    const { engine } = this.#parts;
    const inventories = ids.flatMap((id) => engine.inventoryOf(id)?.id ?? []);
    return this.#catchUp(
      inventories.filter((id) => this.#mayWrite(id)),
      (id) => this.#runFirst(id),
    );
  }

  /** For a lease that has just been loaded. To all but its own steps it stays frozen until it has caught up. */
  afterLoad(lease: Lease): Promise<void> | undefined {
    if (this.isIdle || lease.status !== "held") return undefined;
    const change = (from: Lease["status"], to: Lease["status"]): boolean => {
      const was = lease.status === from;
      if (was) lease.status = to;
      return was;
    };
    // A shared inventory that was in memory already is not among the lease's `inventories`.
    const behind = this.#behind([...lease.inventories, lease.main ?? ""], this.#parts.engine.tree.now);
    if (behind.length === 0) return undefined;
    change("held", "taking");
    const runFirst = (id: string): boolean => {
      const ran = change("taking", "held") && this.#runFirst(id);
      change("held", "taking");
      return ran;
    };
    return Promise.resolve(this.#catchUp(behind, runFirst)).then(() => void change("taking", "held"));
  }

  /** Half of the backlog is left for players' requests. */
  get #isCrowded(): boolean {
    return this.#parts.saver.backlog >= this.#parts.maxBacklog / 2;
  }

  #behind(inventories: readonly string[], now: number): string[] {
    return inventories.filter((id) => this.#schedule.nextIn(id) <= now);
  }

  #catchUp(inventories: readonly string[], runFirst: (id: string) => boolean): Promise<void> | undefined {
    const { engine, saver } = this.#parts;
    const { now } = engine.tree;
    const behind = this.#behind(inventories, now);
    const run = async (): Promise<void> => {
      while (!(await inSlices(this.#run(behind, now, runFirst)))) if (!(await saver.saved()).ok) return;
    };
    return behind.length > 0 ? run() : undefined;
  }

  /** Returns false if it must wait for the store. */
  *#run(inventories: readonly string[], now: number, runFirst: (id: string) => boolean): Job<boolean> {
    for (const id of inventories) {
      this.#schedule.putOff(id, -Infinity);
      while (this.#schedule.nextIn(id) <= now) {
        if (this.#isCrowded) return false;
        if (!runFirst(id)) break;
        yield SLICE_STEPS;
      }
    }
    return true;
  }

  #keyOf(inventory: string): string | undefined {
    return leaseKeyOf(this.#parts.engine.inventoryOf(inventory));
  }

  #mayWrite(inventory: string): boolean {
    const key = this.#keyOf(inventory);
    return key === undefined || this.#parts.leaseOf(key)?.status === "held";
  }

  /** Returns false if the inventory cannot be changed now. */
  #runFirst(inventory: string): boolean {
    return this.#mayWrite(inventory) && this.#schedule.runFirst(inventory) !== "later";
  }

  #putOff(inventory: string, now: number): void {
    const key = this.#keyOf(inventory);
    const isCopy = isSharedKey(key) && !this.#parts.leaseOf(key);
    if (isCopy && now - this.#schedule.nextIn(inventory) >= this.#graceMs) this.#parts.takeTurn(key);
    this.#schedule.putOff(inventory, now + (isCopy ? this.#graceMs : PUT_OFF_MS));
  }
}
