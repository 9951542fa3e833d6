import type { Change } from "../../../engine/changes.ts";
import { type Refusal, refusal } from "../../../engine/outcome.ts";
import type { SavingEngine } from "../../../saving/saving-engine.ts";
import type { Site, Sites } from "../space/sites.ts";
import type { WorldOptions } from "../world-options.ts";
import { GAME } from "../world-state.ts";

const DEFAULT_MAX_ITEMS = 50_000;
const DEFAULT_MAX_ITEMS_PER_OWNER = 1000;

interface Charge {
  readonly placedBy: string | undefined;
  /** The pile's items at any depth. */
  readonly items: number;
  /** What it adds to its share: a player pays for the contents of bags too, and the game does not. */
  readonly cost: number;
}

/**
 * Divides the ground's `maxItems`. Each owner has a share, and all players together get half at most, so that no number
 * of them can crowd out the game. Piles of format 1 do not say who placed them: they count as one owner's, and only up
 * to one share, so that a world which they fill has room again.
 */
export class Shares {
  readonly #engine: SavingEngine;
  readonly #sites: Sites;
  readonly #max: { readonly all: number; readonly players: number; readonly owner: number };
  readonly #charges = new Map<string, Charge>();
  /** By `placedBy`. */
  readonly #used = new Map<string | undefined, number>();
  #total = 0;

  constructor(engine: SavingEngine, sites: Sites, { maxItems = DEFAULT_MAX_ITEMS, maxItemsPerOwner }: WorldOptions) {
    this.#engine = engine;
    this.#sites = sites;
    const owner = maxItemsPerOwner ?? Math.min(DEFAULT_MAX_ITEMS_PER_OWNER, Math.ceil(maxItems / 10));
    this.#max = { all: maxItems, players: Math.ceil(maxItems / 2), owner };
    engine.observe((changes) => {
      for (const change of changes) {
        this.#recount(change.inventory);
        if (change.type === "moved") this.#recount(change.from);
      }
    });
  }

  /** Refuses unless the game may add some world items to those that it had before this transaction. */
  checkGame(added: number): Refusal | undefined {
    const used = this.#usedBy(GAME) + Math.min(this.#usedByPlayers(), this.#max.players);
    return used + added > this.#max.all ? this.#full() : undefined;
  }

  /** Refuses unless an owner may pay for a pile as it is now, in the middle of a transaction. */
  checkOwner(owner: string, pile: string): Refusal | undefined {
    const { placedBy, cost = 0 } = this.#charges.get(pile) ?? {};
    const items = this.#itemsIn(pile);
    if (this.#usedBy(owner) + items - (placedBy === owner ? cost : 0) > this.#max.owner) {
      const message = `A player may have ${this.#max.owner} items on the ground, with what is in bags. Pick some up.`;
      return refusal("too_many_items", message);
    }
    const players = this.#usedByPlayers() + items - (placedBy === GAME || placedBy === undefined ? 0 : cost);
    return players > this.#max.players || players + this.#usedBy(GAME) > this.#max.all ? this.#full() : undefined;
  }

  /** The piles that hold more items than before some changes, which observers have not heard of yet. */
  grownBy(changes: readonly Change[]): Site[] {
    const grown: Site[] = [];
    for (const { inventory } of changes) {
      const charge = this.#charges.get(inventory);
      const site = charge && this.#itemsIn(inventory) > charge.items && this.#sites.byInventory.get(inventory);
      if (site && !grown.includes(site)) grown.push(site);
    }
    return grown;
  }

  #full(): Refusal {
    return refusal("too_many_items", "The ground has no room for more items.");
  }

  #itemsIn(pile: string): number {
    return this.#engine.tree.inventories.get(pile)?.count ?? 0;
  }

  #usedBy(placedBy: string | undefined): number {
    return this.#used.get(placedBy) ?? 0;
  }

  #usedByPlayers(): number {
    const unknown = this.#usedBy(undefined);
    return this.#total - this.#usedBy(GAME) - unknown + Math.min(unknown, this.#max.owner, this.#max.players / 2);
  }

  #recount(inventory: string): void {
    const [before, site] = [this.#charges.get(inventory), this.#sites.byInventory.get(inventory)];
    if (before) this.#add(before.placedBy, -before.cost);
    if (!site || site.chest) {
      this.#charges.delete(inventory);
      return;
    }
    const { placedBy } = site;
    const items = this.#itemsIn(inventory);
    const cost = placedBy === GAME ? site.items.size : items;
    this.#charges.set(inventory, { placedBy, items, cost });
    this.#add(placedBy, cost);
  }

  #add(placedBy: string | undefined, cost: number): void {
    const used = this.#usedBy(placedBy) + cost;
    if (used > 0) this.#used.set(placedBy, used);
    else this.#used.delete(placedBy);
    this.#total += cost;
  }
}
