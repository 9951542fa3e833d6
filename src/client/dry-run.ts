import type { Change } from "../engine/changes.ts";
import type { Outcome, Refusal } from "../engine/outcome.ts";
import { runTransaction, type Transaction } from "../engine/transaction.ts";
import type { Tree } from "../engine/tree.ts";
import { checkChanges, type Viewer } from "../verbs/access.ts";
import type { Surroundings } from "./surroundings.ts";

/** What some steps would do if the player took them, by the server's rules as far as a client knows them. */
export function dryRun<T>(
  tree: Tree,
  surroundings: Surroundings,
  steps: (tx: Transaction) => T,
): { outcome: Outcome<T>; changes: readonly Change[] } {
  const { inventory, inbox, opened } = surroundings;
  const viewer: Viewer = { inventory, inbox, openedAs: (id) => opened.rows.find((each) => each.id === id) };
  const guard = (changes: readonly Change[]): Refusal | undefined => checkChanges(viewer, changes);
  return runTransaction(tree, steps, { dryRun: true, byPlayer: true, guard });
}
