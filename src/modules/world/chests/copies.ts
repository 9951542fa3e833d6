import type { Transaction } from "../../../engine/transaction.ts";
import type { Host, ModuleLease } from "../../../server/host/module.ts";
import type { WorldData } from "../world-data.ts";
import type { WorldState } from "../world-state.ts";

type Copy = NonNullable<WorldData["copy"]>;

/** The copies of personal chests that are in memory. A copy is the inventory with one owner's contents of one chest. */
export class Copies {
  readonly #host: Host;
  readonly #worldState: WorldState;
  /** By owner, and then by the inventory of the chest's entity. */
  readonly #byOwner = new Map<string, Map<string, string>>();
  #format1Entities: Map<string | undefined, string> | undefined;

  constructor(host: Host, worldState: WorldState) {
    this.#host = host;
    this.#worldState = worldState;
    worldState.watch((inventory, before, after) => {
      const { copy } = after ?? before ?? {};
      if (!copy) return;
      const [copies, entity] = [
        this.#byOwner.get(copy.owner) ?? new Map<string, string>(),
        this.entityOf(inventory, copy) ?? inventory,
      ];
      if (after) this.#byOwner.set(copy.owner, copies.set(entity, inventory));
      else if (copies.get(entity) === inventory && copies.delete(entity) && copies.size === 0)
        this.#byOwner.delete(copy.owner);
    });
  }

  owners(): string[] {
    return [...this.#byOwner.keys()];
  }

  find(owner: string, entity: string): string | undefined {
    return this.#byOwner.get(owner)?.get(entity);
  }

  /** Format 1 names only the chest's id, so that is looked up among the chests that were loaded with such copies. */
  entityOf(inventory: string, { site: entity, chest }: Copy): string | undefined {
    if (entity !== undefined) return entity;
    this.#format1Entities ??= new Map(
      [...(this.#host.leases.of(inventory)?.inventories ?? [])].map((id) => [
        this.#worldState.stored(id)?.chest?.id,
        id,
      ]),
    );
    return this.#format1Entities.get(chest);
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
    for (const [entity, copy] of [...(this.#byOwner.get(owner) ?? [])]) {
      if (!this.#worldState.of(entity)?.chest) tx.deleteInventory(copy);
      else if (world?.inventories.has(copy) && !world.awaiting.has(copy)) {
        const moved = this.#host.leases.transfer(tx, copy, lease, "migrate");
        this.#worldState.update(tx, moved, { copy: { ...(this.#worldState.of(moved)?.copy as Copy), site: entity } });
      }
    }
  }
}
