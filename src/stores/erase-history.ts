import { setTimeout as sleep } from "node:timers/promises";
import { ERASED_OWNER } from "./store.ts";

/** How many history rows one step of an erase changes, which bounds how long a save can wait for it. */
export const ROWS_IN_STEP = 500;

/**
 * Repeats `step` while it says that history still names the key. It rests for as long as each step took, as a
 * writer that polls for a lock, like SQLite's, would otherwise never find it free.
 */
export async function eraseHistory(key: string, step: () => Promise<boolean>): Promise<void> {
  // It would be replaced with itself for ever.
  if (key === ERASED_OWNER) return;
  for (let start = performance.now(); await step(); start = performance.now()) await sleep(performance.now() - start);
}
