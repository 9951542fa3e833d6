import { checkFields, checkReason, type WithReason } from "./arguments.ts";
import type { Change } from "./changes.ts";
import { refit } from "./contents/refit.ts";
import { EngineVerbs, RUN } from "./engine-verbs.ts";
import { checkFixed } from "./fixed.ts";
import { type Outcome, type Refusal, type RefusalCode, RefusalSignal, refuse } from "./outcome.ts";
import type { Item } from "./records.ts";
import { checkEnded } from "./time/ended.ts";
import { updateTouched } from "./time/upkeep.ts";
import type { Tree } from "./tree.ts";

declare module "../catalog/time-hooks.ts" {
  interface DueContext {
    readonly tx: Transaction;
    readonly item: Item;
  }
}

interface Status {
  readonly tree: Tree;
  open: boolean;
  readonly reason: string | undefined;
  /** That of the step that is under way, if it was given one. */
  stepReason?: string | undefined;
  /** What a verb threw. It ends the transaction even if the caller catches it, as the verb may be half done. */
  failure?: { readonly thrown: unknown };
}

/** A transaction is synchronous. The text is what the compiler shows for an async callback. */
export type Synchronous<T> = T extends PromiseLike<unknown> ? "A transaction's callback cannot be async." : T;

/** The callback of `transact` and `can`. */
export type TransactionSteps<T> = (tx: Transaction) => Synchronous<T>;

/** Verbs that all happen, or none does. Each returns its value; a refusal ends the transaction. */
export class Transaction extends EngineVerbs<false> {
  readonly #status: Status;

  constructor(status: Status) {
    super(() => {
      if (status.open && status.failure) throw status.failure.thrown;
      return status.tree;
    });
    this.#status = status;
  }

  /** A dry run on top of this transaction's changes so far. Its refusal does not end this transaction. */
  can<T>(steps: TransactionSteps<T>): Outcome<T>;
  can<T>(steps: (tx: Transaction) => T): Outcome<T> {
    return this[RUN]("can", (tree) => runTransaction(tree, steps, { dryRun: true }).outcome);
  }

  /** Ends the transaction with a refusal of the game's own. Write `return tx.refuse(...)`, so that the compiler narrows. */
  refuse(code: RefusalCode, message: string): never {
    return this[RUN]("refuse", () => refuse(code, message));
  }

  /** Runs several verbs as one. Their changes have the reason, if there is one. */
  static step<T>(tx: Transaction, steps: () => T, reason: string | undefined): T {
    const outer = tx.#status.stepReason;
    tx.#status.stepReason = reason ?? outer;
    try {
      return tx[RUN]("step", () => {
        checkReason(reason);
        return steps();
      });
    } finally {
      tx.#status.stepReason = outer;
    }
  }

  static stepReasonOf(tx: Transaction): string | undefined {
    return tx.#status.stepReason;
  }

  protected [RUN]<T>(name: string, verb: (tree: Tree) => T): T {
    const status = this.#status;
    if (!status.open) throw new Error("This transaction has ended. Use `tx` only inside its callback, with no await.");
    if (status.failure) throw status.failure.thrown;
    try {
      status.tree.reason = status.stepReason ?? status.reason ?? name;
      const value = verb(status.tree);
      refit(status.tree);
      return updateTouched(status.tree, value);
    } catch (thrown) {
      status.failure = { thrown };
      throw thrown;
    }
  }
}

export interface TransactionOptions {
  /** Roll back even on success. */
  readonly dryRun?: boolean;
  /** It may commit into an open attempt. */
  readonly nested?: boolean;
  /** The reason on its changes, in place of each verb's name. */
  readonly reason?: string;
  /** It may not touch locked items, or take fixed ones. */
  readonly byPlayer?: boolean;
  /** Runs before the commit, when every verb has succeeded. A refusal rolls the transaction back. */
  guard?(changes: readonly Change[]): Refusal | undefined;
}

/** Wraps a transaction's callback, so that it first validates the options that a game passed. */
export function afterChecking<T>(options: WithReason | undefined, steps: (tx: Transaction) => T): typeof steps {
  if (options === undefined) return steps;
  return (tx) => {
    checkFields(options, "The options of transact", ["reason"]);
    checkReason(options.reason);
    return steps(tx);
  };
}

export function runTransaction<T>(
  tree: Tree,
  steps: (tx: Transaction) => T,
  { dryRun = false, nested = false, reason, byPlayer = tree.byPlayer, guard }: TransactionOptions = {},
): { outcome: Outcome<T>; changes: readonly Change[] } {
  if (tree.inTransaction && !dryRun && !nested) {
    throw new Error("A transaction is already open. Inside its callback, call verbs on `tx`.");
  }
  const status: Status = { tree, open: true, reason };
  let changes: readonly Change[] = [];
  const run = (): T => {
    const value = steps(new Transaction(status));
    if (typeof (value as Partial<Promise<unknown>> | undefined)?.then === "function") {
      // Its next verb will throw, which must not end the process as an unhandled rejection.
      Promise.resolve(value).catch(() => {});
      throw new TypeError("A transaction is synchronous, so its callback cannot be async. Await before it starts.");
    }
    if (status.failure) throw status.failure.thrown;
    refit(tree);
    return updateTouched(tree, value);
  };
  const outerByPlayer = tree.byPlayer;
  tree.byPlayer = byPlayer;
  try {
    const value = tree.attempt(run, (_, journaled) => {
      changes = journaled();
      const refused =
        (byPlayer
          ? (tree.locks.check(tree.catalog, changes) ?? checkFixed(tree, changes) ?? checkEnded(tree, changes))
          : undefined) ?? guard?.(changes);
      if (refused) throw new RefusalSignal(refused);
      return !dryRun;
    });
    return { outcome: { ok: true, value }, changes };
  } catch (thrown) {
    if (thrown instanceof RefusalSignal) return { outcome: thrown.refusal, changes: [] };
    throw thrown;
  } finally {
    status.open = false;
    tree.byPlayer = outerByPlayer;
  }
}
