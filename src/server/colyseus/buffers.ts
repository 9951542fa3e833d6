// The encoder's 16 KB buffers corrupt data in two ways. Both are cured with no setting, and for this plugin's rooms alone.
import { type Client, SchemaSerializer } from "@colyseus/core";
import { Decoder, Encoder, StateView, schema, t } from "@colyseus/schema";
import { hasMembers, PROBE_BUFFER_SIZE, workaround } from "./internals.ts";

const Note = schema({ text: t.string() });
const ProbeState = schema({ shared: t.string(), notes: t.map(Note).view() });
const LONG_TEXT = "x".repeat(8 * PROBE_BUFFER_SIZE);

/** Encoding is synchronous and returns a copy, so one buffer serves all rooms. */
let scratch = new Uint8Array(0);

/** Runs `encode` on the scratch buffer. After an overflow the buffer grows, and `retry` may ask for another run. */
export function withScratch(
  encode: (iterator: { offset: number }, buffer: Uint8Array) => Uint8Array,
  retry?: () => void,
): Uint8Array {
  const iterator = { offset: 0 };
  const { length } = scratch;
  const bytes = encode(iterator, scratch);
  // With less than BUFFER_SIZE to spare, the encoder would allocate on every call.
  if (iterator.offset + Encoder.BUFFER_SIZE > length)
    scratch = new Uint8Array(2 * (iterator.offset + Encoder.BUFFER_SIZE));
  if (!retry || iterator.offset <= length) return bytes;
  retry();
  return encode({ offset: 0 }, scratch);
}

/** Encodes a view's patch. With `guarded`, what was added to the view survives an overflow, which would cut it short. */
export function encodeViewPatch(encoder: Encoder, view: StateView, guarded: boolean): Uint8Array {
  const queued = guarded ? [...view.changes] : undefined;
  return withScratch(
    (iterator, buffer) => encoder.encodeView(view, 0, iterator, buffer),
    queued &&
      (() => {
        for (const [refId, changes] of queued) view.changes.set(refId, changes);
      }),
  );
}

/** `encodeView` reserves only BUFFER_SIZE bytes for each structure that was added to the view. */
export const mustGuardAdditions = workaround(
  "the loss of large additions to a StateView",
  { required: true },
  (applied) => {
    const [state, copy, view] = [new ProbeState(), new ProbeState(), new StateView()];
    const encoder = new Encoder(state);
    const note = new Note({ text: LONG_TEXT });
    state.notes.set("note", note);
    encoder.discardChanges();
    view.add(note);
    scratch = new Uint8Array(PROBE_BUFFER_SIZE);
    new Decoder(copy).decode(encodeViewPatch(encoder, view, applied));
    return copy.notes.get("note")?.text === LONG_TEXT;
  },
);

/** Has an encoder double a buffer that overflows, without its advice to raise BUFFER_SIZE. */
export function growQuietly(encoder: object, onGrown?: (old: Uint8Array, grown: Uint8Array) => void): void {
  if (!hasMembers(encoder, { _resizeBuffer: "function", sharedBuffer: "object" })) return;
  Reflect.set(encoder, "_resizeBuffer", (buffer: Uint8Array, needed: number) => {
    const grown = new Uint8Array(Math.max(needed, 2 * buffer.length));
    grown.set(buffer);
    if (buffer === Reflect.get(encoder, "sharedBuffer")) Reflect.set(encoder, "sharedBuffer", grown);
    onGrown?.(buffer, grown);
    return grown;
  });
}

/** A full state that outgrows its buffer is encoded into a new one, but a view's part is then joined to the old. */
export function growFullStateBuffer(serializer: object): void {
  growQuietly(Reflect.get(serializer, "encoder"), (old, grown) => {
    if (old === Reflect.get(serializer, "fullEncodeBuffer")) Reflect.set(serializer, "fullEncodeBuffer", grown);
  });
}

/** It strikes only a game that has views of its own, which has it without the plugin too. */
export const mustGrowFullStateBuffer = workaround(
  "the corruption of large full states",
  { required: false },
  (applied) => {
    const [state, copy, view] = [new ProbeState({ shared: LONG_TEXT }), new ProbeState(), new StateView()];
    const serializer = new SchemaSerializer();
    serializer.reset(state);
    if (applied) growFullStateBuffer(serializer);
    view.add(state);
    new Decoder(copy).decode(serializer.getFullState({ view } as Client), { offset: 1 });
    return copy.shared === LONG_TEXT;
  },
);
