import { GROUND, MAIN } from "../../../catalog/built-in-templates.ts";
import type { Position } from "../../../catalog/definitions.ts";
import { notFound } from "../../../engine/arguments.ts";
import type { Outcome } from "../../../engine/outcome.ts";
import type { ContainerPlace } from "../../../engine/records.ts";
import type { Transaction } from "../../../engine/transaction.ts";
import type { SavingEngine } from "../../../saving/saving-engine.ts";
import type { Site, Sites } from "../space/sites.ts";
import { distance } from "../space/spatial-index.ts";
import type { Facts, WorldFacts } from "../world-state.ts";

/** Something that physics moves on every tick is saved this often. */
const SAVE_POSITIONS_MS = 1000;

/** The piles on the ground: making them, moving them, and clearing away those that are empty. */
export class Piles {
  /** Piles that stay even when empty, as items in the store belong on them. */
  kept: ReadonlySet<string> = new Set();
  readonly #engine: SavingEngine;
  readonly #facts: Facts;
  readonly #sites: Sites;
  /** The inventories that may have become empty. */
  readonly #suspects = new Set<string>();
  readonly #moved = new Set<Site>();
  #positionsSavedAt = 0;

  constructor(engine: SavingEngine, facts: Facts, sites: Sites) {
    this.#engine = engine;
    this.#facts = facts;
    this.#sites = sites;
    facts.watch((inventory, before, after) => {
      const site = sites.byInventory.get(inventory);
      if (!site || !before || !after?.position) return;
      // An undo can take back what was saved of a pile, while the pile stays as it is.
      if (distance(site.position, after.position) > 0 || after.placedBy !== site.placedBy) this.#moved.add(site);
    });
    engine.observe((changes) => {
      for (const change of changes) {
        const inventory = change.type === "moved" ? change.from : change.inventory;
        if (this.#goesWhenEmpty(inventory)) this.#suspects.add(inventory);
      }
    });
  }

  create(tx: Transaction, facts: WorldFacts & { readonly position: Position }): Required<ContainerPlace> {
    return { parent: this.#facts.create(tx, GROUND, facts), container: MAIN };
  }

  /** A world item's site, after giving it a pile of its own if it shared one. */
  isolate(itemId: string): Outcome<Site> {
    const shared = this.#sites.byItem.get(itemId);
    if (shared && shared.items.size > 1) {
      const facts = { ...this.#facts.of(shared.inventory), position: shared.position, placedBy: shared.placedBy };
      const outcome = this.#engine.transact((tx) => tx.move(itemId, this.create(tx, facts)));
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
    const { ok } = this.#engine.transact(() => {
      for (const { inventory, position, placedBy } of sites) this.#facts.update(inventory, { position, placedBy });
    });
    if (ok) this.#moved.clear();
  }

  deleteIfEmpty(tx: Transaction, inventory: string): void {
    if (this.#isDone(inventory)) tx.deleteInventory(inventory);
  }

  sweep(): void {
    for (const inventory of this.#suspects) {
      if (!this.#isDone(inventory) || this.#engine.deleteInventory(inventory).ok) this.#suspects.delete(inventory);
    }
  }

  #goesWhenEmpty(inventory: string): boolean {
    const site = this.#sites.byInventory.get(inventory);
    return site !== undefined && (!site.chest || site.chest.corpse === true);
  }

  #isDone(inventory: string): boolean {
    const empty = this.#engine.tree.inventories.get(inventory)?.count === 0;
    return empty && this.#goesWhenEmpty(inventory) && !this.kept.has(inventory);
  }
}
