import type { Client } from "@colyseus/core";
import type { Position } from "../../catalog/definitions.ts";
import { DONE, type Outcome } from "../../engine/outcome.ts";
import type { Transaction } from "../../engine/transaction.ts";
import type { StatePatch } from "../../engine/verbs/set-state.ts";
import { atOnce } from "../../slices.ts";
import { toPosition, type WorldChest, type WorldItem } from "./records.ts";
import { type ChestOptions, checkSeedingOptions, type SpillOptions, type WorldItemOptions } from "./seeding-options.ts";
import { isPosition } from "./space/spatial-index.ts";
import { type AddedChest, type Seeding, WorldTransaction } from "./world-transaction.ts";

/**
 * The game's side of chests and ground items. A mistake in the options throws; an id that was seeded before is the
 * refusal `already_seeded`, which `onCreate` can ignore. Inside a transaction, the reads show its changes so far.
 */
export class World {
  readonly #parts: Seeding;

  constructor(parts: Seeding) {
    this.#parts = parts;
  }

  /**
   * The calls that change the world, as steps of a transaction.
   *
   *     plugin.transact((tx) => {
   *       tx.remove(kit.id);
   *       return world.within(tx).addChest({ template: "crate", position });
   *     });
   */
  within(tx: Transaction): WorldTransaction {
    if (typeof tx?.refuse !== "function") throw new TypeError("world.within takes the `tx` of a transaction.");
    return new WorldTransaction(tx, this.#parts);
  }

  /** Runs the spawners now, with no pause. Otherwise they run in slices when the room's `onCreate` has ended. */
  runSpawners(): void {
    atOnce(this.#parts.spawners.start());
  }

  /**
   * A chest that an earlier room seeded in a saved world keeps its contents and its state, and rolls from this call's
   * `loot` from now on.
   */
  addChest(options: ChestOptions): Outcome<AddedChest> {
    const { chests, entities, declared } = this.#parts;
    const outcome = this.#seed((world) => world.addChest(options));
    const { id = "" } = options;
    const earlier = declared.has(id) ? undefined : entities.byChest.get(id);
    if (earlier) {
      declared.add(id);
      chests.redefine(earlier, options);
    }
    return outcome;
  }

  addItem(options: WorldItemOptions): Outcome<WorldItem[]> {
    return this.#seed((world) => world.addItem(options));
  }

  /** For the game's physics, as often as it likes. It takes the item from a player who is hauling it. */
  moveItem(id: string, position: Position): Outcome<void> {
    // The full check takes longer than the move.
    if (!isPosition(position)) checkSeedingOptions("moveItem", { position });
    const entity = this.#parts.piles.isolate(id);
    if (!entity.ok) return entity;
    this.#parts.piles.move(entity.value, toPosition(position), undefined);
    return DONE;
  }

  /** Moves a player's items into a new, take-only chest, which goes when it is empty. Bound items stay. */
  spill(client: Pick<Client, "sessionId"> | string, options: SpillOptions = {}): Outcome<WorldChest> {
    return this.#transact("spill", (world) => world.spill(client, options));
  }

  /** Destroys a chest with its contents. A saved chest only leaves the map. */
  removeChest(id: string): Outcome<void> {
    return this.#transact("removeChest", (world) => world.removeChest(id));
  }

  /** Writes some fields of a chest's `state`. Undefined deletes a field. */
  setChestState(id: string, fields: StatePatch): Outcome<WorldChest> {
    return this.#transact("setChestState", (world) => world.setChestState(id, fields));
  }

  chest(id: string): WorldChest | undefined {
    const entity = this.#parts.chests.find(id);
    return entity && this.#parts.chests.describe(entity);
  }

  chests(): WorldChest[] {
    return this.#parts.chests.all().map((entity) => this.#parts.chests.describe(entity));
  }

  worldItem(id: string): WorldItem | undefined {
    return this.#parts.entities.worldItem(id);
  }

  worldItems(): WorldItem[] {
    return this.#parts.entities.worldItems();
  }

  #transact<T>(reason: string, step: (world: WorldTransaction) => T): Outcome<T> {
    return this.#parts.host.transact((tx) => step(new WorldTransaction(tx, this.#parts)), { reason });
  }

  #seed<T>(step: (world: WorldTransaction) => T): Outcome<T> {
    const outcome = this.#transact("seed", step);
    if (!outcome.ok && outcome.code === "bad_request") throw new TypeError(outcome.message);
    return outcome;
  }
}
