import type { Transaction } from "../../../engine/transaction.ts";
import type { Host, ModuleLease } from "../../../server/host/module.ts";
import type { WorldFacts } from "../world-data.ts";
import type { Facts } from "../world-state.ts";

type Copy = NonNullable<WorldFacts["copy"]>;

/** The copies of personal chests that are in memory. A copy is the inventory with one owner's contents of one chest. */
export class Copies {
  readonly #host: Host;
  readonly #facts: Facts;
  /** By owner, and then by the inventory of the chest's site. */
  readonly #byOwner = new Map<string, Map<string, string>>();
  #format1Sites: Map<string | undefined, string> | undefined;

  constructor(host: Host, facts: Facts) {
    this.#host = host;
    this.#facts = facts;
    facts.watch((inventory, before, after) => {
      const { copy } = after ?? before ?? {};
      if (!copy) return;
      const [copies, site] = [
        this.#byOwner.get(copy.owner) ?? new Map<string, string>(),
        this.siteOf(inventory, copy) ?? inventory,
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
  siteOf(inventory: string, { site, chest }: Copy): string | undefined {
    if (site !== undefined) return site;
    this.#format1Sites ??= new Map(
      [...(this.#host.leases.of(inventory)?.inventories ?? [])].map((id) => [this.#facts.stored(id)?.chest?.id, id]),
    );
    return this.#format1Sites.get(chest);
  }

  /** Those whose lease is being released are frozen, and are left to `prune`. */
  deleteAll(tx: Transaction, site: string): void {
    for (const copy of [...this.#byOwner.values()].flatMap((bySite) => bySite.get(site) ?? [])) {
      if (this.#host.leases.of(copy)?.status === "held") tx.deleteInventory(copy);
    }
  }

  /**
   * Deletes an owner's copies of chests that are gone, and brings under `lease` those that lie under the world's key, as
   * in format 1. One stays there while some of its items stay in the store, as their rows name it.
   */
  prune(tx: Transaction, owner: string, lease: ModuleLease, world: ModuleLease | undefined): void {
    for (const [site, copy] of [...(this.#byOwner.get(owner) ?? [])]) {
      if (!this.#facts.of(site)?.chest) tx.deleteInventory(copy);
      else if (world?.inventories.has(copy) && !world.awaiting.has(copy)) {
        const moved = this.#host.leases.transfer(tx, copy, lease, "migrate");
        this.#facts.update(tx, moved, { copy: { ...(this.#facts.of(moved)?.copy as Copy), site } });
      }
    }
  }
}
