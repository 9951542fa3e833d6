import { GROUND, MAIN } from "../../catalog/built-in-templates.ts";
import type { ItemState, Position } from "../../catalog/definitions.ts";
import type { Change } from "../../engine/changes.ts";
import type { Inventory, Item } from "../../engine/records.ts";
import type { Transaction } from "../../engine/transaction.ts";
import type { WorldItem } from "../../protocol/player-verbs.ts";
import type { RoomEngine } from "../room-engine.ts";
import { HOLD_FIELD } from "../saving/hold.ts";
import { currentTemplate } from "../saving/upgrade.ts";
import { SpatialIndex } from "./spatial-index.ts";

export interface ChestFacts {
  readonly id: string;
  readonly template: string;
  /** Set if its contents are saved by themselves, and loaded while it is open. */
  readonly saved?: { readonly loot?: string };
}

/** What the world keeps in an inventory's state. Being in the engine, it is undone and saved together with the items. */
export interface WorldFacts {
  readonly position?: Position;
  readonly chest?: ChestFacts;
  /** An id that has been seeded. */
  readonly seeded?: string;
}

/** A pile or a chest. */
export interface Site {
  readonly inventory: string;
  readonly position: Position;
  readonly chest: ChestFacts | undefined;
  /** The ids of a pile's world items. */
  readonly items: Set<string>;
}

const WORLD_FIELD = "$world";

function factsOf(inventory: Inventory | undefined): WorldFacts {
  return (inventory?.state[WORLD_FIELD] ?? {}) as WorldFacts;
}

/** An index of the world. It follows the engine's changes, so commits, loads and undos all keep it right. */
export class Sites {
  readonly index: SpatialIndex<Site>;
  readonly byInventory = new Map<string, Site>();
  readonly byChest = new Map<string, Site>();
  readonly byItem = new Map<string, Site>();
  readonly seeded = new Set<string>();
  /** Piles that stay even when empty, as items in the store belong on them. */
  kept: ReadonlySet<string> = new Set();
  readonly #engine: RoomEngine;
  readonly #holdKey: string | undefined;
  readonly #range: number;
  #changed: SpatialIndex<Site> | undefined;
  readonly #emptied = new Set<Site>();

  constructor(engine: RoomEngine, range: number, holdKey: string | undefined) {
    this.index = new SpatialIndex(range);
    this.#range = range;
    this.#engine = engine;
    this.#holdKey = holdKey;
    engine.observe((changes) => {
      for (const change of changes) this.#follow(change);
    });
  }

  /** Makes an inventory that is part of the world, and returns its id. */
  create(tx: Transaction, template: string, facts: WorldFacts): string {
    const state = { [WORLD_FIELD]: facts, [HOLD_FIELD]: this.#holdKey } as unknown as ItemState;
    return tx.createInventory(this.#engine.tree.newId(), template, { state, belongsTo: null }).id;
  }

  worldItem(id: string): WorldItem | undefined {
    const [site, item] = [this.byItem.get(id), this.#engine.item(id)];
    return site && item && toWorldItem(item, site.position);
  }

  /** Deletes the piles that are empty. */
  sweep(): void {
    for (const site of this.#emptied) {
      const empty =
        this.byInventory.get(site.inventory) === site && site.items.size === 0 && !this.kept.has(site.inventory);
      if (!empty || this.#engine.deleteInventory(site.inventory).ok) this.#emptied.delete(site);
    }
  }

  /** The sites that came, went, gained or lost an item since the last call, if there are any. */
  takeChanged(): SpatialIndex<Site> | undefined {
    const changed = this.#changed;
    this.#changed = undefined;
    return changed;
  }

  #noteChange(site: Site): void {
    this.#changed ??= new SpatialIndex(this.#range);
    this.#changed.add(site);
  }

  #follow(change: Change): void {
    if (change.type === "inventory") {
      if (!change.before) this.#add(change.inventory, factsOf(change.after));
      if (!change.after) this.#delete(change.inventory, factsOf(change.before));
      return;
    }
    const { id, place } = change.item;
    const before = this.byItem.get(id);
    const site = change.type === "removed" ? undefined : this.byInventory.get(place.parent);
    const after = site?.chest ? undefined : site;
    if (before === after) return;
    for (const each of [before, after]) if (each) this.#noteChange(each);
    before?.items.delete(id);
    if (before?.items.size === 0) this.#emptied.add(before);
    after?.items.add(id);
    if (after) this.byItem.set(id, after);
    else this.byItem.delete(id);
  }

  #add(inventory: string, { position, chest, seeded }: WorldFacts): void {
    if (seeded !== undefined) this.seeded.add(seeded);
    if (!position) return;
    const current = chest && { ...chest, template: currentTemplate(this.#engine.catalog, chest.template) };
    const site = { inventory, position, chest: current, items: new Set<string>() };
    this.byInventory.set(inventory, site);
    if (chest) this.byChest.set(chest.id, site);
    else this.#emptied.add(site);
    this.index.add(site);
    this.#noteChange(site);
  }

  #delete(inventory: string, { seeded }: WorldFacts): void {
    if (seeded !== undefined) this.seeded.delete(seeded);
    const site = this.byInventory.get(inventory);
    if (!site) return;
    this.byInventory.delete(inventory);
    if (site.chest) this.byChest.delete(site.chest.id);
    this.index.delete(site);
    this.#noteChange(site);
  }
}

export function toWorldItem({ id, kind, quantity, state }: Item, position: Position): WorldItem {
  return Object.freeze({ id, kind, quantity, state, position });
}

export function createPile(tx: Transaction, sites: Sites, position: Position): { parent: string; container: string } {
  return { parent: sites.create(tx, GROUND, { position }), container: MAIN };
}
