import { ErrorCode, ServerError } from "@colyseus/core";
import type { SavingEngine } from "../../saving/saving-engine.ts";
import type { InventoryStore } from "../../stores/store.ts";
import { isPresent } from "../colyseus/client-state.ts";
import type { Budget } from "../limits/budget.ts";
import { itemsOf, settleJoin, startJoin } from "./join-cost.ts";
import type { CheckedPlayerOptions } from "./options.ts";
import type { Session } from "./session.ts";

/** Joins of one owner that may be waiting or loading. Until one has loaded, its cost is not known. */
const MAX_JOINING = 16;
/** Each join adds at most one account and looks at this many, so few that are done with remain. */
const SWEPT_PER_JOIN = 4;

interface Account {
  readonly budget: Budget;
  /** Weak, as an account may outlive the room. */
  sessions: WeakRef<Session>[];
}

type Accounts = Map<string, Account>;

/** An owner id means one player within one store. Only rooms hold the accounts, which go with the last of them. */
const accountsByStore = new WeakMap<InventoryStore, WeakRef<Accounts>>();

function liveSessions(account: Account): Session[] {
  account.sessions = account.sessions.filter((each) => each.deref() && !each.deref()?.ended);
  return account.sessions.flatMap((each) => each.deref() ?? []);
}

/** Gives all of an owner's sessions one budget, over joins and across the rooms of this process. */
export class Budgets {
  readonly #perSecond: number;
  readonly #engine: SavingEngine;
  readonly #accounts: Accounts;

  constructor({ store, limits }: CheckedPlayerOptions, engine: SavingEngine) {
    this.#perSecond = limits.requestsPerSecond;
    this.#engine = engine;
    this.#accounts = accountsByStore.get(store)?.deref() ?? new Map();
    accountsByStore.set(store, new WeakRef(this.#accounts));
    // With no player in any room there is nobody to protect. So each of a game's tests starts afresh.
    if (!this.#anyoneIsPlaying()) this.#accounts.clear();
  }

  /** Called once the owner is known, before anything is taken or loaded. Waits for their turn. Throws to refuse the join. */
  async admitJoin(session: Session): Promise<void> {
    const account = this.#accountOf(session);
    if (liveSessions(account).filter(({ lease }) => !lease).length >= MAX_JOINING) {
      throw new ServerError(
        ErrorCode.APPLICATION_ERROR,
        "Inventory: This player is joining too often. Try again soon.",
      );
    }
    account.sessions.push(new WeakRef(session));
    session.budget = account.budget;
    if (!(await startJoin(session, () => !session.ended && isPresent(session.client)))) {
      throw new ServerError(ErrorCode.APPLICATION_ERROR, "Inventory: The player has left the room.");
    }
  }

  /** Called when the player's inventories have been loaded. */
  chargeJoin(session: Session): void {
    settleJoin(session, itemsOf(this.#engine.tree, session));
  }

  #accountOf({ owner, budget }: Session): Account {
    const fresh = { budget, sessions: [] };
    if (this.#perSecond === Infinity || (typeof owner !== "string" && typeof owner !== "number")) return fresh;
    this.#sweep();
    const key = `${this.#perSecond} ${owner}`;
    const account = this.#accounts.get(key) ?? fresh;
    this.#accounts.set(key, account);
    return account;
  }

  #anyoneIsPlaying(): boolean {
    for (const account of this.#accounts.values()) if (liveSessions(account).length > 0) return true;
    return false;
  }

  /** Forgets the accounts at the front that a new one would equal, and sends the others to the back. */
  #sweep(): void {
    let left = SWEPT_PER_JOIN;
    for (const [key, account] of this.#accounts) {
      if (left-- === 0) return;
      this.#accounts.delete(key);
      if (liveSessions(account).length > 0 || !account.budget.isUnspent) this.#accounts.set(key, account);
    }
  }
}
