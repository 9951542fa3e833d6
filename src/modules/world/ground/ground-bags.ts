import type { Change } from "../../../engine/changes.ts";
import { type Outcome, type Refusal, refusal } from "../../../engine/outcome.ts";
import type { Session } from "../../../server/players/session.ts";
import type { WorldParts } from "../world-parts.ts";
import { ownerKeyOf } from "../world-state.ts";

/** Bags that players open on the ground. Adding to one is like dropping it: the whole bag joins that owner's share. */
export class GroundBags {
  readonly #parts: WorldParts;
  /** The players who have opened a bag since they joined. */
  readonly #openers = new Set<Session>();

  constructor(parts: WorldParts) {
    this.#parts = parts;
    const { engine, shares, piles } = parts;
    const { commitHook } = engine;
    // Any verb or action can add to a bag, so the check is on the transaction.
    engine.commitHook = {
      guard: (changes) => commitHook?.guard(changes) ?? (engine.tree.byPlayer ? this.#checkShares(changes) : undefined),
      record: (changes, options) => {
        commitHook?.record(changes, options);
        const { asker } = options;
        if (asker) for (const site of shares.grownBy(changes)) piles.reassign(site, asker.key);
      },
    };
  }

  open(session: Session, id: string): Outcome<string> {
    const { engine, piles, despawns } = this.#parts;
    if (engine.containers(id).length === 0) return refusal("not_accepted", "That item has no containers.");
    const site = piles.isolate(id);
    if (!site.ok) return site;
    if (session.ended) return session.ended;
    session.open(site.value.inventory, { access: despawns.accessTo(site.value), bag: id });
    this.#openers.add(session);
    return { ok: true, value: id };
  }

  forget(session: Session): void {
    this.#openers.delete(session);
  }

  /** A guard is not told who asks, but it is one of those who have the bag open. */
  #checkShares(changes: readonly Change[]): Refusal | undefined {
    const { shares } = this.#parts;
    for (const { inventory } of shares.grownBy(changes)) {
      const openers = [...this.#openers].filter(({ opened }) => opened.has(inventory));
      const refusals = openers.map((session) => shares.checkOwner(ownerKeyOf(session), inventory));
      if (refusals[0] && !refusals.includes(undefined)) return refusals[0];
    }
    return undefined;
  }
}
