import type { Client } from "@colyseus/core";
import type { Position } from "../../catalog/definitions.ts";
import type { JsonFields } from "../../catalog/json.ts";
import type { WithReason } from "../../engine/arguments.ts";
import { notFound } from "../../engine/arguments.ts";
import { DONE, type Outcome } from "../../engine/outcome.ts";
import { refuseSurplusArguments } from "../../engine/surplus-arguments.ts";
import type { Synchronous, Transaction } from "../../engine/transaction.ts";
import { atOnce } from "../../slices.ts";
import { toPosition, type WorldActor, type WorldChest, type WorldItem } from "./records.ts";
import {
  type ActorOptions,
  type ChestOptions,
  checkSeedingOptions,
  type ScatterOptions,
  type SpillOptions,
  type WorldItemOptions,
} from "./seeding-options.ts";
import { distance, isPosition } from "./space/spatial-index.ts";
import { type AddedChest, type Seeding, WorldTransaction } from "./world-transaction.ts";

/**
 * The game's side of chests, ground items and actors. A mistake in the options throws; an id that was seeded before is the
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

  /** Puts a table's loot and some item trees on the ground, each stack at a spot of its own. */
  scatter(options: ScatterOptions): Outcome<WorldItem[]> {
    return this.#seed((world) => world.scatter(options));
  }

  /** A bot or an NPC. While the world has one with its `id`, that is the refusal `already_seeded`. */
  addActor(options: ActorOptions): Outcome<WorldActor> {
    return this.#seed((world) => world.addActor(options));
  }

  /** As often as the game likes. It is no transaction: a saved actor's position is saved once a second. */
  moveActor(id: string, position: Position): Outcome<void> {
    if (!isPosition(position)) checkSeedingOptions("moveActor", { position });
    const { entities, piles } = this.#parts;
    const entity = entities.byActor.get(id);
    if (!entity) return notFound(id);
    if (distance(entity.position, position) === 0) return DONE;
    if (entity.actor?.saved) piles.move(entity, toPosition(position), undefined);
    else entities.relocate(entity, toPosition(position), undefined);
    return DONE;
  }

  /** Destroys an actor with all that it has. */
  removeActor(id: string, options?: WithReason): Outcome<void> {
    return this.#transact("removeActor", (world) => world.removeActor(id, options));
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

  /** Moves the items of a player, or of an actor by its id, into a new, take-only chest, which goes when it is empty. */
  spill(who: Pick<Client, "sessionId"> | string, options?: SpillOptions): Outcome<WorldChest> {
    return this.#transact("spill", (world) => world.spill(who, options));
  }

  /** Destroys a chest with its contents. A saved chest only leaves the map. */
  removeChest(id: string, options?: WithReason): Outcome<void> {
    return this.#transact("removeChest", (world) => world.removeChest(id, options));
  }

  /** Writes some fields of a chest's `state`. Undefined deletes a field. */
  setChestState(id: string, fields: JsonFields, options?: WithReason): Outcome<WorldChest> {
    return this.#transact("setChestState", (world) => world.setChestState(id, fields, options));
  }

  chest(id: string): WorldChest | undefined {
    const entity = this.#parts.chests.find(id);
    return entity && this.#parts.chests.describe(entity);
  }

  chests(): WorldChest[] {
    return this.#parts.chests.all().map((entity) => this.#parts.chests.describe(entity));
  }

  actor(id: string): WorldActor | undefined {
    return this.#parts.actors.find(id);
  }

  actors(): WorldActor[] {
    return this.#parts.actors.all();
  }

  worldItem(id: string): WorldItem | undefined {
    return this.#parts.entities.worldItem(id);
  }

  worldItems(): WorldItem[] {
    return this.#parts.entities.worldItems();
  }

  #transact<T>(reason: string, step: (world: WorldTransaction) => Synchronous<T>): Outcome<T> {
    return this.#parts.host.transact((tx) => step(new WorldTransaction(tx, this.#parts)), { reason });
  }

  #seed<T>(step: (world: WorldTransaction) => Synchronous<T>): Outcome<T> {
    const outcome = this.#transact("seed", step);
    if (!outcome.ok && outcome.code === "bad_request") throw new TypeError(outcome.message);
    return outcome;
  }
}

refuseSurplusArguments(World);
