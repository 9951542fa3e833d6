import { GROUND, MAIN } from "../../../catalog/built-in-templates.ts";
import type { Position } from "../../../catalog/definitions.ts";
import { notFound } from "../../../engine/arguments.ts";
import type { Outcome } from "../../../engine/outcome.ts";
import type { ContainerPlace } from "../../../engine/records.ts";
import type { Transaction } from "../../../engine/transaction.ts";
import type { Host } from "../../../server/host/module.ts";
import type { Site, Sites } from "../space/sites.ts";
import { distance } from "../space/spatial-index.ts";
import type { WorldFacts } from "../world-data.ts";
import type { Facts } from "../world-state.ts";

/** Something that physics moves on every tick is saved this often. */
const SAVE_POSITIONS_MS = 1000;

/** The piles on the ground: making them, moving them, and clearing away those that are empty. */
export class Piles {
  readonly #host: Host;
  readonly #facts: Facts;
  readonly #sites: Sites;
  readonly #maybeEmpty = new Set<string>();
  readonly #moved = new Set<Site>();
  #positionsSavedAt = 0;

  constructor(host: Host, facts: Facts, sites: Sites) {
    this.#host = host;
    this.#facts = facts;
    this.#sites = sites;
    facts.watch((inventory, before, after) => {
      const site = sites.byInventory.get(inventory);
      if (!site || !before || !after?.position) return;
      // An undo can take back what was saved of a pile, while the pile stays as it is.
      if (distance(site.position, after.position) > 0 || after.placedBy !== site.placedBy) this.#moved.add(site);
    });
    host.on("changes", (changes) => {
      for (const change of changes) {
        const inventory = change.type === "moved" ? change.from : change.inventory;
        if (this.#goesWhenEmpty(inventory)) this.#maybeEmpty.add(inventory);
      }
    });
  }

  create(tx: Transaction, data: WorldFacts & { readonly position: Position }): Required<ContainerPlace> {
    return { parent: this.#facts.create(tx, GROUND, data), container: MAIN };
  }

  /** A world item's site, after giving it a pile of its own if it shared one. */
  isolate(itemId: string): Outcome<Site> {
    const shared = this.#sites.byItem.get(itemId);
    if (shared && shared.items.size > 1) {
      const data = { ...this.#facts.of(shared.inventory), position: shared.position, placedBy: shared.placedBy };
      const outcome = this.#host.transact((tx) => tx.move(itemId, this.create(tx, data)));
      if (!outcome.ok) return outcome;
    }
    const site = this.#sites.byItem.get(itemId);
    return site ? { ok: true, value: site } : notFound(itemId);
  }

  move(site: Site, position: Position, hauledBy: string | undefined): void {
    this.#sites.relocate(site, position, hauledBy);
    this.#moved.add(site);
  }

  /** Puts a pile into another owner's share. That is saved with the positions. */
  reassign(site: Site, placedBy: string): void {
    if (site.placedBy !== placedBy) this.#moved.add(site);
    site.placedBy = placedBy;
  }

  savePositions(now = Number.POSITIVE_INFINITY): void {
    if (this.#moved.size === 0 || now - this.#positionsSavedAt < SAVE_POSITIONS_MS) return;
    this.#positionsSavedAt = Date.now();
    const sites = [...this.#moved].filter((site) => this.#sites.byInventory.get(site.inventory) === site);
    const { ok } = this.#host.transact((tx) => {
      for (const { inventory, position, placedBy } of sites) this.#facts.update(tx, inventory, { position, placedBy });
    });
    if (ok) this.#moved.clear();
  }

  deleteIfEmpty(tx: Transaction, inventory: string): void {
    if (this.#isDone(inventory)) tx.deleteInventory(inventory);
  }

  sweep(): void {
    for (const inventory of this.#maybeEmpty) {
      if (!this.#isDone(inventory) || this.#host.transact((tx) => tx.deleteInventory(inventory)).ok)
        this.#maybeEmpty.delete(inventory);
    }
  }

  #goesWhenEmpty(inventory: string): boolean {
    const site = this.#sites.byInventory.get(inventory);
    return site !== undefined && (!site.chest || site.chest.corpse === true);
  }

  #isDone(inventory: string): boolean {
    const empty = this.#host.reads.itemCount(inventory) === 0 && this.#facts.stored(inventory) !== undefined;
    // A pile stays while items in the store belong on it.
    return empty && this.#goesWhenEmpty(inventory) && !this.#facts.lease?.awaiting.has(inventory);
  }
}
