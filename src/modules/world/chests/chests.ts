import type { Client } from "@colyseus/core";
import { MARKER } from "../../../catalog/built-in-templates.ts";
import type { ItemState, Position } from "../../../catalog/definitions.ts";
import type { Outcome } from "../../../engine/outcome.ts";
import type { Transaction } from "../../../engine/transaction.ts";
import type { LootDrop } from "../../../loot/roll.ts";
import type { Host } from "../../../server/host/module.ts";
import type { Player } from "../../../verbs/player.ts";
import type { WorldChest } from "../records.ts";
import type { Site, Sites } from "../space/sites.ts";
import type { ChestFacts, WorldFacts } from "../world-data.ts";
import type { Dice } from "../world-random.ts";
import type { Facts } from "../world-state.ts";
import { ChestLoot } from "./chest-loot.ts";
import { PersonalChests } from "./personal-chests.ts";
import { SavedChests } from "./saved-chests.ts";

export interface OverflowEvent {
  /** The id of the chest or spawner. */
  readonly id: string;
  /** Loot that did not fit, and so was never made. */
  readonly drops: readonly LootDrop[];
}

/** Each inventory state's fields that are the game's. `canOpen` gets them on every patch. */
const gameStates = new WeakMap<ItemState, ItemState>();

function gameFieldsOf(state: ItemState): ItemState {
  let fields = gameStates.get(state);
  if (!fields) {
    fields = Object.freeze(Object.fromEntries(Object.entries(state).filter(([field]) => !field.startsWith("$"))));
    gameStates.set(state, fields);
  }
  return fields;
}

/** What a chest's description is made from. */
export type ChestSite = Pick<Site, "inventory" | "position" | "chest">;

/** What is in chests: filling them when they are made, opened or restocked, and finding a player's own contents. */
export class Chests {
  readonly saved: SavedChests;
  readonly personal: PersonalChests;
  readonly loot: ChestLoot;
  readonly #host: Host;
  readonly #facts: Facts;
  readonly #sites: Sites;

  constructor(host: Host, facts: Facts, sites: Sites, dice: Dice, world: string | undefined) {
    this.#host = host;
    this.#facts = facts;
    this.#sites = sites;
    this.loot = new ChestLoot(host, dice);
    this.saved = new SavedChests(host, this.loot);
    this.personal = new PersonalChests(host, facts, this.loot, world);
  }

  describe({ inventory: own, position, chest }: ChestSite): WorldChest {
    const { id, template, saved, personal } = chest as ChestFacts;
    const inventory = personal ? undefined : saved ? this.saved.inventoryOf(id) : own;
    const value = gameFieldsOf(this.#host.reads.inventoryOf(own)?.state ?? {});
    return Object.defineProperty({ id, template, position, inventory }, "state", { value }) as WorldChest;
  }

  /** Unlike the index, it knows what the open transaction has made and removed. */
  find(id: string): ChestSite | undefined {
    const site = this.#sites.byChest.get(id);
    if (site && this.#facts.stored(site.inventory)) return site;
    return this.#uncommitted(this.#facts.findUncommitted("chest", id));
  }

  all(): ChestSite[] {
    const committed = [...this.#sites.byChest.values()].filter(({ inventory }) => this.#facts.stored(inventory));
    return [...committed, ...this.#facts.uncommitted().flatMap((inventory) => this.#uncommitted(inventory) ?? [])];
  }

  /** The pile or the chest whose contents an inventory holds. */
  siteOf(inventory: string): Site | undefined {
    const { byInventory, byChest } = this.#sites;
    const site = byInventory.get(inventory);
    if (site) return site;
    const copy = this.#facts.of(inventory)?.copy;
    if (copy) return byInventory.get(this.personal.copies.siteOf(inventory, copy) ?? "");
    return byChest.get(this.saved.chestOf(inventory) ?? "");
  }

  /** `state` is the game's. */
  create(
    tx: Transaction,
    data: WorldFacts & { position: Position; chest: ChestFacts },
    state?: ItemState,
  ): { chest: WorldChest; overflow: LootDrop[] } {
    const { chest } = data;
    const elsewhere = chest.saved || chest.personal;
    const inventory = this.#facts.create(tx, elsewhere ? MARKER : chest.template, data, { state });
    const overflow = elsewhere || chest.rollOnOpen ? [] : this.#fillOwn(tx, inventory, chest, undefined, chest.spawner);
    return { chest: this.describe({ ...data, inventory }), overflow };
  }

  /** Has a chest from an earlier run follow the game's `addChest` call of today. */
  redefine({ inventory, chest }: Site, { loot, template }: Pick<ChestFacts, "loot" | "template">): void {
    if (!chest || chest.spawner !== undefined) return;
    // Only a chest that is saved by itself is loaded into whichever template it names.
    const next = {
      ...chest,
      loot,
      ...(chest.saved && !this.#host.reads.catalog.template(chest.template) && { template }),
    };
    if (next.loot === chest.loot && next.template === chest.template) return;
    this.#facts.commit(inventory, { chest: next });
  }

  /** A personal chest's copies that are not loaded go when their owners' are next loaded. */
  remove(tx: Transaction, { inventory, chest }: ChestSite): void {
    if (chest?.personal) this.personal.copies.deleteAll(tx, inventory);
    tx.deleteInventory(inventory);
  }

  /** The inventory that a player gets on opening a chest. The first opening makes or fills it. */
  contentsFor(
    player: Player,
    { inventory, chest }: Site & { chest: ChestFacts },
  ): Outcome<string> | Promise<Outcome<string>> {
    const refused = this.loot.checkTemplate(chest);
    if (refused) return refused;
    if (chest.saved) return this.saved.open(player, chest);
    if (chest.personal) return this.personal.open(player, inventory, chest.id);
    if (this.#facts.of(inventory)?.rolls) return { ok: true, value: inventory };
    const fill = (tx: Transaction): unknown => this.#fillOwn(tx, inventory, chest, player.client);
    const outcome = this.#host.transact(fill, { players: [player] });
    return outcome.ok ? { ok: true, value: inventory } : outcome;
  }

  /** Rolls into the space that is free, so that nothing which a player left there is lost. */
  restock(inventory: string, chest: ChestFacts): void {
    this.#host.transact((tx) => this.#fillOwn(tx, inventory, chest));
  }

  #uncommitted(inventory: string | undefined): ChestSite | undefined {
    const { position, chest } = this.#facts.of(inventory) ?? {};
    return inventory !== undefined && position && chest ? { inventory, position, chest } : undefined;
  }

  /** The count of rolls changes in the transaction that makes the items, so none is rolled twice. */
  #fillOwn(tx: Transaction, inventory: string, chest: ChestFacts, client?: Client, reportAs?: string): LootDrop[] {
    const { rolls = 0 } = this.#facts.of(inventory) ?? {};
    this.#facts.update(tx, inventory, { rolls: rolls + 1, refillAt: undefined });
    return this.loot.fill(tx, inventory, chest, client, rolls, reportAs);
  }
}
