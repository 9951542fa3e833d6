// The plugin's field must be written once for each patch, after `onBeforePatch` and the clock's timers, and must reach a
// client in the same message as the game's changes. No hook of a room allows that, so its serializer is wrapped.
import type { Client, Room, Serializer } from "@colyseus/core";
import type { Schema } from "@colyseus/schema";
import { logError } from "../../log.ts";
import { growFullStateBuffer, mustGrowFullStateBuffer, mustGuardAdditions } from "./buffers.ts";
import { FallbackPatches } from "./fallback-patches.ts";
import { Frames, sendPatch } from "./frames.ts";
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

/** Hooks the serializer that a room has now, and any that it gets by assigning a new state. Returns what to call when it closes. */
export function hookSerializer(room: Room, hooks: SerializerHooks): () => void {
  let field: StateField | undefined = claimField(room.state as Schema);
  let { refIds } = field;
  const current: Serializer<Schema> = Reflect.get(room, "_serializer");
  expectMembers("Room._serializer", current, { applyPatches: "function", getFullState: "function" });
  mustGuardAdditions();
  const shielded = mustShieldField();
  const frames = new Frames((view) => shielded && field && shieldField(view, field.index));
  const fallback = new FallbackPatches(room, () => {
    for (const [client, part] of hooks.beforePatch()) sendPatch(client, part);
    hooks.afterPatch();
  });

  const adopt = (serializer: Serializer<Schema>): void => {
    if (mustGrowFullStateBuffer()) growFullStateBuffer(serializer);
    if (field) restoreWithoutField(field);
    hooks.onState(field);
    const { applyPatches, getFullState } = serializer;
    serializer.applyPatches = (clients, ...rest) => {
      fallback.postpone();
      const parts = hooks.beforePatch();
      const ownChanged = parts.size > 0;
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
  return () => fallback.stop();
}
