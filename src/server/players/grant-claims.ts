import { MAIN } from "../../catalog/built-in-templates.ts";
import type { Transaction } from "../../engine/transaction.ts";
import { logError } from "../../log.ts";
import type { UnavailableItem } from "../../protocol/records.ts";
import { grantSubject } from "../../saving/backoff.ts";
import type { GrantData } from "../../saving/grant-format.ts";
import { parseVersioned } from "../../saving/rows.ts";
import type { Saving } from "../../saving/saving.ts";
import type { SavingEngine } from "../../saving/saving-engine.ts";
import { type Upgraded, upgrade } from "../../saving/upgrade.ts";
import { withTimeout } from "../../saving/with-timeout.ts";
import type { GrantRow } from "../../stores/store.ts";
import { mostThatFits } from "../most-that-fits.ts";
import type { CheckedPlayerOptions } from "./options.ts";
import type { Session } from "./session.ts";

/** Turns players' waiting grants into items. Each is claimed in the save that makes its items. */
export class GrantClaims {
  /** A game's rules may need what its `onJoin` sets up. Without any, `onJoin` finds the granted items. */
  readonly waitsForJoin: boolean;
  readonly #engine: SavingEngine;
  readonly #saving: Saving;
  readonly #options: CheckedPlayerOptions;
  /** Until a claim is saved the store still lists its grant, so a player has one round at a time. True: go again. */
  readonly #busy = new Map<Session, boolean>();

  constructor(engine: SavingEngine, saving: Saving, options: CheckedPlayerOptions, hasRules: boolean) {
    this.waitsForJoin = hasRules;
    this.#engine = engine;
    this.#saving = saving;
    this.#options = options;
  }

  /** Resolves when the items are made, which is before they are saved. Never rejects: a later round tries again. */
  async claim(sessions: readonly Session[]): Promise<void> {
    const idle = new Map<string, Session>();
    for (const session of sessions) {
      if (!session.lease?.saved || session.ended || (this.waitsForJoin && !session.joined)) continue;
      if (!this.#busy.has(session)) idle.set(session.lease.key, session);
      this.#busy.set(session, this.#busy.has(session));
    }
    if (idle.size === 0) return;
    try {
      const { store, saving } = this.#options;
      const waiting = new Map<string, GrantRow[]>([...idle.keys()].map((key) => [key, []]));
      for (const grant of await withTimeout(store.waitingGrants([...idle.keys()]), saving.timeoutMs)) {
        waiting.get(grant.key)?.push(grant);
      }
      for (const [key, session] of idle) {
        // Its inventory may be back in this room under a newer session, which has a round of its own.
        if (session.ended) continue;
        const unpaid = (waiting.get(key) ?? []).flatMap((grant) => {
          if (this.#saving.backoff.isPaused(grantSubject(grant))) return [];
          try {
            return this.#pay(session, grant);
          } catch (error) {
            logError(`The grant "${grant.id}" of "${key}" could not be paid. It goes on waiting.`, error);
            return [];
          }
        });
        session.setUnavailable("grants", unpaid);
      }
    } catch (error) {
      logError("Grants could not be claimed. They go on waiting.", error);
    }
    void this.#saving.saved().then(() => {
      const again = [...idle.values()].filter((session) => this.#busy.get(session));
      for (const session of idle.values()) this.#busy.delete(session);
      return this.claim(again);
    });
  }

  /** Returns the grant's items if they cannot be made now. */
  #pay(session: Session, { key, id, data }: GrantRow): UnavailableItem[] {
    const { reason, items } = parseVersioned<GrantData>(data);
    const upgraded = items.flatMap((item) => upgrade(this.#engine.catalog, item) ?? []);
    const payInto = (parent: string, players: Session[]): boolean => {
      const steps = (tx: Transaction): void => {
        for (const item of upgraded) deliver(tx, parent, session.inbox, item);
      };
      return this.#engine.transact(steps, { reason, players, claims: [{ key, id }] }).ok;
    };
    // What the game's rules keep out of the inventory is the player's all the same.
    const paid =
      upgraded.length === items.length && (payInto(session.inventory, [session]) || payInto(session.inbox, []));
    return paid ? [] : items.map(({ kind, quantity }, index) => ({ id: `${id}:${index}`, kind, quantity }));
  }
}

/** What does not fit goes to the inbox. */
function deliver(
  tx: Transaction,
  parent: string,
  inbox: string,
  { definition: { kind }, quantity, state }: Upgraded,
): void {
  const own = { parent };
  const units = mostThatFits(quantity, (tried) => tx.can((on) => on.add(kind, own, { quantity: tried, state })).ok);
  if (units > 0) tx.add(kind, own, { quantity: units, state });
  if (units < quantity) tx.add(kind, { parent: inbox, container: MAIN }, { quantity: quantity - units, state });
}
