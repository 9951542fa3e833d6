import { type Client, ClientState, type Room } from "@colyseus/core";
import type { Change } from "../../engine/changes.ts";
import { isSecretChange } from "../../engine/secret-change.ts";
import { FieldEncoder, type FieldView } from "../colyseus/field-encoder.ts";
import { writeOnce } from "../colyseus/one-write.ts";
import { hookSerializer, sendPatch } from "../colyseus/serializer.ts";
import type { StateField } from "../colyseus/state-field.ts";
import type { Players } from "../players/players.ts";
import type { Session } from "../players/session.ts";
import type { RoomEngine } from "../room-engine.ts";
import { type Signal, signal } from "../saving/waiting.ts";
import type { Trades } from "../trade/trades.ts";
import type { OpenWorld } from "../world/open-world.ts";
import { packCatalog } from "./pack-catalog.ts";
import { type Audience, createShelves, entriesOf, NONE, NOTHING, SHELF_NAMES, type Shelves } from "./shelves.ts";
import { showsInGear } from "./writers.ts";

const BY_SESSION_ID = ["players", "equipment", "trades"] as const;

/** A player who has joined. Two that follow each other under one session id are two viewers. */
interface Viewer {
  readonly session: Session;
  readonly view: FieldView;
  /** Whether a client of theirs has been sent the field. */
  hasField: boolean;
  /** The session's revision that `own` was made for. */
  revision: number;
  own: Pick<Audience, "players" | "inventories">;
  /** What it was last shown of others. Undefined until its first patch. */
  others: object | undefined;
}

/** What is replicated as part of one state of the room. */
interface Replica {
  readonly encoder: FieldEncoder;
  readonly shelves: Shelves;
  readonly viewers: Map<Session, Viewer>;
}

