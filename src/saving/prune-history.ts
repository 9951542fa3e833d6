import type { InventoryStore } from "../stores/store.ts";

const DAY_MS = 86_400_000;
const EVERY_MS = 3_600_000;
/** Small enough that no one statement holds up saves. */
const ROWS_AT_ONCE = 2000;

/** When each store was last pruned, so that a process prunes it once an hour however many rooms it has. */
const lastPruned = new WeakMap<InventoryStore, number>();

export async function pruneHistory(
  store: InventoryStore,
  days: number,
  stopped = (): boolean => false,
): Promise<number> {
  const before = Math.floor(Date.now() - days * DAY_MS);
  let total = 0;
  for (let pruned = ROWS_AT_ONCE; before > 0 && pruned === ROWS_AT_ONCE && !stopped(); total += pruned) {
    pruned = await store.pruneHistory(before, ROWS_AT_ONCE);
  }
  return total;
}

export async function pruneHistoryIfDue(store: InventoryStore, days: number, stopped: () => boolean): Promise<void> {
  if (Date.now() - (lastPruned.get(store) ?? 0) < EVERY_MS) return;
  lastPruned.set(store, Date.now());
  await pruneHistory(store, days, stopped);
}
