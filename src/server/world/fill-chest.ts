import type { Transaction } from "../../engine/transaction.ts";
import type { Drop } from "../../loot/roll.ts";

/** Makes drops in a chest, the largest first so that they pack well. Returns those that did not fit, unmade. */
export function fillChest(tx: Transaction, inventory: string, drops: readonly Drop[]): Drop[] {
  const area = ({ kind }: Drop): number => {
    const size = tx.catalog.definition(kind)?.size;
    return size ? size.w * size.h : 0;
  };
  const overflow: Drop[] = [];
  for (const drop of drops.toSorted((a, b) => area(b) - area(a))) {
    const add = (into: Transaction): unknown =>
      into.add(drop.kind, { parent: inventory }, { quantity: drop.quantity, reason: "loot" });
    if (tx.can(add).ok) add(tx);
    else overflow.push(drop);
  }
  return overflow;
}
