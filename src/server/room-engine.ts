import type { Client } from "@colyseus/core";
import type { Change, Records } from "../engine/changes.ts";
import { type ChangeEvents, type Emitter, queueChanges } from "../engine/events.ts";
import type { Outcome, Refusal } from "../engine/outcome.ts";
import type { Item } from "../engine/records.ts";
import { runTransaction, type Transaction, type TransactionOptions } from "../engine/transaction.ts";
import type { Tree } from "../engine/tree.ts";
import { VerbRunner } from "../engine/verb-runner.ts";
import type { StoreSave } from "../stores/store.ts";
import { logError } from "./log.ts";
import type { PossessionEvents } from "./players/possessions.ts";
import type { Hold } from "./saving/hold.ts";
import type { OverflowEvent } from "./world/chests.ts";

export interface InventoryEvents extends ChangeEvents, PossessionEvents {
  /** A player has used a consumable, and its cost is saved. `item` is as it was before. */
  used: { readonly client: Client; readonly item: Item };
  /** A roll gave more than there was room for. */
  overflow: OverflowEvent;
  /** Transactions were taken back because they could not be saved. Their reversal has been emitted as changes. */
  undone: { readonly changes: readonly Change[]; readonly message: string };
}

export interface CommitOptions {
  readonly reason?: string;
  /** The hold of the player who asked: the transaction stands only if the room still has it, and obeys locks. */
  readonly asker?: Hold;
  /** Grants that the transaction pays out. */
  readonly claims?: StoreSave["claims"];
}

/** A game may give its verbs any reason, so the reasons of changes cannot tell their cause. */
type Cause = "commit" | "load" | "unload" | "undo";
type Observer = (changes: readonly Change[], cause: Cause) => void;

/** Whoever answers for saving sees each transaction first. */
export interface Keeper {
  guard(changes: readonly Change[]): Refusal | undefined;
  record(changes: readonly Change[], options: CommitOptions): void;
}

/** A room's engine. Committed changes go from here to saving, then to observers, then to the game's listeners. */
export class RoomEngine extends VerbRunner {
  readonly tree: Tree;
  readonly events: Emitter<InventoryEvents>;
  keeper: Keeper | undefined;
  onLock: (itemId: string) => void = () => {};
  readonly #observers: Observer[] = [];

  constructor(tree: Tree, events: Emitter<InventoryEvents>) {
    super(() => tree);
    this.tree = tree;
    this.events = events;
  }

  /** Observers hear at once of all that changes in memory: commits, and also loading, unloading and undoing. */
  observe(observer: Observer): void {
    this.#observers.push(observer);
  }

  transact<T>(steps: (tx: Transaction) => T, options: CommitOptions = {}): Outcome<T> {
    const { outcome, changes } = runTransaction(this.tree, steps, this.#optionsFor(options));
    if (changes.length === 0) return outcome;
    this.keeper?.record(changes, options);
    this.#notify(changes, "commit");
    queueChanges(this.events, changes);
    this.events.deliver();
    return outcome;
  }

  can<T>(steps: (tx: Transaction) => T, options: CommitOptions = {}): Outcome<T> {
    return runTransaction(this.tree, steps, { ...this.#optionsFor(options), dryRun: true }).outcome;
  }

  setLocked(itemIds: readonly string[], locked: boolean): void {
    for (const id of itemIds) {
      this.tree.locks[locked ? "add" : "delete"](id);
      this.onLock(id);
    }
  }

  /** Brings memory in line with the store. It is not saved, and the game's listeners do not hear of it. */
  overwrite(records: Records, cause: Exclude<Cause, "commit">): readonly Change[] {
    const changes = this.tree.replace(records, cause);
    this.#notify(changes, cause);
    return changes;
  }

  /** The changes stand, so one observer's fault must not keep the others from hearing of them. */
  #notify(changes: readonly Change[], cause: Cause): void {
    for (const observer of this.#observers) {
      try {
        observer(changes, cause);
      } catch (error) {
        logError("A change could not be followed.", error);
      }
    }
  }

  #optionsFor({ reason, asker }: CommitOptions): TransactionOptions {
    return { reason, byPlayer: asker !== undefined, guard: (changes) => this.keeper?.guard(changes) };
  }
}