/** Notes what changes between patches, and writes the plugin's field and each client's view of it once for each. */
export class Replicator {
  /** The name of the plugin's field in the room's state, known once the room is created. */
  field = "";
  readonly #room: Room;
  readonly #engine: RoomEngine;
  readonly #players: Players;
  readonly #world: OpenWorld | undefined;
  readonly #trades: Trades | undefined;
  #stateField: StateField | undefined;
  /** Made for the first viewer, and so after devMode has restored the refIds that it draws on. */
  #replica: Replica | undefined;
  /** The revision of the players for which all have a viewer. */
  #admitted = -1;
  /** The patch that deletes the field of an earlier state, for those who had dropped when it was sent. */
  readonly #missedDeletions = new WeakMap<Session, Uint8Array>();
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
    engine.observe((changes) => {
      // Noting a secret change would send nothing, but would reorder the rest of its patch.
      for (const change of changes) if (!isSecretChange(engine.catalog, change)) this.#touch(change);
    });
    if (world) world.sites.onMoved = (itemId) => this.#replica?.shelves.worldItems.touch(itemId);
    if (trades) trades.onChange = (sessionId) => this.#replica?.shelves.trades.touch(sessionId);
    engine.onLock = (itemId) => this.#replica?.shelves.inventories.touch(engine.inventoryOf(itemId)?.id, itemId);
  }

  /** Call it after the room's own `onCreate`, in which it may have assigned its state. */
  start(afterPatch: () => void): void {
    hookSerializer(this.#room, {
      onState: (field) => this.#startAfresh(field),
      beforePatch: () => this.#beforePatch(),
      afterPatch: () => {
        this.#patch?.resolve();
        this.#patch = undefined;
        afterPatch();
      },
      fullState: (client) => this.#fullState(client),
      root: () => this.#replica?.encoder.root,
    });
  }

  /** Resolves when the next patch has been sent, after which a client gets a reply. */
  nextPatch(client: Client): Promise<void> {
    this.#awaitingReplies.add(client);
    this.#patch ??= signal();
    return this.#patch.promise;
  }

  #beforePatch(): Map<Client, Uint8Array> {
    this.#world?.upkeep.tick(this.#players);
    this.#trades?.tick();
    if (this.#present.revision !== this.#players.revision) {
      const byInventory = new Map(this.#players.active().map(({ inventory, sessionId }) => [inventory, sessionId]));
      this.#present = { revision: this.#players.revision, sessionIds: new Set(byInventory.values()), byInventory };
    }
    const replica = this.#admit();
    const parts = replica ? this.#writePatch(replica) : new Map();
    if (this.#awaitingReplies.size > 0) writeOnce(this.#awaitingReplies);
    this.#awaitingReplies.clear();
    return parts;
  }

  #writePatch(replica: Replica): Map<Client, Uint8Array> {
    const { encoder, shelves, viewers } = replica;
    const outdated = this.#outdatedViewers(replica);
    for (const name of SHELF_NAMES) shelves[name].write();
    for (const viewer of outdated) {
      const audience = this.#audienceOf(viewer);
      for (const name of SHELF_NAMES) shelves[name].show(viewer.view, audience[name]);
    }
    for (const name of SHELF_NAMES) shelves[name].prune();

    const parts = new Map<Client, Uint8Array>();
    const { changed } = encoder;
    for (const { session, view } of changed ? viewers.values() : outdated) {
      if (session.client.state !== ClientState.JOINED) encoder.skipPatch(view);
      else if (changed || view.changed) {
        const part = encoder.patch(view);
        if (part.length > 0) parts.set(session.client, part);
      }
    }
    encoder.endPatch();
    for (const { session } of outdated) {
      if (this.#players.sessions.get(session.sessionId) !== session) viewers.delete(session);
    }
    return parts;
  }

  #fullState(client: Client): Uint8Array | undefined {
    const replica = this.#admit();
    const session = this.#players.sessions.get(client.sessionId);
    const viewer = session?.client === client ? replica?.viewers.get(session) : undefined;
    if (!replica || !viewer) return undefined;
    const deletion = this.#missedDeletions.get(viewer.session);
    if (deletion) sendPatch(client, deletion);
    this.#missedDeletions.delete(viewer.session);
    viewer.hasField = true;
    return replica.encoder.fullState(viewer.view, entriesOf(replica.encoder.root));
  }

  /** Those who may now see other entries than they did. In most patches there are none. */
  #outdatedViewers({ shelves, viewers }: Replica): Viewer[] {
    const outdated: Viewer[] = [];
    for (const viewer of viewers.values()) {
      const { session } = viewer;
      const others = this.#world?.sight.seenBy(session) ?? this.#present;
      // These may still show an earlier player who had this session id.
      if (!viewer.others) for (const name of BY_SESSION_ID) shelves[name].rewrite(session.sessionId);
      if (viewer.revision !== session.revision) {
        const inventories = new Set([session.inventory, session.inbox, ...session.opened.keys()]);
        [viewer.revision, viewer.own] = [session.revision, { players: new Set([session.sessionId]), inventories }];
        shelves.players.touch(session.sessionId);
      } else if (viewer.others === others && !session.ended) continue;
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
    const shelves = this.#replica?.shelves;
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

  /** Gives each player who has joined a viewer. */
  #admit(): Replica | undefined {
    if (this.#admitted === this.#players.revision || !this.#stateField) return this.#replica;
    this.#admitted = this.#players.revision;
    for (const session of this.#players.sessions.values()) {
      if (!session.joined) continue;
      this.#replica ??= this.#createReplica(this.#stateField);
      const { encoder, viewers } = this.#replica;
      if (viewers.has(session)) continue;
      const view = encoder.createView();
      viewers.set(session, { session, view, hasField: false, revision: -1, own: NOTHING, others: undefined });
    }
    return this.#replica;
  }

  #createReplica(field: StateField): Replica {
    const encoder = new FieldEncoder(field);
    encoder.root.catalog.hash = packCatalog(this.#engine.catalog).hash;
    const shelves = createShelves(encoder.root, this.#engine, this.#players.sessions, this.#world?.sites, this.#trades);
    return { encoder, shelves, viewers: new Map() };
  }

  /** A new state numbers its objects from 0 again, so clients must first forget the plugin's that had those numbers. */
  #startAfresh(field: StateField | undefined): void {
    if (this.#replica) {
      const { encoder, viewers } = this.#replica;
      encoder.deleteField();
      for (const { session, view, hasField } of viewers.values()) {
        if (session.client.state === ClientState.JOINED) sendPatch(session.client, encoder.patch(view));
        else if (hasField) this.#missedDeletions.set(session, encoder.patch(view));
      }
    }
    this.field = field?.name ?? this.field;
    [this.#stateField, this.#replica, this.#admitted] = [field, undefined, -1];
  }
}
