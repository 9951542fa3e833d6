import type { Container } from "../../../engine/containers/container.ts";
import { setReservedState } from "../../../engine/inventory-state.ts";
import type { InventoryNode } from "../../../engine/nodes.ts";
import type { Transaction } from "../../../engine/transaction.ts";
import { LEASE_FIELD, type Lease, leaseKeyOf } from "../../../saving/lease.ts";
import type { Leases } from "../../../saving/leases.ts";
import type { SavingEngine } from "../../../saving/saving-engine.ts";
import type { Facts, WorldFacts } from "../world-state.ts";

type Copy = NonNullable<WorldFacts["copy"]>;

/** The copies of personal chests that are in memory. A copy is the inventory with one owner's contents of one chest. */
export class Copies {
  readonly #engine: SavingEngine;
  readonly #facts: Facts;
  readonly #leases: Leases;
  /** By owner, and then by the inventory of the chest's site. */
  readonly #byOwner = new Map<string, Map<string, string>>();
  #format1Sites: Map<string | undefined, string> | undefined;

  constructor(engine: SavingEngine, facts: Facts, leases: Leases) {
    this.#engine = engine;
    this.#facts = facts;
    this.#leases = leases;
    facts.watch((inventory, before, after) => {
      const { copy } = after ?? before ?? {};
      if (!copy) return;
      const [copies, site] = [
        this.#byOwner.get(copy.owner) ?? new Map<string, string>(),
        this.siteOf(copy) ?? inventory,
      ];
      if (after) this.#byOwner.set(copy.owner, copies.set(site, inventory));
      else if (copies.get(site) === inventory && copies.delete(site) && copies.size === 0)
        this.#byOwner.delete(copy.owner);
    });
  }

  owners(): string[] {
    return [...this.#byOwner.keys()];
  }

  find(owner: string, site: string): string | undefined {
    return this.#byOwner.get(owner)?.get(site);
  }

  /** Format 1 names only the chest's id, so that is looked up among the chests that were loaded with such copies. */
  siteOf({ site, chest }: Copy): string | undefined {
    if (site !== undefined) return site;
    this.#format1Sites ??= new Map(
      [...this.#engine.tree.inventories.keys()].map((id) => [this.#facts.stored(id)?.chest?.id, id]),
    );
    return this.#format1Sites.get(chest);
  }

  /** Leaves those that are being let go, which are frozen, to `tidy`. */
  deleteAll(tx: Transaction, site: string): void {
    for (const copy of [...this.#byOwner.values()].flatMap((bySite) => bySite.get(site) ?? [])) {
      if (this.#leases.get(leaseKeyOf(tx.inventoryOf(copy)))?.status === "held") tx.deleteInventory(copy);
    }
  }

  /**
   * Deletes an owner's copies of chests that are gone, and brings under `lease` those that lie under the world's key, as
   * in format 1. One stays there while some of its items stay in the store, as their rows name it.
   */
  tidy(tx: Transaction, owner: string, lease: Lease, world: Lease | undefined): void {
    for (const [site, copy] of [...(this.#byOwner.get(owner) ?? [])]) {
      if (!this.#facts.of(site)?.chest) tx.deleteInventory(copy);
      else if (world?.inventories.has(copy) && !world.awaiting.has(copy)) this.#moveUnder(lease, copy, site);
    }
  }

  /** An inventory cannot change its key, so its items move to a new one. No rule applies, as each keeps its place. */
  #moveUnder(lease: Lease, inventory: string, site: string): void {
    const { tree } = this.#engine;
    const from = tree.inventories.get(inventory) as InventoryNode;
    const id = tree.newId();
    const to = tree.setInventory(Object.freeze({ ...from.record, id }));
    setReservedState(tree, id, LEASE_FIELD, lease.key);
    this.#facts.update(id, { copy: { ...(this.#facts.of(id)?.copy as Copy), site } });
    tree.reason = "migrate";
    for (const [index, container] of from.containers.entries()) {
      for (const node of [...container.members]) tree.put(node, to.containers[index] as Container, node.record.place);
    }
    tree.deleteInventory(inventory);
  }
}
