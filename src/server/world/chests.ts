import type { Client } from "@colyseus/core";
import { MARKER } from "../../catalog/built-in-templates.ts";
import type { Position } from "../../catalog/definitions.ts";
import type { Outcome, Refusal } from "../../engine/outcome.ts";
import type { Transaction } from "../../engine/transaction.ts";
import type { LootDrop } from "../../loot/roll.ts";
import type { Chest } from "../../protocol/player-verbs.ts";
import type { Session } from "../players/session.ts";
import type { RoomEngine } from "../room-engine.ts";
import type { Holds } from "../saving/holds.ts";
import { ChestLoot } from "./chest-loot.ts";
import type { Dice } from "./drops.ts";
import type { ChestFacts, Facts, WorldFacts } from "./facts.ts";
import { SavedChests } from "./saved-chests.ts";
import type { Site, Sites } from "./sites.ts";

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
  readonly loot: ChestLoot;
  readonly #engine: RoomEngine;
  readonly #facts: Facts;
  readonly #sites: Sites;
  /** The inventories of personal chests, by chest and then owner. */
  readonly #copies = new Map<string, Map<string, string>>();
  /** Saved chests that were found never to have been filled, while their loot table was missing. */
  readonly #unfilled = new Set<string>();

  constructor(engine: RoomEngine, facts: Facts, sites: Sites, dice: Dice, holds: Holds) {
    this.#engine = engine;
    this.#facts = facts;
    this.#sites = sites;
    this.loot = new ChestLoot(engine.catalog, dice);
    this.saved = new SavedChests(holds);
    facts.watch((inventory, before, after) => {
      const { chest = "", owner = "" } = (after ?? before)?.copy ?? {};
      const copies = this.#copies.get(chest) ?? new Map<string, string>();
      if (after?.copy) this.#copies.set(chest, copies.set(owner, inventory));
      else if (copies.get(owner) === inventory && copies.delete(owner) && copies.size === 0) this.#copies.delete(chest);
    });
  }

  describe({ inventory, position, chest }: Pick<Site, "inventory" | "position" | "chest">): WorldChest {
    const { id, template, saved, personal } = chest as ChestFacts;
    return { id, template, position, inventory: personal ? undefined : saved ? this.saved.inventoryOf(id) : inventory };
  }

  /** The pile or the chest whose contents an inventory holds. */
  siteOf(inventory: string): Site | undefined {
    const { byInventory, byChest } = this.#sites;
    return (
      byInventory.get(inventory) ??
      byChest.get(this.#facts.of(inventory)?.copy?.chest ?? this.saved.chestOf(inventory) ?? "")
    );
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

  remove(tx: Transaction, { inventory, chest }: Site): void {
    for (const copy of this.#copies.get(chest?.id ?? "")?.values() ?? []) tx.deleteInventory(copy);
    tx.deleteInventory(inventory);
  }

  /** The inventory that a player gets on opening a chest. The first opening makes or fills it. */
  contentsFor(
    { client, hold }: Session,
    { inventory, chest }: Site & { chest: ChestFacts },
  ): Outcome<string> | Promise<Outcome<string>> {
    const refused = this.loot.checkTemplate(chest);
    if (refused) return refused;
    if (chest.saved) return this.#loadSaved(chest, client);
    const owner = hold?.key ?? "";
    const existing = chest.personal
      ? this.#copies.get(chest.id)?.get(owner)
      : this.#facts.of(inventory)?.rolls && inventory;
    if (existing) return { ok: true, value: existing };
    const open = (tx: Transaction): { id: string; overflow: LootDrop[] } => {
      if (!chest.personal) return { id: inventory, overflow: this.#fillOwn(tx, inventory, chest, client) };
      const id = this.#facts.create(tx, chest.template, { copy: { chest: chest.id, owner } });
      return { id, overflow: this.loot.fill(tx, id, chest, client, owner) };
    };
    const outcome = this.#engine.transact(open, { asker: hold });
    if (!outcome.ok) return outcome;
    this.report(chest.id, outcome.value.overflow);
    return { ok: true, value: outcome.value.id };
  }

  /** A player with no owner id will never be back for their own contents. */
  forget({ hold }: Session): void {
    if (!hold || hold.saved) return;
    const copies = [...this.#copies.values()].flatMap((byOwner) => byOwner.get(hold.key) ?? []);
    for (const copy of copies) this.#engine.deleteInventory(copy);
  }

  /** Rolls into the space that is free, so that nothing which a player left there is lost. */
  restock(inventory: string, chest: ChestFacts): void {
    const outcome = this.#engine.transact((tx) => this.#fillOwn(tx, inventory, chest));
    if (outcome.ok) this.report(chest.id, outcome.value);
  }

  report(id: string, drops: readonly LootDrop[]): void {
    if (drops.length === 0) return;
    this.#engine.events.queue("overflow", { id, drops });
    this.#engine.events.deliver();
  }

  async #loadSaved(chest: ChestFacts, client: Client): Promise<Outcome<string>> {
    // Only a load tells whether it has been filled, and one such load is enough.
    const refused = (): Refusal | undefined => (this.#unfilled.has(chest.id) ? this.loot.checkTable(chest) : undefined);
    let overflow: LootDrop[] = [];
    const outcome =
      refused() ??
      (await this.saved.load(chest, (tx, into) => {
        if (this.loot.checkTable(chest)) this.#unfilled.add(chest.id);
        overflow = this.loot.fill(tx, into, chest, client, "saved");
      }));
    if (outcome.ok) this.report(chest.id, overflow);
    return refused() ?? outcome;
  }

  /** The count of rolls changes in the transaction that makes the items, so none is rolled twice. */
  #fillOwn(tx: Transaction, inventory: string, chest: ChestFacts, client?: Client): LootDrop[] {
    const { rolls = 0 } = this.#facts.of(inventory) ?? {};
    this.#facts.update(inventory, { rolls: rolls + 1, refillAt: undefined });
    return this.loot.fill(tx, inventory, chest, client, rolls);
  }
}
