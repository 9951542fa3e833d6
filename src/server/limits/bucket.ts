import { setTimeout as sleep } from "node:timers/promises";

/** How many seconds' worth of work may come at once. */
const BURST_SECONDS = 5;
/** This many jobs may come at once however large they are, so that a player who reloads a few times does not wait. */
const BURST_JOBS = 6;
/** How soon a wait notices that nobody wants its end. */
const POLL_MS = 250;

/** A leaky bucket: work fills it, and it drains at a fixed rate. Costs are in plain requests. */
export class Bucket {
  readonly #perMs: number;
  readonly #capacity: number;
  #level = 0;
  #drainedAt = performance.now();
  /** The largest cost since it was last empty. */
  #largest = 0;

  constructor(perSecond: number) {
    this.#perMs = perSecond / 1000;
    this.#capacity = Math.max(1, perSecond * BURST_SECONDS);
  }

  get isEmpty(): boolean {
    return this.#drain() === 0;
  }

  /** No room is left for one plain request. */
  get isFull(): boolean {
    // It can only have drained since, so the clock is seldom needed.
    return this.#level + 1 > this.#capacity && this.#drain() + 1 > this.#capacity;
  }

  /** It may overflow, and then takes longer to drain. A negative cost is a refund. */
  add(cost: number): void {
    if (this.#perMs === Infinity) return;
    this.#level = Math.max(0, this.#drain() + cost);
    this.#largest = Math.max(this.#largest, cost);
  }

  /** Adds a cost, and waits until it fits. If the work stops being wanted, refunds it and resolves with false. */
  async pace(cost: number, isWanted: () => boolean): Promise<boolean> {
    this.add(cost);
    const excess = this.#level - Math.max(this.#capacity, BURST_JOBS * this.#largest);
    const due = this.#drainedAt + excess / this.#perMs;
    while (isWanted()) {
      const left = excess > 0 ? due - performance.now() : 0;
      if (left <= 0) return true;
      await sleep(Math.min(left, POLL_MS), undefined, { ref: false });
    }
    this.add(-cost);
    return false;
  }

  #drain(): number {
    const now = performance.now();
    // A test's fake clock can step back.
    if (this.#level > 0) this.#level = Math.max(0, this.#level - Math.max(0, now - this.#drainedAt) * this.#perMs);
    if (this.#level === 0) this.#largest = 0;
    this.#drainedAt = now;
    return this.#level;
  }
}
