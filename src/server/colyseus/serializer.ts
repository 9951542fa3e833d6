// The plugin's field must be written once for each patch, after `onBeforePatch` and the clock's timers, and must reach a
// client in the same message as the game's changes. No hook of a room allows that, so its serializer is wrapped.
import { type Client, Protocol, type Room, type Serializer } from "@colyseus/core";
import type { Schema } from "@colyseus/schema";
import { logError } from "../../log.ts";
import { growFullStateBuffer, mustGrowFullStateBuffer, mustGuardAdditions } from "./buffers.ts";
import { expectMembers } from "./internals.ts";
import { skipRefIds } from "./ref-ids.ts";
import { claimField, mustShieldField, type StateField, shieldField } from "./state-field.ts";
import { cacheRefIds, restoreWithoutField, showToOperators } from "./state-json.ts";

export interface SerializerHooks {
  /** The room has a state, or a new one. Undefined if a new one lacks the plugin's field. */
  onState(field: StateField | undefined): void;
  /** Returns the plugin's part of the patch, for each joined client that has one. The map is used up. */
  beforePatch(): Map<Client, Uint8Array>;
  afterPatch(): void;
  /** Returns the plugin's part of a client's full state. */
  fullState(client: Client): Uint8Array | undefined;
  /** All that is being replicated. */
  root(): Schema | undefined;
}

const PATCH_HEADER = Uint8Array.of(Protocol.ROOM_STATE_PATCH);

/** Sends a patch that has nothing of the game's. */
export function sendPatch(client: Client, bytes: Uint8Array): void {
  client.raw(Buffer.concat([PATCH_HEADER, bytes]));
}

/** Hooks the serializer that a room has now, and any that it gets by assigning a new state. */
export function hookSerializer(room: Room, hooks: SerializerHooks): void {
  let field: StateField | undefined = claimField(room.state as Schema);
  let { refIds } = field;
  const current: Serializer<Schema> = Reflect.get(room, "_serializer");
  expectMembers("Room._serializer", current, { applyPatches: "function", getFullState: "function" });
  mustGuardAdditions();
  const shielded = mustShieldField();
  const frames = new Frames();

  const adopt = (serializer: Serializer<Schema>): void => {
    if (mustGrowFullStateBuffer()) growFullStateBuffer(serializer);
    if (field) restoreWithoutField(field);
    hooks.onState(field);
    const { applyPatches, getFullState } = serializer;
    serializer.applyPatches = (clients, ...rest) => {
      const parts = hooks.beforePatch();
      const ownChanged = parts.size > 0;
      if (shielded && field) for (const { view } of clients) shieldField(view, field.index);
      const changed = frames.send(clients, parts, (standIns) => applyPatches.call(serializer, standIns, ...rest));
      hooks.afterPatch();
      return changed || ownChanged;
    };
    serializer.getFullState = (client, ...rest) => {
      const part = client && hooks.fullState(client);
      const frame = getFullState.call(serializer, client, ...rest);
      return part ? Buffer.concat([frame, part]) : frame;
    };
  };
  adopt(current);

  const { setSerializer } = room;
  room.setSerializer = (serializer) => {
    setSerializer.call(room, serializer);
    const { reset } = serializer;
    serializer.reset = (state) => {
      serializer.reset = reset;
      serializer.reset(state);
      try {
        field = claimField(state as Schema);
        skipRefIds(field.refIds, refIds.nextUniqueId);
        refIds = field.refIds;
      } catch (error) {
        field = undefined;
        logError("Clients are sent no inventories.", error);
      }
      adopt(serializer as Serializer<Schema>);
    };
  };
  cacheRefIds(room, () => field);
  showToOperators(room, () => field, hooks.root);
}

/** Joins the plugin's part of a patch to the frame that the game's serializer sends each client. */
class Frames {
  readonly #standIns = new WeakMap<Client, Client>();
  #parts = new Map<Client, Uint8Array>();
  #last: { readonly frame: Uint8Array; readonly copy: Uint8Array } | undefined;

  /** `applyPatches` gets stand-ins for the clients. A client that it sends nothing gets its part alone. */
  send(clients: Client[], parts: Map<Client, Uint8Array>, applyPatches: (standIns: Client[]) => boolean): boolean {
    this.#parts = parts;
    this.#last = undefined;
    const standIns: Client[] = [];
    for (const client of clients) standIns.push(this.#standIns.get(client) ?? this.#createStandIn(client));
    const changed = applyPatches(standIns);
    for (const [client, part] of parts) sendPatch(client, part);
    return changed;
  }

  #createStandIn(client: Client): Client {
    const raw: Client["raw"] = (frame, ...rest) => client.raw(this.#complete(client, frame), ...rest);
    const standIn = new Proxy(client, { get: (_, key) => (key === "raw" ? raw : Reflect.get(client, key)) });
    this.#standIns.set(client, standIn);
    return standIn;
  }

  #complete(client: Client, frame: Uint8Array): Uint8Array {
    const part = this.#parts.get(client);
    if (part) {
      this.#parts.delete(client);
      return Buffer.concat([frame, part]);
    }
    // The next patch overwrites the frame, which may by then still wait in a socket, behind a catalog or a cork.
    if (this.#last?.frame !== frame) this.#last = { frame, copy: Buffer.from(frame) };
    return this.#last.copy;
  }
}
