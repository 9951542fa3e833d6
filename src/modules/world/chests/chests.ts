import type { Client } from "@colyseus/core";
import { MARKER } from "../../../catalog/built-in-templates.ts";
import type { Position } from "../../../catalog/definitions.ts";
import type { Outcome } from "../../../engine/outcome.ts";
import type { Transaction } from "../../../engine/transaction.ts";
import type { LootDrop } from "../../../loot/roll.ts";
import { parseKey } from "../../../saving/keys.ts";
import { leaseKeyOf } from "../../../saving/lease.ts";
import type { Leases } from "../../../saving/leases.ts";
import type { SavingEngine } from "../../../saving/saving-engine.ts";
import type { Session } from "../../../server/players/session.ts";
import type { Chest } from "../records.ts";
import type { Site, Sites } from "../space/sites.ts";
import type { Dice } from "../world-random.ts";
import type { ChestFacts, Facts, WorldFacts } from "../world-state.ts";
import { ChestLoot } from "./chest-loot.ts";
import { PersonalChests } from "./personal-chests.ts";
import { SavedChests } from "./saved-chests.ts";

export interface WorldChest extends Chest {
  /** The id to use as a `parent`. A personal chest has none, and a saved one only while somebody has it open. */
  readonly inventory: string | undefined;
}

export interface OverflowEvent {
  /** The id of the chest or spawner. */
  readonly id: string;
  /** Loot that did not fit, and so was never made. */
  readonly drops: readonly LootDrop[];
}

/** What is in chests: filling them when they are made, opened or restocked, and finding a player's own contents. */
export class Chests {
  readonly saved: SavedChests;
  readonly personal: PersonalChests;
  readonly loot: ChestLoot;
  readonly #engine: SavingEngine;
  readonly #facts: Facts;
  readonly #sites: Sites;

  constructor(engine: SavingEngine, facts: Facts, sites: Sites, dice: Dice, leases: Leases) {
    this.#engine = engine;
    this.#facts = facts;
    this.#sites = sites;
    this.loot = new ChestLoot(engine, dice);
    this.saved = new SavedChests(leases, this.loot);
    this.personal = new PersonalChests(engine, facts, leases, this.loot);
  }

  describe({ inventory, position, chest }: Pick<Site, "inventory" | "position" | "chest">): WorldChest {
    const { id, template, saved, personal } = chest as ChestFacts;
    return { id, template, position, inventory: personal ? undefined : saved ? this.saved.inventoryOf(id) : inventory };
  }

  /** The pile or the chest whose contents an inventory holds. */
  siteOf(inventory: string): Site | undefined {
    const { byInventory, byChest } = this.#sites;
    const site = byInventory.get(inventory);
    if (site) return site;
    const copy = this.#facts.of(inventory)?.copy;
    if (copy) return byInventory.get(this.personal.copies.siteOf(copy) ?? "");
    const key = parseKey(leaseKeyOf(this.#engine.tree.inventories.get(inventory)?.record));
    return key?.type === "chest" ? byChest.get(key.name) : undefined;
  }

  create(
    tx: Transaction,
    facts: WorldFacts & { position: Position; chest: ChestFacts },
  ): WorldChest & { overflow: LootDrop[] } {
    const { chest } = facts;
    const elsewhere = chest.saved || chest.personal;
    const inventory = this.#facts.create(tx, elsewhere ? MARKER : chest.template, facts);
    const overflow = elsewhere || chest.rollOnOpen ? [] : this.#fillOwn(tx, inventory, chest);
    return { ...this.describe({ ...facts, inventory }), overflow };
  }

  /** Has a chest from an earlier run follow the game's `addChest` call of today. */
  redefine({ inventory, chest }: Site, { loot, template }: Pick<ChestFacts, "loot" | "template">): void {
    if (!chest || chest.spawner !== undefined) return;
    // Only a chest that is saved by itself is loaded into whichever template it names.
    const next = { ...chest, loot, ...(chest.saved && !this.#engine.catalog.template(chest.template) && { template }) };
    if (next.loot === chest.loot && next.template === chest.template) return;
    this.#engine.transact(() => this.#facts.update(inventory, { chest: next }));
  }

  /** A personal chest's copies that are not loaded go when their owners' are next loaded. */
  remove(tx: Transaction, { inventory, chest }: Site): void {
    if (chest?.personal) this.personal.copies.deleteAll(tx, inventory);
    tx.deleteInventory(inventory);
  }

  /** The inventory that a player gets on opening a chest. The first opening makes or fills it. */
  contentsFor(
    session: Session,
    { inventory, chest }: Site & { chest: ChestFacts },
  ): Outcome<string> | Promise<Outcome<string>> {
    const refused = this.loot.checkTemplate(chest);
    if (refused) return refused;
    if (chest.saved) return this.saved.open(session, chest);
    if (chest.personal) return this.personal.open(session, inventory, chest.id);
    if (this.#facts.of(inventory)?.rolls) return { ok: true, value: inventory };
    const { client, lease } = session;
    const outcome = this.#engine.transact((tx) => this.#fillOwn(tx, inventory, chest, client), { asker: lease });
    if (!outcome.ok) return outcome;
    this.loot.report(chest.id, outcome.value);
    return { ok: true, value: inventory };
  }

  /** Rolls into the space that is free, so that nothing which a player left there is lost. */
  restock(inventory: string, chest: ChestFacts): void {
    const outcome = this.#engine.transact((tx) => this.#fillOwn(tx, inventory, chest));
    if (outcome.ok) this.loot.report(chest.id, outcome.value);
  }

  /** The count of rolls changes in the transaction that makes the items, so none is rolled twice. */
  #fillOwn(tx: Transaction, inventory: string, chest: ChestFacts, client?: Client): LootDrop[] {
    const { rolls = 0 } = this.#facts.of(inventory) ?? {};
    this.#facts.update(inventory, { rolls: rolls + 1, refillAt: undefined });
    return this.loot.fill(tx, inventory, chest, client, rolls);
  }
}
