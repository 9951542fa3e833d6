import { refuseIf } from "../../engine/outcome.ts";
import type { Item, PartialPlace } from "../../engine/records.ts";
import type { Transaction } from "../../engine/transaction.ts";
import type { LootDrop } from "../../loot/roll.ts";
import { mostThatFits } from "../most-that-fits.ts";

export interface Roll {
  readonly drops: readonly LootDrop[];
  /** What the items' own rolls follow from. */
  readonly seed: string;
  /** Default: `"loot"`. */
  readonly reason?: string;
}

/**
 * Makes drops with their contents, the largest first so that they pack well. Returns what did not fit, unmade.
 * `onMade` gets the items that each drop made or topped up, but not their contents.
 */
export function makeDrops(
  tx: Transaction,
  { drops, seed, reason = "loot" }: Roll,
  into: (drop: LootDrop) => PartialPlace,
  onMade?: (items: readonly Item[]) => void,
): LootDrop[] {
  const area = ({ kind }: LootDrop): number => {
    const size = tx.catalog.definition(kind)?.size;
    return size ? size.w * size.h : 0;
  };
  const overflow: LootDrop[] = [];
  for (const [index, drop] of [...drops.entries()].sort(([, a], [, b]) => area(b) - area(a))) {
    const { kind, quantity, state, contents = [] } = drop;
    const [to, own] = [into(drop), `${seed} ${index}`];
    const add = (on: Transaction, units: number): Item[] =>
      on.add(kind, to, { quantity: units, state, seed: own, reason });
    const units = mostThatFits(quantity, (tried) => {
      const trial = tx.can((on) => add(on, tried));
      // That is a mistake in the table, and not a lack of room.
      refuseIf(!trial.ok && trial.code === "bad_request" ? trial : undefined);
      return trial.ok;
    });
    if (units < quantity) overflow.push({ ...drop, quantity: quantity - units });
    if (units === 0) continue;
    const made = add(tx, units);
    onMade?.(made);
    const inside = ({ container, slot }: LootDrop): PartialPlace => ({ parent: (made[0] as Item).id, container, slot });
    for (const left of makeDrops(tx, { drops: contents, seed: own, reason }, inside)) overflow.push(left);
  }
  return overflow;
}
