// The SDK says what a patch changed only through callbacks that a game may replace, and its signals skip a listener
// when an earlier one removes itself, as `once` does. So this one file leans on the SDK's internals.
import type { ClientRoom } from "./client-room.ts";

export interface Touched {
  /** The schema object or map that changed. */
  readonly ref: object;
  /** For a map, the key. */
  readonly dynamicIndex?: number | string;
}

interface SdkSerializer {
  readonly decoder: { triggerChanges?: () => void };
  patch(...args: unknown[]): readonly Touched[] | null;
  setState(...args: unknown[]): void;
}

/**
 * Calls a listener after each state change, before the game's `onStateChange`, with what a patch touched.
 * After a full state it gets undefined, which means anything.
 */
export function onPatch(room: ClientRoom, listener: (touched: readonly Touched[] | undefined) => void): void {
  const serializer = room.serializer as SdkSerializer;
  const { patch, setState } = serializer;
  if (typeof patch !== "function" || typeof setState !== "function" || !serializer.decoder) {
    throw new Error("connectInventory needs a joined room of @colyseus/sdk 0.18 whose state has inventoryField().");
  }
  serializer.patch = (...args) => {
    // The decoder collects changes only if somebody listens.
    serializer.decoder.triggerChanges ??= () => {};
    const touched = patch.apply(serializer, args);
    listener(touched ?? undefined);
    return touched;
  };
  serializer.setState = (...args) => {
    setState.apply(serializer, args);
    listener(undefined);
  };
}

/** Calls a listener before all of a signal's own. */
export function onSignal<Args extends unknown[]>(signal: object, listener: (...args: Args) => void): void {
  const sdkSignal = signal as { invoke(...args: Args): void };
  const { invoke } = sdkSignal;
  sdkSignal.invoke = (...args) => {
    listener(...args);
    invoke(...args);
  };
}
