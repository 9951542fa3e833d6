import { setTimeout as sleep } from "node:timers/promises";
import type { Change } from "../../engine/changes.ts";
import { type Refusal, refusal } from "../../engine/outcome.ts";
import { isSecretChange } from "../../engine/secret-change.ts";
import type { Session } from "../players/session.ts";
import type { RoomEngine } from "../room-engine.ts";
import { type Signal, signal } from "../saving/waiting.ts";

export interface Waiting {
  readonly durationMs: number;
  readonly timeoutMs: number;
  decide(signal: AbortSignal): Promise<unknown> | undefined;
}

interface Wait {
  /** The item, and then the bags around it. */
  readonly locked: readonly string[];
  readonly aborted: Signal<void>;
  refusal?: Refusal;
}

/** The actions that are waiting, one for each player at most, and the locks that they hold. */
export class Waits {
  readonly #engine: RoomEngine;
  readonly #waits = new Map<Session, Wait>();

  constructor(engine: RoomEngine) {
    this.#engine = engine;
    // Players cannot touch a locked item, so a change to one is the server's doing.
    engine.observe((changes) => {
      for (const [session, { locked }] of this.#waits) {
        if (changes.some((change) => disturbs(change, locked) && !isSecretChange(engine.catalog, change)))
          this.abort(session, "The item was changed.");
      }
    });
  }

  /** Does nothing if the player is not waiting. */
  abort(session: Session, why: string): void {
    const wait = this.#waits.get(session);
    if (wait) wait.refusal ??= refusal("aborted", why);
    wait?.aborted.resolve();
  }

  /**
   * Locks an item, waits, and unlocks it. Unless that ends in a refusal it calls `then` in the same turn, so nothing
   * can come between the lock and what it was for. A throw from `decide` is rethrown.
   */
  async run<T>(session: Session, itemId: string, waiting: Waiting, then: () => T): Promise<T | Refusal> {
    if (this.#waits.has(session)) return refusal("busy", "The player is in the middle of another action.");
    const engine = this.#engine;
    const locked: string[] = [];
    for (let item = engine.item(itemId); item; item = engine.item(item.place.parent)) locked.push(item.id);
    const abort = new AbortController();
    const wait: Wait = { locked, aborted: signal() };
    const inventory = engine.inventoryOf(itemId)?.id;
    this.#waits.set(session, wait);
    session.onClose = (closed) => {
      if (closed === inventory) this.abort(session, "The player no longer has the item's inventory open.");
    };
    engine.setLocked(locked, true);
    let timer: NodeJS.Timeout | undefined;
    const decide = async (): Promise<unknown> => {
      if (waiting.durationMs > 0) await sleep(waiting.durationMs, undefined, { signal: abort.signal });
      timer = setTimeout(() => this.abort(session, "The action took too long."), waiting.timeoutMs);
      return waiting.decide(abort.signal);
    };
    let decision: unknown;
    try {
      decision = await Promise.race([wait.aborted.promise, decide()]);
    } catch (error) {
      if (!wait.refusal) throw error;
    } finally {
      clearTimeout(timer);
      this.#waits.delete(session);
      session.onClose = undefined;
      engine.setLocked(locked, false);
    }
    if (wait.refusal) {
      // Only now, as the game's listeners must not run in the middle of the commit that was the cause.
      abort.abort(wait.refusal);
      return wait.refusal;
    }
    return decision === false ? refusal("vetoed", "The game refused the action.") : then();
  }
}

function disturbs(change: Change, locked: readonly string[]): boolean {
  if (change.type === "inventory") return false;
  const index = locked.indexOf(change.item.id);
  return index === 0 || (index > 0 && change.type !== "changed");
}
