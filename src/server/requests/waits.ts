import type { Change } from "../../engine/changes.ts";
import { LOCKED } from "../../engine/locks.ts";
import { type Refusal, refusal, refuse, refuseIf } from "../../engine/outcome.ts";
import { isSecretChange } from "../../engine/secret-change.ts";
import type { SavingEngine } from "../../saving/saving-engine.ts";
import type { Reference } from "../../verbs/fields.ts";
import type { Session } from "../players/session.ts";
import type { Timers } from "../timers.ts";

export interface Waiting {
  readonly durationMs: number;
  readonly timeoutMs: number;
  decide(signal: AbortSignal): Promise<unknown> | undefined;
}

interface Wait {
  readonly items: ReadonlySet<string>;
  /** The items, and the bags around them. */
  readonly watched: ReadonlySet<string>;
}

/** The requests that are waiting, one for each player at most, and the locks that they hold. */
export class Waits {
  readonly #engine: SavingEngine;
  readonly #timers: Timers;
  readonly #waits = new Map<Session, Wait>();

  constructor(engine: SavingEngine, timers: Timers) {
    this.#engine = engine;
    this.#timers = timers;
    engine.observe((changes) => {
      for (const [session, wait] of this.#waits) {
        if (changes.some((change) => disturbs(change, wait) && !isSecretChange(engine.catalog, change)))
          session.abort("The item was changed.");
      }
    });
  }

  /**
   * Locks the items that a request names, and waits. One that it only reads is watched and not locked, as a visitor
   * must not keep it from its owner. Resolves with a function that unlocks them, and throws if the wait was aborted,
   * refused or failed. Run the transaction in the same turn as that, so that nothing can come between.
   */
  async begin(session: Session, references: readonly Reference[], waiting: Waiting): Promise<() => void> {
    const engine = this.#engine;
    const named = references.filter(({ type, id }) => type !== "parent" && engine.item(id));
    const used = named.filter((reference) => reference.type === "id" || reference.need !== "read");
    if (used.some(({ id }) => engine.isLocked(id))) refuseIf(LOCKED);
    if (this.#waits.has(session)) refuse("busy", "The player is in the middle of another action.");
    const locked = this.#withBags(used);
    const inventories = new Set(named.map(({ id }) => engine.inventoryOf(id)?.id));
    const [controller, over] = [new AbortController(), Promise.withResolvers<void>()];
    let aborted: Refusal | undefined;
    session.onAbort = (why) => {
      aborted ??= refusal("aborted", why);
      over.resolve();
    };
    session.onClose = (closed) => {
      if (inventories.has(closed)) session.abort("The player no longer has the item's inventory open.");
    };
    this.#waits.set(session, { items: new Set(named.map(({ id }) => id)), watched: this.#withBags(named) });
    engine.setLocked([...locked], true);

    let result: { decision: unknown } | { error: unknown } | undefined;
    let cancelTimer = (): void => {};
    const decide = async (): Promise<void> => {
      if (aborted) return;
      cancelTimer = this.#timers.after(waiting.timeoutMs, () => session.abort("The action took too long."));
      try {
        result = { decision: await waiting.decide(controller.signal) };
      } catch (error) {
        result = { error };
      }
      over.resolve();
    };
    if (waiting.durationMs > 0) cancelTimer = this.#timers.after(waiting.durationMs, decide);
    else void decide();
    await over.promise;

    return () => {
      cancelTimer();
      this.#waits.delete(session);
      session.onAbort = session.onClose = undefined;
      engine.setLocked([...locked], false);
      // Only now, as the game's listeners must not run in the middle of the commit that was the cause.
      if (aborted) controller.abort(aborted);
      refuseIf(aborted);
      if (result && "error" in result) throw result.error;
      if (result?.decision === false) refuse("vetoed", "The game refused the action.");
    };
  }

  #withBags(items: readonly Reference[]): Set<string> {
    const engine = this.#engine;
    const ids = new Set<string>();
    for (const { id } of items) {
      for (let item = engine.item(id); item; item = engine.item(item.place.parent)) ids.add(item.id);
    }
    return ids;
  }
}

function disturbs(change: Change, { items, watched }: Wait): boolean {
  if (change.type === "inventory") return false;
  return items.has(change.item.id) || (watched.has(change.item.id) && change.type !== "changed");
}
