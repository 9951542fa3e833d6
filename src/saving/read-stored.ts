import type { Catalog } from "../catalog/catalog.ts";
import { seededRandom } from "../catalog/random.ts";
import type { Outcome } from "../engine/outcome.ts";
import { timedKindsOf } from "../engine/time/due-step.ts";
import { Schedule } from "../engine/time/schedule.ts";
import { runTransaction, type Transaction } from "../engine/transaction.ts";
import type { Tree } from "../engine/tree.ts";
import type { Job } from "../slices.ts";
import type { StoredRows } from "../stores/store.ts";
import { inboxIdOf } from "./lease.ts";
import { type Restored, restore } from "./restore.ts";

/** What a load would make of a key's rows now, in a tree that is only for reading. */
export function* readStored(catalog: Catalog, key: string, stored: StoredRows): Job<Restored> {
  const source = { prefix: "~", issued: 0, seed: 0, random: seededRandom };
  const restored = yield* restore({ catalog, source }, key, stored, {});
  yield* catchUpCopy(restored.tree);
  return restored;
}

/** Runs what is due on a private copy, as the next load will for real. A step that fails is left for that load to report. */
function* catchUpCopy(tree: Tree): Job {
  const transact = (steps: (tx: Transaction) => void): Outcome<void> => {
    const { outcome, changes } = runTransaction(tree, steps);
    schedule.follow(changes, true);
    return outcome;
  };
  const schedule = new Schedule(tree, transact, () => {});
  tree.inboxOf = inboxIdOf;
  for (const [id, { record }] of tree.items) {
    if (timedKindsOf(tree.catalog).has(record.kind)) schedule.index(id, false);
    yield;
  }
  for (const [id, { station }] of tree.inventories) if (station) schedule.index(id, false);
  const { now } = tree;
  while ((schedule.next?.runAt ?? Infinity) <= now) yield schedule.runUntil(now, 1);
}
