import { type Client, ClientState, type Room } from "@colyseus/core";
import type { Schema } from "@colyseus/schema";
import { InventoryState, PlayerSchema } from "../../../schema/index.ts";
import type { Change } from "../../engine/changes.ts";
import { isSecretChange } from "../../engine/secret-change.ts";
import { checkViewInternals } from "../colyseus/client-view.ts";
import { writeOnce } from "../colyseus/one-write.ts";
import { hookSerializer } from "../colyseus/serializer.ts";
import { findStateField } from "../colyseus/state-field.ts";
import type { Players } from "../players/players.ts";
import type { RoomEngine } from "../room-engine.ts";
import { type Signal, signal } from "../saving/waiting.ts";
import type { Trades } from "../trade/trades.ts";
import type { OpenWorld } from "../world/open-world.ts";
import { packCatalog } from "./pack-catalog.ts";
import { type Audience, createShelves, entriesOf, NONE, NOTHING, SHELF_NAMES, type Shelves } from "./shelves.ts";
import { type Viewer, Viewers } from "./viewers.ts";
import { showsInGear } from "./writers.ts";

interface Bound {
  readonly root: InventoryState;
  readonly shelves: Shelves;
  readonly canary: PlayerSchema;
}

/** Notes what changes between patches, and writes the room's state and its clients' views once before each. */
export class Replicator {
  /** The name of the plugin's field in the room's state, known once the room is created. */
  field = "";
  readonly #room: Room;
  readonly #engine: RoomEngine;
  readonly #players: Players;
  readonly #world: OpenWorld | undefined;
  readonly #trades: Trades | undefined;
  readonly #viewers: Viewers;
  #bound: Bound | undefined;
  /** Session ids, and those by inventory id, as of a revision of the players. */
  #present = { revision: -1, sessionIds: NONE, byInventory: new Map<string, string>() };
  #patch: Signal<void> | undefined;
  readonly #awaitingReplies = new Set<Client>();

  constructor(
    room: Room,
    engine: RoomEngine,
    players: Players,
    world: OpenWorld | undefined,
    trades: Trades | undefined,
  ) {
    this.#room = room;
    this.#engine = engine;
    this.#players = players;
    this.#world = world;
    this.#trades = trades;
    this.#viewers = new Viewers(room, players);
    engine.observe((changes) => {
      // Noting a secret change would send nothing, but would reorder the rest of its patch.
      for (const change of changes) if (!isSecretChange(engine.catalog, change)) this.#touch(change);
    });
    if (world) world.sites.onMoved = (itemId) => this.#bound?.shelves.worldItems.touch(itemId);
    if (trades) trades.onChange = (sessionId) => this.#bound?.shelves.trades.touch(sessionId);
    engine.onLock = (itemId) => this.#bound?.shelves.inventories.touch(engine.inventoryOf(itemId)?.id, itemId);
  }

  /** Call it after the room's own `onCreate`, in which it may have assigned its state. */
  start(afterPatch: () => void): void {
    this.field = findStateField(this.#room.state);
    checkViewInternals();
    hookSerializer(this.#room, {
      beforePatch: () => this.beforePatch(),
      afterPatch: () => {
        this.afterPatch();
        afterPatch();
      },
      beforeFullState: (client) => this.beforeFullState(client),
      entries: () => this.entries(),
    });
  }

  /** Resolves when the next patch has been sent, after which a client gets a reply. */
  nextPatch(client: Client): Promise<void> {
    this.#awaitingReplies.add(client);
    this.#patch ??= signal();
    return this.#patch.promise;
  }

  afterPatch(): void {
    this.#patch?.resolve();
    this.#patch = undefined;
  }

