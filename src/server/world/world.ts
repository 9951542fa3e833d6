import { MARKER } from "../../catalog/built-in-templates.ts";
import type { ItemState, Position, Spawner } from "../../catalog/definitions.ts";
import { quote } from "../../catalog/json.ts";
import { LIMITS } from "../../catalog/limits.ts";
import type { Seed } from "../../catalog/random.ts";
import { didYouMean } from "../../catalog/suggest.ts";
import { checkFields, isPlainName, notFound } from "../../engine/arguments.ts";
import { type Outcome, refuse } from "../../engine/outcome.ts";
import type { Transaction } from "../../engine/transaction.ts";
import { findTable } from "../../loot/find-table.ts";
import type { Drop } from "../../loot/roll.ts";
import { type Chest, toPosition, type WorldItem } from "../../protocol/player-verbs.ts";
import { checkTemplate } from "../options.ts";
import type { RoomEngine } from "../room-engine.ts";
import { fillChest, rollDrops, type SeededDrop } from "./fill-chest.ts";
import type { SavedChests } from "./saved-chests.ts";
import { type ChestFacts, createPile, type Site, type Sites, toWorldItem } from "./sites.ts";
import { isPosition } from "./spatial-index.ts";

export interface ChestOptions {
  /** What players open it by. Each id is seeded once in a world, ever. Default: a generated one. */
  readonly id?: string;
  readonly template: string;
  readonly position: Position;
  /** A loot table that fills it, once. Default: none. */
  readonly loot?: string;
  /** Saves its contents under its `id`, apart from the world, for whichever room opens it next. Default: false. */
  readonly save?: boolean;
}

export interface WorldItemOptions {
  /** Not the item's id: a name for this seeding, which happens once in a world, ever. Default: none. */
  readonly id?: string;
  readonly kind: string;
  /** More than one stack's worth makes several world items. Default: 1. */
  readonly quantity?: number;
  readonly state?: ItemState;
  readonly position: Position;
}

export interface WorldChest extends Chest {
  /** The id to use as a `parent`. A saved chest has one only while somebody has it open. */
  readonly inventory: string | undefined;
}

export interface WorldParts {
  readonly engine: RoomEngine;
  readonly sites: Sites;
  readonly savedChests: SavedChests;
  readonly seed: Seed;
  /** Tells the runs of a saved world apart. */
  readonly run: string;
}

/**
 * The game's side of chests and ground items. A mistake in the options throws; an id that was seeded before is the
 * refusal `already_seeded`, which `onCreate` can ignore.
 */
export class World {
  readonly #parts: WorldParts;
  #unnamed = 0;

  constructor(parts: WorldParts, spawners: readonly Spawner[]) {
    this.#parts = parts;
    for (const spawner of spawners) this.#spawn(spawner);
  }

