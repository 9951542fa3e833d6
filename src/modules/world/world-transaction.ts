import type { Client } from "@colyseus/core";
import { CORPSE, CORPSE_OF, INBOX, MAIN, MARKER } from "../../catalog/built-in-templates.ts";
import { quote } from "../../catalog/json.ts";
import { didYouMean } from "../../catalog/suggest.ts";
import { notFound } from "../../engine/arguments.ts";
import { refuse, refuseIf } from "../../engine/outcome.ts";
import type { Transaction } from "../../engine/transaction.ts";
import type { StatePatch } from "../../engine/verbs/set-state.ts";
import { findTable } from "../../loot/find-table.ts";
import type { LootDrop } from "../../loot/roll.ts";
import { checkTemplate } from "../../server/check-template.ts";
import type { ChestEntity } from "./chests/chests.ts";
import { looseIn } from "./chests/corpses.ts";
import { spill } from "./chests/spill.ts";
import { toPosition, type WorldChest, type WorldItem } from "./records.ts";
import { type ChestOptions, checkSeedingOptions, type SpillOptions, type WorldItemOptions } from "./seeding-options.ts";
import { toWorldItem } from "./space/entities.ts";
import type { Spawners } from "./spawners.ts";
import { despawning, GAME } from "./world-data.ts";
import type { WorldParts } from "./world-parts.ts";

const WOULD_BE_LOST =
  "This chest outlasts its unsaved world, and its state would not. Use setInventoryState on its inventory.";

export interface AddedChest extends WorldChest {
  /** The loot that did not fit, and so was never made. */
  readonly overflow: readonly LootDrop[];
}

/** What all of a world's transactions share. */
export interface Seeding extends WorldParts {
  readonly spawners: Spawners;
  /** Tells apart the rooms that have had a saved world, in the names of random streams. */
  readonly run: string;
  /** The ids that `addChest` has been given in this room. Only the first call with one can redefine its chest. */
  readonly declared: Set<string>;
  /** How many things without an id have been made in this room, by the open transaction too. */
  unnamed: number;
}

/** The world's changes as steps of a transaction. Each returns its value; a refusal ends the transaction. */
export class WorldTransaction {
  readonly #tx: Transaction;
  readonly #parts: Seeding;

  constructor(tx: Transaction, parts: Seeding) {
    this.#tx = tx;
    this.#parts = parts;
  }

