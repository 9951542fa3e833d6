import { type Client, ClientState, type Room } from "@colyseus/core";
import type { Schema } from "@colyseus/schema";
import type { Change } from "../../engine/changes.ts";
import { changesToAssemblies } from "../../engine/contents/parts.ts";
import { isSecretChange } from "../../engine/secret-change.ts";
import type { SavingEngine } from "../../saving/saving-engine.ts";
import { FieldEncoder } from "../colyseus/field-encoder.ts";
import type { FieldView } from "../colyseus/field-view.ts";
import { sendPatch } from "../colyseus/frames.ts";
import { writeOnce } from "../colyseus/one-write.ts";
import { hookSerializer } from "../colyseus/serializer.ts";
import { safeShortcuts } from "../colyseus/shortcuts.ts";
import type { StateField } from "../colyseus/state-field.ts";
import type { Players } from "../players/players.ts";
import type { Session } from "../players/session.ts";
import { packCatalog } from "./pack-catalog.ts";
import { type Audience, type MapSource, type MapWrites, NO_KEYS, ownKey, ReplicatedMap } from "./replicated-map.ts";
import { equipmentWriter, inventoryWriter, playerWriter, showsInGear } from "./writers.ts";

/** A player who has joined. Two that follow each other under one session id are two viewers. */
interface Viewer {
  readonly session: Session;
  readonly view: FieldView;
  /** Whether a client of theirs has been sent the field. */
  hasField: boolean;
  /** True until their first patch. */
  isNew: boolean;
}

/** What is replicated as part of one state of the room. */
interface Replica {
  readonly encoder: FieldEncoder;
  readonly maps: Map<MapSource, ReplicatedMap<Schema>>;
  /** Of each audience, as of the last patch. */
  readonly versions: Map<MapSource, unknown>;
  readonly viewers: Map<Session, Viewer>;
  /** Those who have come, gone, or opened or closed something. In most patches there are none. */
  readonly revised: Set<Viewer>;
}

/** Notes what changes between patches, and writes the plugin's field and each client's view of it once for each. */
export class Replicator {
  /** The name of the plugin's field in the room's state, known once the room is created. */
  field = "";
  readonly #room: Room;
  readonly #engine: SavingEngine;
  readonly #players: Players;
  readonly #core: Record<"players" | "inventories" | "equipment", MapSource>;
  readonly #sources: MapSource[];
  #sight: Audience = { keysFor: () => this.#present.sessionIds, version: () => this.#present };
  #stateField: StateField | undefined;
  /** Made for the first viewer, and so after devMode has restored the refIds that it draws on. */
  #replica: Replica | undefined;
  /** The revision of the players for which all have a viewer. */
  #admitted = -1;
  /** The patch that deletes the field of an earlier state, for those who had dropped when it was sent. */
  readonly #missedDeletions = new WeakMap<Session, Uint8Array>();
  /** Session ids, and those by inventory id, as of a revision of the players. */
  #present = { revision: -1, sessionIds: NO_KEYS, byInventory: new Map<string, string>() };
  #unhook: (() => void) | undefined;
  #patch: PromiseWithResolvers<void> | undefined;
  readonly #awaitingReplies = new Set<Client>();

