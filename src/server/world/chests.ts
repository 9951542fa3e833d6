import type { Client } from "@colyseus/core";
import { MARKER } from "../../catalog/built-in-templates.ts";
import type { Position, Spawner } from "../../catalog/definitions.ts";
import type { Outcome } from "../../engine/outcome.ts";
import type { Transaction } from "../../engine/transaction.ts";
import type { LootDrop } from "../../loot/roll.ts";
import type { Chest } from "../../protocol/player-verbs.ts";
import { makeDrops } from "../loot/make-drops.ts";
import type { Session } from "../players/session.ts";
import type { RoomEngine } from "../room-engine.ts";
import type { Holds } from "../saving/holds.ts";
import { type Dice, tableOf } from "./drops.ts";
import type { ChestFacts, Facts, WorldFacts } from "./facts.ts";
import { SavedChests } from "./saved-chests.ts";
import type { Site } from "./sites.ts";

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
  readonly #engine: RoomEngine;
  readonly #facts: Facts;
  readonly #dice: Dice;
  readonly #spawners: ReadonlyMap<string | undefined, Spawner>;
  /** The inventories of personal chests, by chest and then owner. */
  readonly #copies = new Map<string, Map<string, string>>();

  constructor(engine: RoomEngine, facts: Facts, dice: Dice, holds: Holds) {
    this.#engine = engine;
    this.#facts = facts;
    this.#dice = dice;
    this.#spawners = new Map(engine.catalog.spawners.map((spawner) => [spawner.id, spawner]));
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

  remove(tx: Transaction, { inventory, chest }: Site): void {
    for (const copy of this.#copies.get(chest?.id ?? "")?.values() ?? []) tx.deleteInventory(copy);
    tx.deleteInventory(inventory);
  }

  /** The inventory that a player gets on opening a chest. The first opening makes or fills it. */
  contentsFor(
    { client, hold }: Session,
    { inventory, chest }: Site & { chest: ChestFacts },
  ): Outcome<string> | Promise<Outcome<string>> {
    if (chest.saved) return this.#loadSaved(chest, client);
    const owner = hold?.key ?? "";
    const existing = chest.personal
      ? this.#copies.get(chest.id)?.get(owner)
      : this.#facts.of(inventory)?.rolls && inventory;
    if (existing) return { ok: true, value: existing };
    const open = (tx: Transaction): { id: string; overflow: LootDrop[] } => {
      if (!chest.personal) return { id: inventory, overflow: this.#fillOwn(tx, inventory, chest, client) };
      const id = this.#facts.create(tx, chest.template, { copy: { chest: chest.id, owner } });
      return { id, overflow: this.#fill(tx, id, chest, client, owner) };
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
    let overflow: LootDrop[] = [];
    const outcome = await this.saved.load(chest, (tx, into) => {
      overflow = this.#fill(tx, into, chest, client, "saved");
    });
    if (outcome.ok) this.report(chest.id, overflow);
    return outcome;
  }

  /** The count of rolls changes in the transaction that makes the items, so none is rolled twice. */
  #fillOwn(tx: Transaction, inventory: string, chest: ChestFacts, client?: Client): LootDrop[] {
    const { rolls = 0 } = this.#facts.of(inventory) ?? {};
    this.#facts.update(inventory, { rolls: rolls + 1, refillAt: undefined });
    return this.#fill(tx, inventory, chest, client, rolls);
  }

  #fill(
    tx: Transaction,
    parent: string,
    chest: ChestFacts,
    client: Client | undefined,
    occasion: string | number,
  ): LootDrop[] {
    const { catalog } = this.#engine;
    const spawner = this.#spawners.get(chest.spawner);
    const table = spawner ? tableOf(spawner) : catalog.lootTable(chest.loot ?? "");
    return makeDrops(tx, this.#dice.roll(table, { id: chest.id, client }, chest.stream, occasion), () => ({ parent }));
  }
}