  /** `overflow` is the loot that did not fit, and so was never made. */
  addChest(options: ChestOptions): Outcome<WorldChest & { readonly overflow: readonly Drop[] }> {
    const { engine, seed } = this.#parts;
    const { id, template, position, loot, save } = options;
    checkTemplate(engine.catalog, template);
    const pools = loot === undefined ? [] : findTable(engine.catalog, loot).pools;
    if (save && id === undefined) throw new Error("A saved chest needs an `id`, under which it is saved.");
    return this.#seed(options, ["id", "template", "position", "loot", "save"], (tx) => {
      const chest = { id: id ?? engine.tree.newId(), template, ...(save && { saved: { loot } }) };
      const drops = save ? [] : rollDrops(engine.catalog, pools, seed, this.#streamOf(id));
      return this.#createChest(tx, chest, toPosition(position), drops);
    });
  }

  addItem(options: WorldItemOptions): Outcome<WorldItem[]> {
    const { engine, sites } = this.#parts;
    const { kind, quantity, state } = options;
    if (!engine.catalog.definition(kind)) {
      const kinds = engine.catalog.items.map((definition) => definition.kind);
      throw new Error(`The catalog has no kind ${quote(kind)}.${didYouMean(String(kind), kinds)}`);
    }
    return this.#seed(options, ["id", "kind", "quantity", "state", "position"], (tx) => {
      const position = toPosition(options.position);
      const seed = JSON.stringify([String(this.#parts.seed), this.#streamOf(options.id)]);
      const items = tx.add(kind, createPile(tx, sites, position), { quantity, state, seed });
      return items.map((item) => toWorldItem(item, position));
    });
  }

  /** Destroys a chest with its contents. A saved chest only leaves the map. */
  removeChest(id: string): Outcome<void> {
    const site = this.#parts.sites.byChest.get(id);
    return site ? this.#parts.engine.deleteInventory(site.inventory) : notFound(id);
  }

  chest(id: string): WorldChest | undefined {
    const site = this.#parts.sites.byChest.get(id);
    return site && this.#describe(site);
  }

  chests(): WorldChest[] {
    return [...this.#parts.sites.byChest.values()].map((site) => this.#describe(site));
  }

  worldItem(id: string): WorldItem | undefined {
    return this.#parts.sites.worldItem(id);
  }

  worldItems(): WorldItem[] {
    return [...this.#parts.sites.byItem.keys()].flatMap((id) => this.worldItem(id) ?? []);
  }

  #spawn(spawner: Spawner): void {
    const { engine, sites, seed } = this.#parts;
    const { id, chest: template, entries } = spawner;
    if (sites.seeded.has(id)) return;
    const outcome = this.#seed(spawner, Object.keys(spawner), (tx) => {
      const position = toPosition(spawner.position);
      const drops = rollDrops(engine.catalog, [{ rolls: 1, entries }], seed, id);
      if (template !== undefined) this.#createChest(tx, { id, template }, position, drops);
      else if (drops.length > 0) {
        const pile = createPile(tx, sites, position);
        for (const { kind, ...drop } of drops) tx.add(kind, pile, { ...drop, reason: "loot" });
      }
    });
    if (!outcome.ok) throw new Error(`The spawner "${id}" failed. ${outcome.message}`);
  }

  /** No id has a line break, so these names are free. A saved world's next run must not roll the same again. */
  #streamOf(id: string | undefined): string {
    return id ?? `\n${this.#parts.run} ${this.#unnamed++}`;
  }

  /** The marker is part of the same transaction as what it marks, so no crash can come between them. */
  #seed<T>(
    options: Pick<ChestOptions, "id" | "position">,
    fields: string[],
    steps: (tx: Transaction) => T,
  ): Outcome<T> {
    const { engine, sites } = this.#parts;
    const { id, position } = options;
    const seedOnce = (tx: Transaction): T => {
      checkFields(options, "The options", fields);
      if (!isPosition(position))
        refuse("bad_request", "A position must be { x, y } or { x, y, z }, with finite numbers.");
      if (id !== undefined) {
        if (!isPlainName(id)) refuse("bad_request", `An id must be 1 to ${LIMITS.nameLength} plain characters.`);
        if (sites.seeded.has(id) || sites.byChest.has(id)) refuse("already_seeded", `${quote(id)} has been seeded.`);
        sites.create(tx, MARKER, { seeded: id });
      }
      return steps(tx);
    };
    const outcome = engine.transact(seedOnce, { reason: "seed" });
    if (!outcome.ok && outcome.code === "bad_request") throw new TypeError(outcome.message);
    return outcome;
  }

  #createChest(
    tx: Transaction,
    chest: ChestFacts,
    position: Position,
    drops: readonly SeededDrop[],
  ): WorldChest & { overflow: Drop[] } {
    const inventory = this.#parts.sites.create(tx, chest.saved ? MARKER : chest.template, { position, chest });
    return { ...this.#describe({ inventory, position, chest }), overflow: fillChest(tx, inventory, drops) };
  }

  #describe({ inventory, position, chest }: Omit<Site, "items">): WorldChest {
    const { id, template, saved } = chest as ChestFacts;
    return { id, template, position, inventory: saved ? this.#parts.savedChests.inventoryOf(id) : inventory };
  }
}
