import { recordsBefore } from "../engine/changes.ts";
import { refuse } from "../engine/outcome.ts";
import type { Inventory, Item } from "../engine/records.ts";
import type { RunContext } from "../verbs/define-verb.ts";
import type { InventoryMirror } from "./inventory-mirror.ts";
import type { Update } from "./inventory-reader.ts";
import { mergeUpdate } from "./merge-update.ts";
import type { Guess } from "./outbox.ts";
import { runAsPlayer } from "./run-as-player.ts";
import type { Surroundings } from "./surroundings.ts";

/** Each patch replays them all, so later requests wait for the server as if there were no prediction. */
const MAX_PREDICTED = 64;
/** Guesses that have changed more items, as a large `sort` does, take too long to replay for every patch. */
const MAX_REPLAYED_ITEMS = 256;

/** Lays the requests that the server has yet to handle over the mirror, and lifts them off for each patch. */
export class Predictor {
  readonly #mirror: InventoryMirror;
  readonly #surroundings: Surroundings;
  readonly #onError: (error: unknown) => void;
  #guesses: readonly Guess[] = [];
  /** The server's records of all that the guesses have changed. */
  readonly #inventories = new Map<string, Inventory | undefined>();
  readonly #items = new Map<string, Item | undefined>();

  constructor(mirror: InventoryMirror, surroundings: Surroundings, onError: (error: unknown) => void) {
    this.#mirror = mirror;
    this.#surroundings = surroundings;
    this.#onError = onError;
  }

  /** A step of an edit of the mirror. It takes in what a patch brought, if anything. */
  update(pending: Iterable<Guess>, update: Update | undefined): void {
    const [guesses, last] = [this.#unhandled(pending), this.#guesses];
    const kept = last.every((guess, index) => guess === guesses[index]) && (!update || this.#merge(update));
    if (!kept) this.#lift(update);
    this.#guesses = guesses;
    for (const guess of guesses.slice(kept ? last.length : 0)) this.#apply(guess);
  }

  /** An outcome comes later than the patch that shows it, so the state says how far the server has got. */
  #unhandled(pending: Iterable<Guess>): Guess[] {
    const guesses: Guess[] = [];
    for (const each of pending) {
      if (each.seq > this.#surroundings.handled && guesses.push(each) === MAX_PREDICTED) break;
    }
    return guesses;
  }

  #merge(update: Update): boolean {
    const items = this.#items;
    return (
      items.size > MAX_REPLAYED_ITEMS && this.#inventories.size === 0 && mergeUpdate(this.#mirror.tree, items, update)
    );
  }

  /** Leaves the mirror as the server has it. */
  #lift(update: Update | undefined): void {
    const [inventories, items] = [this.#inventories, this.#items];
    for (const [id, record] of update?.inventories ?? []) inventories.set(id, record);
    for (const [id, record] of update?.items ?? []) items.set(id, record);
    this.#mirror.put({ inventories, items });
    inventories.clear();
    items.clear();
  }

  #apply({ seq, request, verb }: Guess): void {
    const { inventory } = this.#surroundings;
    try {
      const { changes } = this.#mirror.withIdsOf(seq, () =>
        runAsPlayer(
          this.#mirror.tree,
          this.#surroundings,
          (tx) => verb.run?.({ tx, inventory, refuse } as RunContext<string>, request),
          "keep",
        ),
      );
      const { inventories, items } = recordsBefore(changes);
      for (const [id, record] of inventories) if (!this.#inventories.has(id)) this.#inventories.set(id, record);
      for (const [id, record] of items) if (!this.#items.has(id)) this.#items.set(id, record);
    } catch (error) {
      this.#onError(error);
    }
  }
}
