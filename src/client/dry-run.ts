import { notFound } from "../engine/arguments.ts";
import type { Change } from "../engine/changes.ts";
import { type Outcome, type Refusal, refusal } from "../engine/outcome.ts";
import { runTransaction, type Transaction } from "../engine/transaction.ts";
import type { Tree } from "../engine/tree.ts";
import type { OpenedInventory } from "../protocol/player-verbs.ts";
import type { Surroundings } from "./surroundings.ts";

/** What some steps would do if the player took them, by the server's rules as far as a client knows them. */
export function dryRun<T>(
  tree: Tree,
  surroundings: Surroundings,
  steps: (tx: Transaction) => T,
): { outcome: Outcome<T>; changes: readonly Change[] } {
  const guard = (changes: readonly Change[]): Refusal | undefined => checkAccess(surroundings, changes);
  return runTransaction(tree, steps, { dryRun: true, byPlayer: true, guard });
}

function checkAccess({ inbox, opened }: Surroundings, changes: readonly Change[]): Refusal | undefined {
  const bags = opened.rows.flatMap(({ bag }) => bag ?? []);
  const lying = bags.find((bag) => changes.some((change) => change.type !== "inventory" && change.item.id === bag));
  // An open bag on the ground is still a world item, which only `pickUp` takes.
  if (lying !== undefined) return notFound(lying);
  const accessTo = (inventory: string): OpenedInventory["access"] =>
    inventory === inbox ? "take" : (opened.rows.find(({ id }) => id === inventory)?.access ?? "full");
  const refused = changes.some((change) => {
    const leaves =
      change.type === "removed" || (change.type === "changed" && change.item.quantity < change.before.quantity);
    const access = accessTo(change.inventory);
    return (
      access === "read" ||
      (access === "take" && !leaves) ||
      (change.type === "moved" && accessTo(change.from) === "read")
    );
  });
  return refused ? refusal("read_only", "The player may not change this inventory so.") : undefined;
}
