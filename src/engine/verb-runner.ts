import type { WithReason } from "./arguments.ts";
import { EngineVerbs, RUN } from "./engine-verbs.ts";
import type { Outcome } from "./outcome.ts";
import type { Synchronous, TransactionSteps } from "./transaction.ts";
import type { Tree } from "./tree.ts";

/** The base of an engine. It runs each verb as a transaction of its own, and returns the outcome. */
export abstract class VerbRunner extends EngineVerbs<true> {
  /** Runs verbs that all happen, or none does. A throw rolls back and is rethrown. A verb's own `reason` wins. */
  abstract transact<T>(steps: TransactionSteps<T>, options?: WithReason): Outcome<T>;

  /** A dry run: returns what `transact` would, and changes nothing. */
  abstract can<T>(steps: TransactionSteps<T>): Outcome<T>;

  protected [RUN]<T>(name: string, verb: (tree: Tree) => T): Outcome<T> {
    return this.transact((tx) => tx[RUN](name, verb) as Synchronous<T>);
  }
}
