import type { Change, Records } from "../engine/changes.ts";
import { type ChangeEvents, type Emitter, queueChanges } from "../engine/events.ts";
import type { Outcome, Refusal } from "../engine/outcome.ts";
import type { TransactionSteps } from "../engine/transaction.ts";
import { runTransaction, type Transaction } from "../engine/transaction.ts";
import type { Tree } from "../engine/tree.ts";
import { VerbRunner } from "../engine/verb-runner.ts";
import { logError } from "../log.ts";
import type { StoreSave } from "../stores/store.ts";
import type { Player } from "../verbs/player.ts";
import type { Lease } from "./lease.ts";

export interface EngineEvents extends ChangeEvents {
  /** Transactions were taken back because they could not be saved. Their reversal has been emitted as changes. */
  undone: { readonly changes: readonly Change[]; readonly message: string };
}

/** With those of players and modules, which the plugin types. */
export type AnyEvents = EngineEvents & Record<string, unknown>;

export interface CommitOptions {
  readonly reason?: string;
  /** The transaction stands only if the room still has this lease. Default: that of the first of `players`. */
  readonly reliesOn?: Lease;
  /** Those for whom it is done, who may not touch locked items. The first is the one who asked. */
  readonly players?: readonly (Player & { readonly lease: Lease | undefined })[];
  /** Grants that its save claims, writes or deletes, even if no item changes. They are read after its steps have run. */
  readonly claims?: StoreSave["claims"];
  readonly grants?: StoreSave["grants"];
  /** Rows that its save inserts as they are, under keys that it writes: items that the catalog cannot make. */
  readonly rows?: StoreSave["items"]["inserted"];
  /** May refuse it once its steps have run. */
  check?(changes: readonly Change[]): Refusal | undefined;
}

/** A game may give its verbs any reason, so the reasons of changes cannot tell their cause. */
export type Cause = "commit" | "load" | "unload" | "undo";
type Observer = (changes: readonly Change[], cause: Cause, players: readonly Player[]) => void;

/** Sees each transaction first: it may refuse it, and then saves it. */
export interface CommitHook {
  guard(changes: readonly Change[], dryRun: boolean): Refusal | undefined;
  record(changes: readonly Change[], options: CommitOptions): void;
}

const NOBODY: readonly never[] = Object.freeze([]);

/** An engine whose commits go to its commit hook, then to observers, then to the game's listeners. */
export class SavingEngine extends VerbRunner {
  readonly tree: Tree;
  readonly events: Emitter<AnyEvents>;
  commitHook: CommitHook | undefined;
  onLock: (itemId: string) => void = () => {};
  /** Each is asked for each player for whom a transaction is done. */
  readonly playerChecks: ((player: Player, changes: readonly Change[]) => Refusal | undefined)[] = [];
  /** Those for whom the open transaction is done. */
  acting: readonly Player[] = NOBODY;
  readonly #observers: Observer[] = [];
  /** The open transaction, unless it is a dry run, and what waits for its commit. */
  #open: Transaction | undefined;
  #afterCommit: (() => void)[] | undefined;

  constructor(tree: Tree, events: Emitter<AnyEvents>) {
    super(() => tree);
    this.tree = tree;
    this.events = events;
  }

  /** Observers hear at once of all that changes in memory: commits, and also loading, unloading and undoing. */
  observe(observer: Observer): void {
    this.#observers.push(observer);
  }

  transact<T>(steps: ((tx: Transaction) => T) | TransactionSteps<T>, options?: CommitOptions): Outcome<T>;
  transact<T>(steps: (tx: Transaction) => T, options: CommitOptions = {}): Outcome<T> {
    let callbacks: (() => void)[] | undefined;
    const run = (tx: Transaction): T => {
      this.#open = tx;
      try {
        return steps(tx);
      } finally {
        callbacks = this.#afterCommit;
        this.#open = this.#afterCommit = undefined;
      }
    };
    const { outcome, changes } = this.#run(run, options, false);
    if (changes.length > 0 || (outcome.ok && options.grants)) this.commitHook?.record(changes, options);
    if (changes.length > 0) {
      this.#notify(changes, "commit", options.players);
      queueChanges(this.events, changes);
    }
    if (callbacks && outcome.ok) this.#call(callbacks);
    this.events.deliver();
    return outcome;
  }

  can<T>(steps: ((tx: Transaction) => T) | TransactionSteps<T>, options?: CommitOptions): Outcome<T>;
  can<T>(steps: (tx: Transaction) => T, options: CommitOptions = {}): Outcome<T> {
    return this.#run(steps, options, true).outcome;
  }

  /** Calls back if `tx` commits, after the observers. A dry run never does. */
  afterCommit(tx: Transaction, callback: () => void): void {
    if (tx !== this.#open) return;
    this.#afterCommit ??= [];
    const callbacks = this.#afterCommit;
    callbacks.push(callback);
    // A dry run inside `tx` may be using it.
    this.tree.onRollback(() => callbacks.pop());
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
  #notify(changes: readonly Change[], cause: Cause, players: readonly Player[] = []): void {
    for (const observer of this.#observers) {
      try {
        observer(changes, cause, players);
      } catch (error) {
        logError("A change could not be followed.", error);
      }
    }
  }

  #call(callbacks: readonly (() => void)[]): void {
    for (const callback of callbacks) {
      try {
        callback();
      } catch (error) {
        logError("An afterCommit callback threw.", error);
      }
    }
  }

  #run<T>(
    steps: (tx: Transaction) => T,
    { reason, players = NOBODY, check }: CommitOptions,
    dryRun: boolean,
  ): { outcome: Outcome<T>; changes: readonly Change[] } {
    const guard = (changes: readonly Change[]): Refusal | undefined =>
      check?.(changes) ??
      this.commitHook?.guard(changes, dryRun) ??
      (changes.length > 0 ? this.#checkFor(players, changes) : undefined);
    const outer = this.acting;
    this.acting = players;
    try {
      return runTransaction(this.tree, steps, { reason, byPlayer: players.length > 0, guard, dryRun });
    } finally {
      this.acting = outer;
    }
  }

  #checkFor(players: readonly Player[], changes: readonly Change[]): Refusal | undefined {
    for (const player of players) {
      for (const check of this.playerChecks) {
        const refused = check(player, changes);
        if (refused) return refused;
      }
    }
    return undefined;
  }
}