  constructor(room: Room, engine: SavingEngine, players: Players) {
    this.#room = room;
    this.#engine = engine;
    this.#players = players;
    this.#core = {
      players: { mapIn: (root) => root.players, audience: ownKey(), ...playerWriter(players.sessions) },
      inventories: {
        mapIn: (root) => root.inventories,
        audience: {
          keysFor: ({ inventory, inbox, opened }) => new Set([inventory, ...(inbox ? [inbox] : []), ...opened.keys()]),
          version: () => 0,
        },
        ...inventoryWriter(engine),
      },
      equipment: {
        mapIn: (root) => root.equipment,
        audience: {
          keysFor: (player) => this.#sight.keysFor(player),
          takeToggled: (player) => this.#sight.takeToggled?.(player),
          version: () => versionOf(this.#sight),
        },
        ...equipmentWriter(engine, players.sessions),
      },
    };
    this.#sources = Object.values(this.#core);
    engine.observe((changes) => {
      if (!this.#replica) return;
      // Noting a secret change would send nothing, but would reorder the rest of its patch.
      for (const change of changes) {
        if (isSecretChange(engine.catalog, change)) continue;
        this.#touch(this.#replica, change);
        if (engine.tree.refits.used)
          for (const each of changesToAssemblies(engine.tree, change)) this.#touch(this.#replica, each);
      }
    });
    engine.onLock = (itemId) =>
      this.#replica?.maps.get(this.#core.inventories)?.touch(engine.inventoryOf(itemId)?.id, itemId);
  }

  /** Adds a module's map. Call it before `start`. */
  replicate(source: MapSource): MapWrites {
    if (this.#stateField) throw new Error("A module must make its replicated map in its `setup`.");
    this.#sources.push(source);
    return { touch: (key) => this.#replica?.maps.get(source)?.touch(key) };
  }

  setSight(audience: Audience): void {
    this.#sight = audience;
  }

  /** How many entries of modules' maps, such as world items, a player was last sent. */
  entriesSeenBy(session: Session): number {
    const view = this.#replica?.viewers.get(session)?.view;
    const ofModules = this.#sources.slice(Object.keys(this.#core).length);
    return ofModules.reduce((sum, source) => sum + ((view && this.#replica?.maps.get(source)?.countIn(view)) ?? 0), 0);
  }

  /** Call it after the room's own `onCreate`, in which it may have assigned its state. */
  start(beforePatch: () => void): void {
    this.#unhook = hookSerializer(this.#room, {
      onState: (field) => this.#startAfresh(field),
      beforePatch: () => {
        beforePatch();
        return this.#beforePatch();
      },
      afterPatch: () => {
        this.#patch?.resolve();
        this.#patch = undefined;
      },
      fullState: (client) => this.#fullState(client),
      root: () => this.#replica?.encoder.root,
    });
  }

  /** Call it when the room has closed. */
  stop(): void {
    this.#unhook?.();
    this.#replica?.encoder.dispose();
    [this.#stateField, this.#replica] = [undefined, undefined];
  }

  /** Resolves when the next patch has been sent, after which a client gets a reply. */
  nextPatch(client: Client): Promise<void> {
    this.#awaitingReplies.add(client);
    this.#patch ??= Promise.withResolvers();
    return this.#patch.promise;
  }

  #beforePatch(): Map<Client, Uint8Array> {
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

  #writePatch({ encoder, maps, versions, viewers, revised }: Replica): Map<Client, Uint8Array> {
    const due = [...revised];
    for (const viewer of due) {
      const { sessionId, ended } = viewer.session;
      // An entry may still show an earlier player who had this session id.
      if (viewer.isNew) for (const map of maps.values()) map.rewrite(sessionId);
      viewer.isNew = false;
      maps.get(this.#core.players)?.touch(sessionId);
      if (!ended) revised.delete(viewer);
    }
    const ended = [...revised];
    for (const map of maps.values()) map.write();
    for (const [source, map] of maps) {
      const version = versionOf(source.audience);
      const askAll = version !== versions.get(source);
      versions.set(source, version);
      for (const { session, view } of askAll ? viewers.values() : due) {
        map.show(
          view,
          session.ended ? NO_KEYS : source.audience.keysFor(session),
          source.audience.takeToggled?.(session),
        );
      }
    }
    for (const map of maps.values()) map.prune();

    const parts = encoder.patch();
    for (const viewer of ended) {
      const { session, view } = viewer;
      if (this.#players.sessions.get(session.sessionId) === session) continue;
      viewers.delete(session);
      revised.delete(viewer);
      session.onRevised = undefined;
      encoder.deleteView(view);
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
    return replica.encoder.fullState(viewer.view);
  }

  #touch({ maps }: Replica, change: Change): void {
    const itemId = change.type === "inventory" ? undefined : change.item.id;
    for (const inventory of "from" in change && change.from !== change.inventory
      ? [change.from, change.inventory]
      : [change.inventory]) {
      maps.get(this.#core.inventories)?.touch(inventory, itemId);
      if (showsInGear(this.#engine, inventory, change))
        maps.get(this.#core.equipment)?.touch(this.#present.byInventory.get(inventory) ?? inventory, itemId);
    }
    for (const source of this.#sources) if (source.keyOf) maps.get(source)?.touch(source.keyOf(change));
  }

  /** Gives each player who has joined a viewer, and notes those whose session has ended. */
  #admit(): Replica | undefined {
    if (this.#admitted === this.#players.revision || !this.#stateField) return this.#replica;
    this.#admitted = this.#players.revision;
    for (const session of this.#players.sessions.values()) {
      if (!session.joined) continue;
      this.#replica ??= this.#createReplica(this.#stateField);
      const { encoder, viewers, revised } = this.#replica;
      if (viewers.has(session)) continue;
      const viewer = { session, view: encoder.createView(session), hasField: false, isNew: true };
      viewers.set(session, viewer);
      revised.add(viewer);
      session.onRevised = () => revised.add(viewer);
    }
    for (const { ended, onRevised } of this.#replica?.viewers.keys() ?? []) if (ended) onRevised?.();
    return this.#replica;
  }

  #createReplica(field: StateField): Replica {
    const encoder = new FieldEncoder(field, safeShortcuts());
    encoder.root.catalog.hash = packCatalog(this.#engine.catalog).hash;
    const maps = new Map(this.#sources.map((source) => [source, new ReplicatedMap(encoder, source)]));
    return { encoder, maps, versions: new Map(), viewers: new Map(), revised: new Set() };
  }

  /** A new state numbers its objects from 0 again, so clients must first forget the plugin's that had those numbers. */
  #startAfresh(field: StateField | undefined): void {
    if (this.#replica) {
      const { encoder, viewers } = this.#replica;
      const deletionFor = encoder.deleteField();
      for (const { session, view, hasField } of viewers.values()) {
        if (session.client.state === ClientState.JOINED) sendPatch(session.client, deletionFor(view));
        else if (hasField) this.#missedDeletions.set(session, deletionFor(view));
      }
    }
    this.field = field?.name ?? this.field;
    [this.#stateField, this.#replica, this.#admitted] = [field, undefined, -1];
  }
}

/** An audience without a version has a new one each time. */
function versionOf(audience: Audience): unknown {
  return audience.version ? audience.version() : Number.NaN;
}
