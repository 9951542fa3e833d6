import type { Outcome } from "../../engine/outcome.ts";
import { RecentRefusals } from "./recent-refusals.ts";
import { emptyTally, type Tally } from "./tally.ts";
import type { Totals } from "./totals.ts";

/** Counts what happens in one room, for the room and for the game's totals. */
export class Counters {
  readonly tally = emptyTally();
  readonly recent = new RecentRefusals();
  readonly #shared: Tally | undefined;
  readonly #tallies: readonly Tally[];

  constructor(totals: Totals | undefined) {
    this.#shared = totals?.tally;
    this.#tallies = totals ? [this.tally, totals.tally] : [this.tally];
  }

  /** Call it once for each request. Returns the outcome. */
  answered<Result extends Outcome<unknown>>(sessionId: string, request: unknown, outcome: Result): Result {
    this.tally.requests++;
    if (this.#shared) this.#shared.requests++;
    if (outcome.ok) return outcome;
    // A game in plain JavaScript can refuse with a code of its own.
    for (const { refusals } of this.#tallies) refusals[outcome.code] = (refusals[outcome.code] ?? 0) + 1;
    this.recent.add(sessionId, request, outcome);
    return outcome;
  }

  saveEnded(saved: boolean, ms: number): void {
    for (const tally of this.#tallies) {
      tally[saved ? "saves" : "failedSaves"]++;
      tally.saveMs += ms;
      tally.longestSaveMs = Math.max(tally.longestSaveMs, ms);
    }
  }

  saveRetried(): void {
    for (const tally of this.#tallies) tally.saveRetries++;
  }
}
