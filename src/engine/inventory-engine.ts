import type { Catalog } from "../catalog/catalog.ts";
import { quote } from "../catalog/json.ts";
import { type Seed, seededRandom } from "../catalog/random.ts";
import type { WithReason } from "./arguments.ts";
import { assertFields } from "./arguments.ts";
import { CHANGE_EVENTS, type ChangeEvents, checkListening, Emitter, queueChanges } from "./events.ts";
import type { Outcome } from "./outcome.ts";
import { Schedule } from "./time/schedule.ts";
import type { TransactionSteps } from "./transaction.ts";
import { afterChecking, runTransaction, type Transaction } from "./transaction.ts";
import { Tree } from "./tree.ts";
import { VerbRunner } from "./verb-runner.ts";

export interface EngineOptions {
  /** Item ids are this, a dot and a counter. Default: `"i"`. */
  readonly idPrefix?: string;
  /** Seeds the rolls of an `add` that is given no seed. Default: a random one. */
  readonly seed?: Seed;
  /** The time, in epoch milliseconds, for items that have timers. Default: `Date.now`. */
  readonly clock?: () => number;
  /** Gets what an event's listener throws, and why a timed step failed. Default: `console.error`. */
  readonly onError?: (error: unknown) => void;
}

/**
 * The rules by themselves, on plain data: no room, network or store.
 *
 *     const engine = new InventoryEngine(catalog);
 *     engine.createInventory("alice", "survivor");
 *     engine.add("food/bread", { parent: "alice" });
 */
export class InventoryEngine extends VerbRunner {
  readonly #tree: Tree;
  readonly #events: Emitter<ChangeEvents>;
  readonly #schedule: Schedule;

  constructor(catalog: Catalog, options: EngineOptions = {}) {
    assertFields(options, "The options of InventoryEngine", ["idPrefix", "seed", "clock", "onError"]);
    const { idPrefix = "i", seed = Math.random(), clock, onError = console.error } = options;
    const tree = new Tree(catalog, { prefix: idPrefix, issued: 0, seed, random: seededRandom });
    super(() => tree);
    this.#tree = tree;
    this.#events = new Emitter(onError);
    this.#schedule = new Schedule(tree, (steps) => this.transact(steps), onError);
    if (clock) tree.clock = () => checkTime(clock());
  }

  transact<T>(steps: TransactionSteps<T>, options?: WithReason): Outcome<T>;
  transact<T>(steps: (tx: Transaction) => T, options?: WithReason): Outcome<T> {
    const { outcome, changes } = runTransaction(this.#tree, afterChecking(options, steps), {
      reason: options?.reason,
    });
    this.#schedule.follow(changes, true);
    queueChanges(this.#events, changes);
    this.#events.deliver();
    return outcome;
  }

  can<T>(steps: TransactionSteps<T>): Outcome<T>;
  can<T>(steps: (tx: Transaction) => T): Outcome<T> {
    return runTransaction(this.#tree, steps, { dryRun: true }).outcome;
  }

  /** Runs what items are due for, in order, each step as a transaction and as of its own time. Returns how many ran. */
  runDue(options: { readonly limit?: number } = {}): number {
    assertFields(options, "The options of runDue", ["limit"]);
    const { limit = Infinity } = options;
    if (this.#tree.inTransaction) throw new Error("runDue runs transactions, so it cannot be called inside one.");
    return this.#schedule.runUntil(this.now(), limit);
  }

  /** When `runDue` next has something to do, in epoch milliseconds. */
  nextDueAt(): number | undefined {
    return this.#schedule.next?.runAt;
  }

  /** Listens to committed changes. Returns a function that stops the listening. */
  on<Name extends keyof ChangeEvents>(name: Name, listener: (event: ChangeEvents[Name]) => unknown): () => void {
    checkListening(CHANGE_EVENTS, name, listener);
    return this.#events.on(name, listener);
  }
}

function checkTime(time: number): number {
  if (Number.isFinite(time)) return time;
  throw new TypeError(`The clock must return milliseconds, not ${quote(time)}.`);
}
