// State and views must be written exactly once for each patch, and last of all: a game may still change its views in
// `onBeforePatch` and in clock timers. No public hook runs that late, so the serializer's methods are wrapped.

import type { Client, Room, Serializer } from "@colyseus/core";
import type { Schema } from "@colyseus/schema";
import { type FullStateEncoder, skipUnseenEntries } from "./full-state.ts";
import { expectInternals } from "./internals.ts";
import { type EncoderRoot, forgetRemovedEntries } from "./ref-counts.ts";

export interface SerializerHooks {
  /** Returns the most bytes that one structure may need, beyond the usual, in the patch that follows. */
  beforePatch(): number;
  afterPatch(): void;
  beforeFullState(client: Client): void;
  /** The plugin's entries that are in the state now. */
  entries(): readonly Schema[];
}

interface Encoder extends FullStateEncoder {
  readonly root: EncoderRoot;
  sharedBuffer: Uint8Array;
  ensureCapacity(buffer: Uint8Array, offset: number): Uint8Array;
  _resizeBuffer(buffer: Uint8Array, usedOffset: number): Uint8Array;
}

interface SchemaSerializer extends Serializer<unknown> {
  readonly encoder: Encoder;
  fullEncodeBuffer: Uint8Array;
}

/** Hooks the serializer that a room has now, and any that it gets by assigning a new state. */
export function hookSerializer(room: Room, hooks: SerializerHooks): void {
  const current: SchemaSerializer = Reflect.get(room, "_serializer");
  expectInternals("SchemaSerializer", current, { encoder: "object", fullEncodeBuffer: "object" });
  expectInternals("Encoder", current.encoder, {
    sharedBuffer: "object",
    ensureCapacity: "function",
    _resizeBuffer: "function",
    encodeFullSync: "function",
    _fullSyncGen: "number",
  });
  hook(current, hooks);
  const { setSerializer } = room;
  room.setSerializer = (serializer) => {
    hook(serializer as SchemaSerializer, hooks);
    setSerializer.call(room, serializer);
  };
}

function hook(serializer: SchemaSerializer, hooks: SerializerHooks): void {
  const { applyPatches, getFullState } = serializer;
  let reserve = 0;
  let mended: Encoder | undefined;
  const mendOnce = (): void => {
    if (mended === serializer.encoder) return;
    mended = serializer.encoder;
    mendBuffers(serializer, () => reserve);
    forgetRemovedEntries(mended.root);
    skipUnseenEntries(mended, hooks.entries);
  };
  serializer.applyPatches = (...args) => {
    mendOnce();
    reserve = hooks.beforePatch();
    const changed = applyPatches.apply(serializer, args);
    hooks.afterPatch();
    return changed;
  };
  serializer.getFullState = (...args) => {
    mendOnce();
    const [client] = args;
    if (client) hooks.beforeFullState(client);
    return getFullState.apply(serializer, args);
  };
}

/**
 * The encoder's 16 KB buffers corrupt data in two ways. A full state that outgrows its buffer is encoded into a new
 * one, but a view's part is then joined to the old. And a view's additions are written with only 16 KB reserved for
 * each structure, which a large map overruns. Both are mended for this room's encoder alone, with no setting.
 */
function mendBuffers(serializer: SchemaSerializer, reserve: () => number): void {
  const { encoder } = serializer;
  const { ensureCapacity } = encoder;
  encoder._resizeBuffer = (buffer, needed) => {
    const grown = new Uint8Array(Math.max(needed, 2 * buffer.length));
    grown.set(buffer);
    if (buffer === encoder.sharedBuffer) encoder.sharedBuffer = grown;
    if (buffer === serializer.fullEncodeBuffer) serializer.fullEncodeBuffer = grown;
    return grown;
  };
  encoder.ensureCapacity = (buffer, offset) => {
    const needed = offset + reserve();
    return ensureCapacity.call(
      encoder,
      needed > buffer.length ? encoder._resizeBuffer(buffer, needed) : buffer,
      needed,
    );
  };
}