  /** In a transaction for a player, the chest counts as one item of their share of the ground. */
  addChest(options: ChestOptions): AddedChest {
    return this.#step((tx) => {
      checkSeedingOptions("addChest", options);
      const { host, chests, declared } = this.#parts;
      const { id, position, despawnMs, save: saved, state, ...rest } = options;
      checkTemplate(tx.catalog, rest.template);
      if (rest.loot !== undefined) findTable(tx.catalog, rest.loot);
      const stream = this.#seed(id);
      const data = {
        position: toPosition(position),
        chest: { id: id ?? host.newId(), stream, saved, ...rest },
        placedBy: this.#placer(),
        ...despawning(despawnMs),
      };
      const { chest, overflow } = chests.create(tx, data, { state });
      if (id !== undefined) host.afterCommit(tx, () => declared.add(id));
      return Object.assign(chest, { overflow });
    });
  }

  /** In a transaction for a player, the items count against their share of the ground, as a drop does. */
  addItem(options: WorldItemOptions): WorldItem[] {
    return this.#step((tx) => {
      checkSeedingOptions("addItem", options);
      const { piles, shares, random } = this.#parts;
      const { id, kind, quantity, state, contents, context, despawnMs } = options;
      if (!tx.catalog.definition(kind)) {
        const kinds = tx.catalog.items.map((definition) => definition.kind);
        throw new Error(`The catalog has no kind ${quote(kind)}.${didYouMean(kind, kinds)}`);
      }
      const [stream, position, placedBy] = [this.#seed(id), toPosition(options.position), this.#placer() ?? GAME];
      const pile = piles.create(tx, { position, placedBy, ...despawning(despawnMs) });
      const items = tx.add(kind, pile, { quantity, state, contents, context, seed: random.seedFor(stream) });
      if (placedBy === GAME) shares.chargeGame(tx, items.length);
      return items.map((item) => toWorldItem(item, { position }));
    });
  }

  /** Destroys a chest with its contents. A saved chest only leaves the map. */
  removeChest(id: string): void {
    this.#step((tx) => this.#parts.chests.remove(tx, this.#find(id)));
  }

  /** Writes some fields of a chest's `state`. Undefined deletes a field. */
  setChestState(id: string, fields: StatePatch): WorldChest {
    return this.#step((tx) => {
      const entity = this.#find(id);
      if (entity.chest?.saved && !this.#parts.worldState.lease) refuse("bad_request", WOULD_BE_LOST);
      tx.setInventoryState(entity.inventory, fields);
      return this.#parts.chests.describe(entity);
    });
  }

  /** Moves a player's items into a new, take-only chest, which goes when it is empty. Bound items stay. */
  spill(client: Pick<Client, "sessionId"> | string, options: SpillOptions = {}): WorldChest {
    return this.#step((tx) => {
      checkSeedingOptions("spill", options);
      const { host, hooks, chests, piles, corpses } = this.#parts;
      const player = host.players.require(client);
      const position = options.position ? toPosition(options.position) : hooks.position(player.client);
      if (!position) refuse("out_of_reach", "The player is not in the world. Pass a position.");
      refuseIf(player.ended);
      const { inventory } = player;
      // `player.inbox` is empty in a room that hides the inbox.
      const owned = [...(host.leases.of(inventory)?.inventories ?? [])];
      const inbox = owned.find((id) => tx.inventoryOf(id)?.template === INBOX) ?? "";
      const { keep = [], keepSlots: keepsSlots = false, dropFixed: dropsFixed = false } = options;
      const data = {
        position: hooks.ground(position),
        chest: { id: host.newId(), template: CORPSE, stream: "", takeOnly: true, corpse: true },
        placedBy: player.ownerKey,
        spilledAt: Date.now(),
        ...despawning(options.despawnMs),
      };
      const template = keepsSlots ? CORPSE_OF + tx.inventoryOf(inventory)?.template : CORPSE;
      const { chest } = chests.create(tx, data, { template });
      const [corpse, refuge] = [looseIn(tx, chest.inventory as string), { parent: inbox, container: MAIN }];
      spill(tx, { inventory, corpse, refuge, keepsSlots, dropsFixed }, [keep].flat());
      const emptied = options.despawnMs === undefined && corpses.gather(tx, player.ownerKey);
      if (emptied) piles.deleteIfEmpty(tx, emptied);
      return chest;
    });
  }

  #step<T>(step: (tx: Transaction) => T): T {
    return this.#parts.host.step(this.#tx, () => step(this.#tx));
  }

  #find(id: string): ChestEntity {
    const entity = this.#parts.chests.find(id);
    if (!entity) refuseIf(notFound(id));
    return entity as ChestEntity;
  }

  #placer(): string | undefined {
    return this.#parts.host.players.acting()[0]?.ownerKey;
  }

  /** Marks an id as used, in the transaction that uses it. Returns the name of the random stream to roll from. */
  #seed(id: string | undefined): string {
    const parts = this.#parts;
    const { host, spawners, worldState, chests } = parts;
    if (id === undefined) {
      // So a dry run rolls what the real one will, and changes no later roll.
      host.onRollback(this.#tx, () => parts.unnamed--);
      // No id has a line break, so the names of these streams are free.
      return `\n${parts.run} ${parts.unnamed++}`;
    }
    if (spawners.owns(id)) throw new Error(`${quote(id)} is the id of a spawner. Use another.`);
    if (spawners.markers.has(id) || worldState.findUncommitted("marker", id) || chests.find(id)) {
      refuse("already_seeded", `${quote(id)} has been seeded.`);
    }
    worldState.create(this.#tx, MARKER, { seeded: id, placedBy: this.#placer() });
    return id;
  }
}
