import type { Transaction } from "../../../engine/transaction.ts";
import type { Host, ModuleLease } from "../../../server/host/module.ts";
import type { Job } from "../../../slices.ts";
import type { WorldData } from "../world-data.ts";
import type { WorldState } from "../world-state.ts";

type Copy = NonNullable<WorldData["copy"]>;

/** The copies of personal chests that are in memory. A copy is the inventory with one owner's contents of one chest. */
export class Copies {
  readonly #host: Host;
  readonly #worldState: WorldState;
  /** By owner, and then by the inventory of the chest's entity. There is one for each, unless some are yet to be merged. */
  readonly #byOwner = new Map<string, Map<string, readonly string[]>>();
  /** Format 1 names only a copy's chest id, so that is looked up among the chests that were loaded with such copies. */
  readonly #format1Entities = new Map<string | undefined, string>();
  /** The copies of format 1 that have come with a world, until its chests have all come too. */
  #unindexed: [inventory: string, copy: Copy][] | undefined = [];

  constructor(host: Host, worldState: WorldState) {
    this.#host = host;
    this.#worldState = worldState;
    worldState.watch((inventory, before, after) => {
      const { copy } = after ?? before ?? {};
      if (!copy || (before && after)) return;
      if (this.#unindexed && copy.site === undefined) this.#unindexed.push([inventory, copy]);
      else this.#index(inventory, copy, after !== undefined);
    });
  }

  /** For a saved world that has just been loaded. */
  *start(): Job {
    const unindexed = this.#unindexed ?? [];
    this.#unindexed = undefined;
    if (unindexed.length === 0) return;
    for (const id of this.#worldState.lease?.inventories ?? []) {
      const { id: chestId, firstId } = this.#worldState.stored(id)?.chest ?? {};
      // A chest that has taken a renamed one's id came later.
      if (firstId !== undefined || !this.#format1Entities.has(chestId))
        this.#format1Entities.set(firstId ?? chestId, id);
      yield;
    }
    for (const [inventory, copy] of unindexed) {
      if (this.#worldState.stored(inventory)) this.#index(inventory, copy, true);
      yield;
    }
  }

  owners(): string[] {
    return [...this.#byOwner.keys()];
  }

  find(owner: string, entity: string): string | undefined {
    const copies = this.#all(owner, entity);
    return copies.find((copy) => this.#host.reads.itemCount(copy) > 0) ?? copies[0];
  }

  /**
   * Empties an owner's further copies of a chest into the one that `find` gives. A room that could not load the first
   * made those. What does not fit waits for a later call.
   */
  merge(owner: string, entity: string): void {
    const [copies, into] = [this.#all(owner, entity), this.find(owner, entity)];
    if (into === undefined || copies.length === 1) return;
    const steps = (tx: Transaction): void => {
      for (const copy of copies.filter((other) => other !== into)) {
        for (const { id } of tx.itemsIn({ parent: copy })) {
          if (tx.can((trial) => trial.move(id, { parent: into })).ok) tx.move(id, { parent: into });
        }
        if (tx.itemCount(copy) === 0 && !this.#host.leases.of(copy)?.awaiting.has(copy)) tx.deleteInventory(copy);
      }
    };
    this.#host.transact(steps, { reason: "migrate" });
  }

  entityOf({ site, chest }: Copy): string | undefined {
    return site ?? this.#format1Entities.get(chest);
  }

  /** Those whose lease is being released are frozen, and are left to `prune`. */
  deleteAll(tx: Transaction, entity: string): void {
    for (const copy of [...this.#byOwner.values()].flatMap((byEntity) => byEntity.get(entity) ?? [])) {
      if (this.#host.leases.of(copy)?.status === "held") tx.deleteInventory(copy);
    }
  }

  /**
   * Deletes an owner's copies of chests that are gone, and brings under `lease` those that lie under the world's key, as
   * in format 1. One stays there while some of its items stay in the store, as their rows name it.
   */
  prune(tx: Transaction, owner: string, lease: ModuleLease, world: ModuleLease | undefined): void {
    for (const [entity, copies] of [...(this.#byOwner.get(owner) ?? [])]) {
      for (const copy of copies) {
        if (!this.#worldState.of(entity)?.chest) tx.deleteInventory(copy);
        else if (world?.inventories.has(copy) && !world.awaiting.has(copy)) {
          const moved = this.#host.leases.transfer(tx, copy, lease, "migrate");
          this.#worldState.update(tx, moved, { copy: { ...(this.#worldState.of(moved)?.copy as Copy), site: entity } });
        }
      }
    }
  }

  #index(inventory: string, copy: Copy, exists: boolean): void {
    const copies = this.#byOwner.get(copy.owner) ?? new Map<string, readonly string[]>();
    const entity = this.entityOf(copy) ?? inventory;
    const known = copies.get(entity) ?? [];
    const next = exists ? known.concat(inventory) : known.filter((other) => other !== inventory);
    if (next.length > 0) this.#byOwner.set(copy.owner, copies.set(entity, next));
    else if (copies.delete(entity) && copies.size === 0) this.#byOwner.delete(copy.owner);
  }

  #all(owner: string, entity: string): readonly string[] {
    return this.#byOwner.get(owner)?.get(entity) ?? [];
  }
}
