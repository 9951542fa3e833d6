import type { Client } from "@colyseus/core";
import { MARKER } from "../../catalog/built-in-templates.ts";
import type { Catalog } from "../../catalog/catalog.ts";
import type { Position } from "../../catalog/definitions.ts";
import type { JsonFields } from "../../catalog/json.ts";
import { quote } from "../../catalog/json.ts";
import { unknownNameError } from "../../catalog/unknown-name.ts";
import type { WithReason } from "../../engine/arguments.ts";
import { notFound } from "../../engine/arguments.ts";
import { refuse, refuseIf } from "../../engine/outcome.ts";
import { refuseSurplusArguments } from "../../engine/surplus-arguments.ts";
import type { Transaction } from "../../engine/transaction.ts";
import { findTable } from "../../loot/find-table.ts";
import type { LootDrop } from "../../loot/roll.ts";
import { checkTemplate } from "../../server/check-template.ts";
import { makeDrops } from "../../server/loot/make-drops.ts";
import type { ChestEntity } from "./chests/chests.ts";
import { leaveCorpse } from "./chests/death.ts";
import { scatter } from "./ground/scatter.ts";
import { toPosition, type WorldActor, type WorldChest, type WorldItem } from "./records.ts";
import {
  type ActorOptions,
  type ChestOptions,
  checkSeedingOptions,
  type ScatterOptions,
  type SpillOptions,
  type WorldItemOptions,
} from "./seeding-options.ts";
import { toWorldItem } from "./space/entities.ts";
import type { Spawners } from "./spawners.ts";
import { despawning, GAME, type WorldData } from "./world-data.ts";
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

function checkKind(catalog: Catalog, kind: string): void {
  if (!catalog.definition(kind)) throw unknownNameError(catalog, "kind", kind);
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
    return this.#step("addChest", options, (tx) => {
      const { host, chests, declared } = this.#parts;
      const { id, position, despawnMs, save: saved, state, reason, ...rest } = options;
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
    return this.#step("addItem", options, (tx) => {
      const { piles, shares, random } = this.#parts;
      const { id, kind, quantity, state, contents, context } = options;
      checkKind(tx.catalog, kind);
      const [stream, data] = [this.#seed(id), this.#pileData(options)];
      const items = tx.add(kind, piles.create(tx, data), {
        quantity,
        state,
        contents,
        context,
        seed: random.seedFor(stream),
      });
      if (data.placedBy === GAME) shares.chargeGame(tx, items.length);
      return items.map((item) => toWorldItem(tx, item, data));
    });
  }

  /** Destroys a chest with its contents. A saved chest only leaves the map. */
  removeChest(id: string, options: WithReason = {}): void {
    this.#step("removeChest", options, (tx) => this.#parts.chests.remove(tx, this.#find(id)));
  }

  /** Writes some fields of a chest's `state`. Undefined deletes a field. */
  setChestState(id: string, fields: JsonFields, options: WithReason = {}): WorldChest {
    return this.#step("setChestState", options, (tx) => {
      const entity = this.#find(id);
      if (entity.chest?.saved && !this.#parts.worldState.lease) refuse("bad_request", WOULD_BE_LOST);
      tx.setInventoryState(entity.inventory, fields);
      return this.#parts.chests.describe(entity);
    });
  }

  /** Puts a table's loot and some item trees on the ground, each stack at a spot of its own. Shares apply as for `addItem`. */
  scatter(options: ScatterOptions): WorldItem[] {
    return this.#step("scatter", options, (tx) => {
      for (const { kind } of options.items ?? []) checkKind(tx.catalog, kind);
      const stream = this.#seed(options.id);
      return scatter(tx, this.#parts, options, this.#pileData(options), stream);
    });
  }

  /** It has its template's starting items, and then the loot. */
  addActor(options: ActorOptions): WorldActor {
    return this.#step("addActor", options, (tx) => {
      const { host, actors, random, chests, worldState } = this.#parts;
      const { id = host.newId(), template, position, loot, context, stamp, save, state } = options;
      checkTemplate(tx.catalog, template);
      const table = loot === undefined ? undefined : findTable(tx.catalog, loot);
      const saved = (save && worldState.lease !== undefined) || undefined;
      const actor = actors.create(tx, template, { id, saved }, toPosition(position), state);
      if (!table) return actor;
      // Not by its id, with which it would get the same loot each time that it respawns.
      const roll = random.roll(table, { id, context, stamp }, this.#seed(undefined));
      chests.loot.report(
        tx,
        id,
        makeDrops(tx, roll, () => ({ parent: actor.inventory })),
      );
      return actor;
    });
  }

  /** Destroys an actor with all that it has. */
  removeActor(id: string, options: WithReason = {}): void {
    this.#step("removeActor", options, (tx) => {
      const actor = this.#parts.actors.find(id);
      if (actor) this.#parts.actors.remove(tx, actor);
      else refuseIf(notFound(id));
    });
  }

  /** Moves the items of a player, or of an actor by its id, into a new, take-only chest, which goes when it is empty. */
  spill(who: Pick<Client, "sessionId"> | string, options: SpillOptions = {}): WorldChest {
    return this.#step("spill", options, (tx) => {
      return leaveCorpse(tx, this.#parts, who, options);
    });
  }

  #pileData({ position, despawnMs, reserve }: WorldItemOptions | ScatterOptions): WorldData & { position: Position } {
    const [placedBy, reserved] = [this.#placer() ?? GAME, this.#parts.reservations.create(reserve)];
    return { position: toPosition(position), placedBy, ...despawning(despawnMs), ...reserved };
  }

  #step<T>(call: Parameters<typeof checkSeedingOptions>[0], options: WithReason, step: (tx: Transaction) => T): T {
    const checked = (): T => {
      checkSeedingOptions(call, options);
      return step(this.#tx);
    };
    return this.#parts.host.step(this.#tx, checked, options);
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

refuseSurplusArguments(WorldTransaction, { lengths: { spill: 2, removeChest: 2, removeActor: 2, setChestState: 3 } });
