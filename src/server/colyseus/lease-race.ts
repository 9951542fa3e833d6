// A room is listed only from the end of its `onCreate` to the start of its disposal, but holds the lease that it exists
// for longer. Meanwhile `joinOrCreate` creates further rooms for that lease. Each waits until the lease is free, or until
// its holder is listed, and then makes way for that.
import { setTimeout as sleep } from "node:timers/promises";
import { LocalDriver, matchMaker, type Room } from "@colyseus/core";
import type { Denial } from "../../saving/handover.ts";
import type { LeaseRequest } from "../../saving/lease-request.ts";

/** How long to wait for a holder that is opening or closing. */
const PATIENCE_MS = 60_000;
const FIRST_POLL_MS = 25;
const MAX_POLL_MS = 500;
/** With several processes, a room may be created this long after the search that found none: one gets 2 s to answer. */
const MATCHMAKING_LAG_MS = 3000;

/** One room's part in deciding which room has such a lease. Make it when the room's creation begins. */
export class LeaseRace {
  /** True if the lease's holder was listed too late for the join that created this room. */
  surplus = false;
  readonly #room: Room;
  readonly #createdAt = performance.now();
  #openedAt: number | undefined;
  #pollMs = FIRST_POLL_MS;

  /** For the request of the lease. */
  readonly hooks: Pick<LeaseRequest, "patienceMs" | "onAsked" | "onDenied"> = {
    patienceMs: PATIENCE_MS,
    onAsked: () => ({
      room: { id: this.#room.roomId, openForMs: performance.now() - (this.#openedAt ?? performance.now()) },
    }),
    onDenied: (denial) => this.#shouldAskAgain(denial),
  };

  constructor(room: Room) {
    this.#room = room;
  }

  /** Call it when the room's `onCreate` has ended. */
  opened(): void {
    this.#openedAt = performance.now();
  }

  async #shouldAskAgain({ room: holder }: Denial): Promise<boolean> {
    if (!holder) return false;
    const { driver } = matchMaker;
    const age = performance.now() - this.#createdAt + (driver instanceof LocalDriver ? 0 : MATCHMAKING_LAG_MS);
    const listing = await driver.findOne({ roomId: holder.id });
    if (listing) {
      const joinable = listing.name === this.#room.roomName && !listing.locked && !listing.private;
      this.surplus = joinable && holder.openForMs < age;
      return false;
    }
    await sleep(this.#pollMs);
    this.#pollMs = Math.min(2 * this.#pollMs, MAX_POLL_MS);
    return true;
  }
}
