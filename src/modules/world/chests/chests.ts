import type { Client } from "@colyseus/core";
import { MARKER } from "../../../catalog/built-in-templates.ts";
import type { Position } from "../../../catalog/definitions.ts";
import type { JsonFields } from "../../../catalog/json.ts";
import type { TemplateId } from "../../../catalog/names.ts";
import type { Outcome } from "../../../engine/outcome.ts";
import type { Inventory } from "../../../engine/records.ts";
import { gameFieldsOf } from "../../../engine/state.ts";
import type { Transaction } from "../../../engine/transaction.ts";
import type { LootDrop } from "../../../loot/roll.ts";
import type { Host } from "../../../server/host/module.ts";
import type { Player } from "../../../verbs/player.ts";
import type { WorldChest } from "../records.ts";
import type { Entities, Entity } from "../space/entities.ts";
import type { ChestData, WorldData } from "../world-data.ts";
import type { WorldRandom } from "../world-random.ts";
import type { WorldState } from "../world-state.ts";
import { ChestLoot } from "./chest-loot.ts";
import { PersonalChests } from "./personal-chests.ts";
import { SavedChests } from "./saved-chests.ts";

export interface OverflowEvent {
  /** The id of the chest or spawner. */
  readonly id: string;
  /** Loot that did not fit, and so was never made. */
  readonly drops: readonly LootDrop[];
}

/** What a chest's description is made from. */
export type ChestEntity = Pick<Entity, "inventory" | "position" | "chest">;

/** What is in chests: filling them when they are made, opened or restocked, and finding a player's own contents. */
export class Chests {
  readonly saved: SavedChests;
  readonly personal: PersonalChests;
  readonly loot: ChestLoot;
  readonly #host: Host;
  readonly #worldState: WorldState;
  readonly #entities: Entities;
  readonly #described = new WeakMap<Inventory, WorldChest>();

  constructor(host: Host, worldState: WorldState, entities: Entities, random: WorldRandom, world: string | undefined) {
    this.#host = host;
    this.#worldState = worldState;
    this.#entities = entities;
    this.loot = new ChestLoot(host, random);
    this.saved = new SavedChests(host, this.loot);
    this.personal = new PersonalChests(host, worldState, this.loot, world);
  }

  describe({ inventory: own, position, chest }: ChestEntity): WorldChest {
    const { id, template, saved, personal } = chest as ChestData;
    const inventory = personal ? undefined : saved ? this.saved.inventoryOf(id) : own;
    const value = gameFieldsOf(this.#host.reads.inventoryOf(own)?.state);
    return Object.defineProperty({ id, template, position, inventory }, "state", { value }) as WorldChest;
  }

  /** Frozen and cached, for `canOpen`, which is asked on every patch. */
  describeCached(entity: ChestEntity): WorldChest {
    const record = this.#host.reads.inventoryOf(entity.inventory);
    // The open transaction may have removed it.
    if (!record) return this.describe(entity);
    const known = this.#described.get(record);
    if (known && (!entity.chest?.saved || known.inventory === this.saved.inventoryOf(known.id))) return known;
    const chest = Object.freeze(this.describe(entity));
    this.#described.set(record, chest);
    return chest;
  }

  /** Unlike the index, it knows what the open transaction has made and removed. */
  find(id: string): ChestEntity | undefined {
    const entity = this.#entities.byChest.get(id);
    if (entity && this.#worldState.stored(entity.inventory)) return entity;
    return this.#uncommitted(this.#worldState.findUncommitted("chest", id));
  }

  all(): ChestEntity[] {
    const committed = [...this.#entities.byChest.values()].filter(({ inventory }) =>
      this.#worldState.stored(inventory),
    );
    return [...committed, ...this.#worldState.uncommitted().flatMap((inventory) => this.#uncommitted(inventory) ?? [])];
  }

  /** The pile or the chest whose contents an inventory holds. */
  entityOf(inventory: string): Entity | undefined {
    const { byInventory, byChest } = this.#entities;
    const entity = byInventory.get(inventory);
    if (entity) return entity;
    const copy = this.#worldState.of(inventory)?.copy;
    if (copy) return byInventory.get(this.personal.copies.entityOf(copy) ?? "");
    return byChest.get(this.saved.chestOf(inventory) ?? "");
  }

  /** `state` is the game's. `template` is the inventory's, where it differs from the one that the chest shows. */
  create(
    tx: Transaction,
    data: WorldData & { position: Position; chest: ChestData },
    { state, template = data.chest.template }: { state?: JsonFields; template?: TemplateId } = {},
  ): { chest: WorldChest; overflow: LootDrop[] } {
    const { chest } = data;
    const elsewhere = chest.saved || chest.personal;
    const inventory = this.#worldState.create(tx, elsewhere ? MARKER : template, data, { state });
    const overflow = elsewhere || chest.rollOnOpen ? [] : this.#fillOwn(tx, inventory, chest, undefined, chest.spawner);
    return { chest: this.describe({ ...data, inventory }), overflow };
  }

  /** Updates a chest that an earlier room seeded to match this room's `addChest` call. */
  redefine({ inventory, chest }: Entity, { loot, template }: Pick<ChestData, "loot" | "template">): void {
    if (!chest || chest.spawner !== undefined) return;
    // Only a chest that is saved by itself is loaded into whichever template it names.
    const next = {
      ...chest,
      loot,
      ...(chest.saved && !this.#host.reads.catalog.template(chest.template) && { template }),
    };
    if (next.loot === chest.loot && next.template === chest.template) return;
    this.#worldState.commit(inventory, { chest: next });
  }

  /** A personal chest's unloaded copies are deleted when their owners next open a personal chest. */
  remove(tx: Transaction, { inventory, chest }: ChestEntity): void {
    if (chest?.personal) this.personal.copies.deleteAll(tx, inventory);
    tx.deleteInventory(inventory);
  }

  /** The inventory that a player gets on opening a chest. The first opening makes or fills it. */
  contentsFor(
    player: Player,
    { inventory, chest }: Entity & { chest: ChestData },
  ): Outcome<string> | Promise<Outcome<string>> {
    const refused = this.loot.checkTemplate(chest);
    if (refused) return refused;
    if (chest.saved) return this.saved.open(player, chest);
    if (chest.personal) return this.personal.open(player, inventory, chest.id);
    if (this.#worldState.of(inventory)?.rolls) return { ok: true, value: inventory };
    const fill = (tx: Transaction): unknown => this.#fillOwn(tx, inventory, chest, player.client);
    const outcome = this.#host.transact(fill, { players: [player] });
    return outcome.ok ? { ok: true, value: inventory } : outcome;
  }

  /** Rolls into the space that is free, so that nothing which a player left there is lost. */
  restock(inventory: string, chest: ChestData): void {
    this.#host.transact((tx) => this.#fillOwn(tx, inventory, chest));
  }

  #uncommitted(inventory: string | undefined): ChestEntity | undefined {
    const { position, chest } = this.#worldState.of(inventory) ?? {};
    return inventory !== undefined && position && chest ? { inventory, position, chest } : undefined;
  }

  /** The count of rolls changes in the transaction that makes the items, so none is rolled twice. */
  #fillOwn(tx: Transaction, inventory: string, chest: ChestData, client?: Client, reportAs?: string): LootDrop[] {
    const { rolls = 0 } = this.#worldState.of(inventory) ?? {};
    this.#worldState.update(tx, inventory, { rolls: rolls + 1, refillAt: undefined });
    return this.loot.fill(tx, inventory, chest, client, rolls, reportAs);
  }
}
