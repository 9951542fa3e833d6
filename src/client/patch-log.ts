// The SDK reports that a patch came, but what it changed only through callbacks that a game may replace.
// So this one file leans on the SDK's serializer, whose `patch` returns the changes.
import type { ClientRoom } from "./client-room.ts";

export interface Touched {
  /** The schema object or map that changed. */
  readonly ref: object;
  /** For a map, the key. */
  readonly dynamicIndex?: number | string;
}

interface SdkSerializer {
  readonly decoder?: { triggerChanges?: () => void };
  patch(...args: unknown[]): readonly Touched[] | null | undefined;
}

/**
 * Calls a listener after each state change, with what a patch touched. After a full state it gets undefined, which
 * means anything. So it also does if the SDK stops returning changes: that costs time, and nothing else.
 */
export function onPatch(room: ClientRoom, listener: (touched: readonly Touched[] | undefined) => void): void {
  const serializer = room.serializer as SdkSerializer;
  const { patch } = serializer;
  let touched: readonly Touched[] | undefined;
  let heard = true;
  serializer.patch = (...args) => {
    // The decoder collects changes only if somebody listens.
    if (serializer.decoder) serializer.decoder.triggerChanges ??= () => {};
    const changes = patch.apply(serializer, args);
    // A listener before ours may have thrown, and kept the last patch from us.
    touched = (heard && changes) || undefined;
    heard = false;
    return changes;
  };
  room.onStateChange(() => {
    const last = touched;
    [touched, heard] = [undefined, true];
    listener(last);
  });
}