  /** Returns the most bytes that were added to one view. */
  beforePatch(): number {
    // First, as it runs the game's listeners, which may change views.
    this.#world?.upkeep.tick(this.#players);
    this.#trades?.tick();
    const shelves = this.#repairViews();
    if (this.#present.revision !== this.#players.revision) {
      const byInventory = new Map(this.#players.active().map(({ inventory, sessionId }) => [inventory, sessionId]));
      this.#present = { revision: this.#players.revision, sessionIds: new Set(byInventory.values()), byInventory };
    }
    const outdated = this.#outdatedViewers(shelves);
    for (const name of SHELF_NAMES) shelves[name].write();
    let mostBytes = 0;
    for (const viewer of outdated) {
      const { session, view } = viewer;
      const audience = this.#audienceOf(viewer);
      for (const name of SHELF_NAMES) shelves[name].show(view, audience[name]);
      if (session.client.state !== ClientState.JOINED) view.dropQueuedChanges();
      mostBytes = Math.max(mostBytes, view.pendingBytes);
      view.pendingBytes = 0;
      if (!this.#viewers.isPresent(session)) this.#viewers.bySession.delete(session);
    }
    for (const name of SHELF_NAMES) shelves[name].prune();
    if (this.#awaitingReplies.size > 0) writeOnce(this.#awaitingReplies);
    this.#awaitingReplies.clear();
    return mostBytes;
  }

  /** A full state must have all that the client was last sent, or its resync would keep what has gone since. */
  beforeFullState(client: Client): void {
    this.#repairViews();
    const session = this.#players.sessions.get(client.sessionId);
    if (session) this.#viewers.bySession.get(session)?.view.dropQueuedChanges();
  }

  entries(): Schema[] {
    return this.#bound ? entriesOf(this.#bound.root) : [];
  }

  /** Those who may now see other entries than they did. In most patches there are none. */
  #outdatedViewers(shelves: Shelves): Viewer[] {
    const outdated: Viewer[] = [];
    for (const viewer of this.#viewers.bySession.values()) {
      const { session } = viewer;
      const others = this.#world?.sight.seenBy(session) ?? this.#present;
      if (viewer.revision !== session.revision) {
        const inventories = new Set([session.inventory, session.inbox, ...session.opened.keys()]);
        [viewer.revision, viewer.own] = [session.revision, { players: new Set([session.sessionId]), inventories }];
        shelves.players.touch(session.sessionId);
      } else if (viewer.others === others) continue;
      viewer.others = others;
      outdated.push(viewer);
    }
    return outdated;
  }

  #audienceOf({ session, own }: Viewer): Audience {
    if (session.ended) return NOTHING;
    const seen = this.#world?.sight.seenBy(session);
    return {
      players: own.players,
      inventories: own.inventories,
      equipment: seen?.players ?? this.#present.sessionIds,
      worldItems: seen?.worldItems ?? NONE,
      chests: seen?.chests ?? NONE,
      trades: this.#trades ? own.players : NONE,
    };
  }

  #touch(change: Change): void {
    const shelves = this.#bound?.shelves;
    if (!shelves) return;
    const itemId = change.type === "inventory" ? undefined : change.item.id;
    for (const inventory of "from" in change && change.from !== change.inventory
      ? [change.from, change.inventory]
      : [change.inventory]) {
      shelves.inventories.touch(inventory, itemId);
      if (showsInGear(this.#engine, inventory, change))
        shelves.equipment.touch(this.#present.byInventory.get(inventory), itemId);
    }
    shelves.worldItems.touch(itemId);
  }

  #repairViews(): Shelves {
    const { root, shelves, canary } = this.#bind();
    this.#viewers.repair(root, canary);
    return shelves;
  }

  /** Starts afresh if the field is not the one that was written: devMode restores a copy of an older one. */
  #bind(): Bound {
    if (this.#bound && Reflect.get(this.#room.state, this.field) === this.#bound.root) return this.#bound;
    const root = new InventoryState();
    root.catalog.hash = packCatalog(this.#engine.catalog).hash;
    const canary = new PlayerSchema();
    root.players.set("", canary);
    Reflect.set(this.#room.state, this.field, root);
    this.#bound = {
      root,
      canary,
      shelves: createShelves(root, this.#engine, this.#players.sessions, this.#world?.sites, this.#trades),
    };
    return this.#bound;
  }
}
