import type { Change } from "../engine/changes.ts";
import type { Outcome, Refusal } from "../engine/outcome.ts";
import { runTransaction, type Transaction } from "../engine/transaction.ts";
import type { Tree } from "../engine/tree.ts";
import { checkChanges, type Viewer } from "../verbs/access.ts";
import { REASON } from "./inventory-mirror.ts";
import type { Surroundings } from "./surroundings.ts";

/** Takes some steps as the player, by the server's rules as far as a client knows them. To keep them, it must be in an edit. */
export function runAsPlayer<T>(
  tree: Tree,
  { inventory, inbox, opened }: Surroundings,
  steps: (tx: Transaction) => T,
  then: "keep" | "undo",
): { outcome: Outcome<T>; changes: readonly Change[] } {
  const viewer: Viewer = { inventory, inbox, openedAs: (id) => opened.get(id) };
  const guard = (changes: readonly Change[]): Refusal | undefined => checkChanges(viewer, changes);
  return runTransaction(tree, steps, { dryRun: then === "undo", nested: true, reason: REASON, byPlayer: true, guard });
}
