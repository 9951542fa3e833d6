import { GROUND, MAIN } from "../../../catalog/built-in-templates.ts";
import type { Position } from "../../../catalog/definitions.ts";
import { notFound } from "../../../engine/arguments.ts";
import type { Outcome } from "../../../engine/outcome.ts";
import type { ContainerPlace } from "../../../engine/records.ts";
import type { Transaction } from "../../../engine/transaction.ts";
import type { Host } from "../../../server/host/module.ts";
import { drainSlice } from "../../../slices.ts";
import type { Entities, Entity } from "../space/entities.ts";
import { distance } from "../space/spatial-index.ts";
import type { WorldData } from "../world-data.ts";
import type { WorldState } from "../world-state.ts";

/** Something that physics moves on every tick is saved this often. */
const SAVE_POSITIONS_MS = 1000;
const POSITIONS_IN_TRANSACTION = 16;

/** The piles on the ground: making them, moving them, and clearing away those that are empty. */
export class Piles {
  readonly #host: Host;
  readonly #worldState: WorldState;
  readonly #entities: Entities;
  readonly #maybeEmpty = new Set<string>();
  readonly #moved = new Set<Entity>();
  /** The moved piles whose turn has come, in groups. */
  readonly #saving = new Set<readonly Entity[]>();
  #positionsSavedAt = 0;

  constructor(host: Host, worldState: WorldState, entities: Entities) {
    this.#host = host;
    this.#worldState = worldState;
    this.#entities = entities;
    worldState.watch((inventory, before, after) => {
      const entity = entities.byInventory.get(inventory);
      if (!entity || !before || !after?.position) return;
      // An undo can take back what was saved of a pile, while the pile stays as it is.
      if (distance(entity.position, after.position) > 0 || after.placedBy !== entity.placedBy) this.#moved.add(entity);
    });
    host.on("changes", (changes) => {
      for (const change of changes) {
        const inventory = change.type === "moved" ? change.from : change.inventory;
        if (this.#goesWhenEmpty(inventory) && host.reads.itemCount(inventory) === 0) this.#maybeEmpty.add(inventory);
      }
    });
  }

  create(tx: Transaction, data: WorldData & { readonly position: Position }): Required<ContainerPlace> {
    return { parent: this.#worldState.create(tx, GROUND, data), container: MAIN };
  }

  /** A world item's entity, after giving it a pile of its own if it shared one. */
  isolate(itemId: string): Outcome<Entity> {
    const shared = this.#entities.byItem.get(itemId);
    if (shared && shared.items.size > 1) {
      const data = { ...this.#worldState.of(shared.inventory), position: shared.position, placedBy: shared.placedBy };
      const outcome = this.#host.transact((tx) => tx.move(itemId, this.create(tx, data)));
      if (!outcome.ok) return outcome;
    }
    const entity = this.#entities.byItem.get(itemId);
    return entity ? { ok: true, value: entity } : notFound(itemId);
  }

  move(entity: Entity, position: Position, hauledBy: string | undefined): void {
    this.#entities.relocate(entity, position, hauledBy);
    this.#moved.add(entity);
  }

  /** Puts a pile into another owner's share. That is saved with the positions. */
  reassign(entity: Entity, placedBy: string): void {
    if (entity.placedBy !== placedBy) this.#moved.add(entity);
    entity.placedBy = placedBy;
  }

  /** Works for one slice. */
  savePositions(now: number): void {
    if (this.#saving.size === 0 && now - this.#positionsSavedAt >= SAVE_POSITIONS_MS) this.#queueMoved();
    drainSlice(this.#saving, (group) => this.#saveGroup(group));
  }

  saveAllPositions(): void {
    this.#queueMoved();
    for (const group of this.#saving) this.#saveGroup(group);
    this.#saving.clear();
  }

  deleteIfEmpty(tx: Transaction, inventory: string): void {
    if (this.#isDone(inventory)) tx.deleteInventory(inventory);
  }

  sweep(): void {
    drainSlice(
      this.#maybeEmpty,
      (inventory) => !this.#isDone(inventory) || this.#host.transact((tx) => tx.deleteInventory(inventory)).ok,
    );
  }

  #queueMoved(): void {
    if (this.#moved.size === 0) return;
    this.#positionsSavedAt = Date.now();
    const moved = [...this.#moved];
    this.#moved.clear();
    for (let at = 0; at < moved.length; at += POSITIONS_IN_TRANSACTION)
      this.#saving.add(moved.slice(at, at + POSITIONS_IN_TRANSACTION));
  }

  /** What is refused is tried again with the next round. */
  #saveGroup(group: readonly Entity[]): true {
    const entities = group.filter((entity) => this.#entities.byInventory.get(entity.inventory) === entity);
    const save = (some: readonly Entity[]): boolean =>
      this.#host.transact((tx) => {
        for (const { inventory, position, placedBy } of some)
          this.#worldState.update(tx, inventory, { position, placedBy });
      }).ok;
    // One pile that is backing off must not hold up the others.
    if (!save(entities)) for (const entity of entities) if (!save([entity])) this.#moved.add(entity);
    return true;
  }

  #goesWhenEmpty(inventory: string): boolean {
    const entity = this.#entities.byInventory.get(inventory);
    return entity !== undefined && !entity.actor && (!entity.chest || entity.chest.corpse === true);
  }

  #isDone(inventory: string): boolean {
    const empty = this.#host.reads.itemCount(inventory) === 0 && this.#worldState.stored(inventory) !== undefined;
    // A pile stays while items in the store belong on it.
    return empty && this.#goesWhenEmpty(inventory) && !this.#worldState.lease?.awaiting.has(inventory);
  }
}
