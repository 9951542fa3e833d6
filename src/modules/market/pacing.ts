import { type Outcome, refusal } from "../../engine/outcome.ts";
import type { Player } from "../../verbs/player.ts";

const MAX_WAITING = 64;
const BURST_SECONDS = 4;

/** Runs each player's changes one at a time and in order, so that each finds the last one in the store. */
export class Queues {
  readonly #queues = new WeakMap<Player, { last: Promise<unknown>; length: number }>();

  async add<T>(player: Player, work: () => Promise<Outcome<T>>): Promise<Outcome<T>> {
    const queue = this.#queues.get(player) ?? { last: Promise.resolve(), length: 0 };
    if (queue.length === MAX_WAITING) return refusal("busy", "Too many of the player's requests wait for the market.");
    this.#queues.set(player, queue);
    const run = () => player.ended ?? work();
    const outcome = queue.last.then(run, run);
    [queue.last, queue.length] = [outcome, queue.length + 1];
    return outcome.finally(() => queue.length--);
  }

  /** Settles when a player's changes so far have ended. */
  async drained(player: Player): Promise<void> {
    await this.#queues.get(player)?.last.catch(() => {});
  }
}

/** Returns a function that says whether a player may search now, and counts it if so. */
export function rateLimit(perSecond: number): (player: Player) => boolean {
  const intervalMs = 1000 / perSecond;
  /** When each player's searches so far are paid off. */
  const paidAt = new WeakMap<Player, number>();
  return (player) => {
    const now = performance.now();
    const from = Math.max(now, paidAt.get(player) ?? now);
    if (from - now > Math.max(0, BURST_SECONDS * 1000 - intervalMs)) return false;
    paidAt.set(player, from + intervalMs);
    return true;
  };
}
