import { MAIN } from "../../../catalog/built-in-templates.ts";
import { quote } from "../../../catalog/json.ts";
import { didYouMean } from "../../../catalog/suggest.ts";
import type { Item } from "../../../engine/records.ts";
import type { Transaction } from "../../../engine/transaction.ts";

/** Moves all of an inventory to a corpse, except what lies in the containers and equipment slots that `keep` names. */
export function spill(tx: Transaction, inventory: string, corpse: string, keep: readonly string[]): void {
  const names = tx
    .containers(inventory)
    .flatMap((each) => [each.name, ...(each.type === "equipment" ? each.slots : [])]);
  const unknown = keep.find((name) => !names.includes(name));
  if (unknown !== undefined) {
    throw new Error(
      `The player has no container or slot ${quote(unknown)} to keep.${didYouMean(String(unknown), names)}`,
    );
  }
  const to = { parent: corpse, container: MAIN };
  const move = ({ id }: Item): void => {
    const trial = tx.can((on) => on.move(id, to));
    // Only a transaction for a player obeys locks. Skipping a locked item would let an action protect it from death.
    if (trial.ok || (trial.code === "locked" && tx.isLocked(id))) tx.move(id, to);
    // A bound item stays, with the bags around it. The other items in those bags still move.
    else for (const inside of tx.itemsIn({ parent: id })) move(inside);
  };
  for (const item of tx.itemsIn({ parent: inventory })) {
    if (!keep.some((name) => name === item.place.container || name === item.place.slot)) move(item);
  }
}
