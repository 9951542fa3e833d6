// For each join the encoder walks every object of the state twice, also inside entries that the client does not see, so
// a join would cost by all the items in the room. It walks nothing twice, so those entries are marked as walked.
import { $changes, type Schema, type StateView } from "@colyseus/schema";

export interface FullStateEncoder {
  /** Raised by one as each walk starts, and stamped on each object that it meets. */
  readonly _fullSyncGen: number;
  encodeFullSync(
    iterator: unknown,
    buffer: Uint8Array,
    filtered: boolean,
    view?: StateView,
    offset?: number,
  ): Uint8Array;
}

/** Each of `entries` must be shown whole or not at all, and only through views. */
export function skipUnseenEntries(encoder: FullStateEncoder, entries: () => readonly Schema[]): void {
  const { encodeFullSync } = encoder;
  encoder.encodeFullSync = (...args) => {
    const [, , , view] = args;
    for (const entry of entries()) {
      if (!view?.has(entry)) Reflect.set(Reflect.get(entry, $changes), "_fullSyncGen", encoder._fullSyncGen + 1);
    }
    return encodeFullSync.apply(encoder, args);
  };
}
