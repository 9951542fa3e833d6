import type { Catalog } from "../catalog/catalog.ts";
import { type Seed, seededRandom } from "../catalog/random.ts";
import type { WithReason } from "./arguments.ts";
import { type ChangeEvents, Emitter, queueChanges } from "./events.ts";
import type { Outcome } from "./outcome.ts";
import { afterChecking, runTransaction, type Transaction } from "./transaction.ts";
import { Tree } from "./tree.ts";
import { VerbRunner } from "./verb-runner.ts";

export interface EngineOptions {
  /** Item ids are this, a dot and a counter. Default: `"i"`. */
  readonly idPrefix?: string;
  /** Seeds the rolls of an `add` that is given no seed. Default: a random one. */
  readonly seed?: Seed;
  /** Gets what an event's listener throws. Default: `console.error`. */
  readonly onError?: (error: unknown) => void;
}

/**
 * The rules by themselves, on plain data: no room, network, clock or store.
 *
 *     const engine = new InventoryEngine(catalog);
 *     engine.createInventory("alice", "survivor");
 *     engine.add("food/bread", { parent: "alice" });
 */
export class InventoryEngine extends VerbRunner {
  readonly #tree: Tree;
  readonly #events: Emitter<ChangeEvents>;

  constructor(catalog: Catalog, { idPrefix = "i", seed = Math.random(), onError = console.error }: EngineOptions = {}) {
    const tree = new Tree(catalog, { prefix: idPrefix, issued: 0, seed, random: seededRandom });
    super(() => tree);
    this.#tree = tree;
    this.#events = new Emitter(onError);
  }

  transact<T>(steps: (tx: Transaction) => T, options?: WithReason): Outcome<T> {
    const { outcome, changes } = runTransaction(this.#tree, afterChecking(options, steps), {
      reason: options?.reason,
    });
    queueChanges(this.#events, changes);
    this.#events.deliver();
    return outcome;
  }

  can<T>(steps: (tx: Transaction) => T): Outcome<T> {
    return runTransaction(this.#tree, steps, { dryRun: true }).outcome;
  }

  /** Listens to committed changes. Returns a function that stops the listening. */
  on<Name extends keyof ChangeEvents>(name: Name, listener: (event: ChangeEvents[Name]) => unknown): () => void {
    return this.#events.on(name, listener);
  }
}
