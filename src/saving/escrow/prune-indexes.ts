import { logError } from "../../log.ts";
import type { MailStore } from "../../stores/store.ts";

const EVERY_MS = 60_000;
/** Small enough that no one statement holds up saves. */
const ROWS_AT_ONCE = 2000;

/** When each store was last pruned, so that a process does it once a minute however many rooms search. */
const lastPruned = new WeakMap<MailStore, number>();

/** The entries of an owner who stays away outlive their time, and a search would have to step over them. Never rejects. */
export async function pruneIndexesIfDue(store: MailStore, now: number, stopped: () => boolean): Promise<void> {
  if (now - (lastPruned.get(store) ?? 0) < EVERY_MS) return;
  lastPruned.set(store, now);
  try {
    for (let pruned = ROWS_AT_ONCE; pruned === ROWS_AT_ONCE && !stopped(); ) {
      pruned = await store.pruneIndexes(now, ROWS_AT_ONCE);
    }
  } catch (error) {
    if (!stopped()) logError("Old index entries could not be deleted.", error);
  }
}
