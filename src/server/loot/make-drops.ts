import { isExact } from "../../engine/arguments.ts";
import { targetOf } from "../../engine/item-trees.ts";
import { mostThatFits } from "../../engine/most-that-fits.ts";
import { refuseIf } from "../../engine/outcome.ts";
import type { Item, PartialPlace } from "../../engine/records.ts";
import type { Transaction } from "../../engine/transaction.ts";
import type { LootDrop } from "../../loot/roll.ts";

export interface Roll {
  readonly drops: readonly LootDrop[];
  /** What the items' own rolls follow from. */
  readonly seed: string;
  /** Default: `"loot"`. */
  readonly reason?: string;
}

/** Where the drops go that find no room, at any depth. */
export interface Fallback {
  readonly place: PartialPlace;
  /** Gets the items made or topped up there, but not their contents. */
  onMade(items: readonly Item[]): void;
}

/**
 * Makes drops with their contents, those with a cell or slot in their `place` first, and then the largest, which packs well.
 * Returns what did not fit, unmade. With a
 * `fallback` that goes there instead, and the transaction is refused if it does not fit there either.
 * `onMade` gets the items that each drop made or topped up in its own place, but not their contents.
 */
export function makeDrops(
  tx: Transaction,
  { drops, seed, reason = "loot" }: Roll,
  into: (drop: LootDrop) => PartialPlace,
  onMade?: (items: readonly Item[]) => void,
  fallback?: Fallback,
): LootDrop[] {
  const area = ({ kind }: LootDrop): number => {
    const size = tx.catalog.definition(kind)?.size;
    return size ? size.w * size.h : 0;
  };
  const isFixed = ({ place }: LootDrop): number => Number(place !== undefined && isExact({ ...place, parent: "" }));
  const overflow: LootDrop[] = [];
  for (const [index, drop] of [...drops.entries()].sort(
    ([, a], [, b]) => isFixed(b) - isFixed(a) || area(b) - area(a),
  )) {
    const { kind, quantity, state, context, contents = [] } = drop;
    const [around, own] = [into(drop), `${seed} ${index}`];
    const addAt = (on: Transaction, at: PartialPlace, units: number): Item[] =>
      on.add(kind, at, { quantity: units, state, context, seed: own, reason });
    // One table fills chests, piles and players, so a row's place may not exist there, or be taken.
    const wanted = targetOf(drop, around);
    const to = wanted === around || tx.can((on) => addAt(on, wanted, quantity)).ok ? wanted : around;
    const add = (on: Transaction, units: number): Item[] => addAt(on, to, units);
    const units = mostThatFits(quantity, (tried) => {
      const trial = tx.can((on) => add(on, tried));
      // That is a mistake in the table, and not a lack of room.
      refuseIf(!trial.ok && trial.code === "bad_request" ? trial : undefined);
      return trial.ok;
    });
    const made = units > 0 ? add(tx, units) : [];
    onMade?.(made);
    let [first] = made;
    if (units < quantity && fallback) {
      // Single items are rolled one by one, so with the same seed the rest would repeat the rolls of the first.
      const rest = first && tx.catalog.derive(first).maxStack === 1 ? `${own} rest` : own;
      const others = tx.add(kind, fallback.place, { quantity: quantity - units, state, context, seed: rest, reason });
      fallback.onMade(others);
      first ??= others[0];
    } else if (units < quantity) overflow.push({ ...drop, quantity: quantity - units });
    if (!first) continue;
    const parent = first.id;
    const inside = ({ container, slot }: LootDrop): PartialPlace => ({ parent, container, slot });
    for (const left of makeDrops(tx, { drops: contents, seed: own, reason }, inside, undefined, fallback)) {
      overflow.push(left);
    }
  }
  return overflow;
}
