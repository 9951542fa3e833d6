// For each join the encoder walks every object that it has, also inside entries that the client does not see, so a
// join would cost by all the items in the room. It walks nothing twice, so those entries are marked as walked.
import { $changes, type Encoder, type Schema, type StateView } from "@colyseus/schema";

/** Raised by one on the encoder as each walk starts, and stamped on each object that the walk meets. */
const WALK = "_fullSyncGen";

/** Has the encoder's next walk pass over the entries that a view does not have. Each must be shown whole or not at all. */
export function skipUnseenEntries(encoder: Encoder, view: StateView, entries: Iterable<object>): void {
  const last: unknown = Reflect.get(encoder, WALK);
  if (typeof last !== "number") return;
  for (const entry of entries)
    if (!view.has(entry as Schema)) Reflect.set(Reflect.get(entry, $changes), WALK, last + 1);
}
