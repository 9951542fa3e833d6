import { INBOX, MAIN } from "../../catalog/built-in-templates.ts";
import { isExact } from "../../engine/arguments.ts";
import { targetOf } from "../../engine/item-trees.ts";
import { mostThatFits } from "../../engine/most-that-fits.ts";
import { refuseIf } from "../../engine/outcome.ts";
import type { Item, PartialPlace } from "../../engine/records.ts";
import { Transaction } from "../../engine/transaction.ts";
import type { LootDrop } from "../../loot/roll.ts";

export interface Roll {
  readonly drops: readonly LootDrop[];
  /** What the items' own rolls follow from. */
  readonly seed: string;
  /** Default: `"loot"`. */
  readonly reason?: string;
  /** The drops go inside an item that has been given a place where it fits with its parts. */
  readonly asPart?: boolean;
}

/** Where the drops go that find no room, at any depth. */
export interface Fallback {
  readonly place: PartialPlace;
  /** Gets the items made or topped up there, but not their contents. */
  onMade(items: readonly Item[]): void;
}

/**
 * Makes drops with their contents, those with a cell or slot in their `place` first, and then the largest, which packs well.
 * Returns what did not fit, unmade. With a `fallback` that goes there instead, and the transaction is refused if it does
 * not fit there either. An item with parts fits whole or not at all.
 * `onMade` gets the items that each drop made or topped up in its own place, but not their contents.
 */
export function makeDrops(
  tx: Transaction,
  { drops, seed, reason = Transaction.stepReasonOf(tx) ?? "loot", asPart }: Roll,
  into: (drop: LootDrop) => PartialPlace,
  onMade?: (items: readonly Item[]) => void,
  fallback?: Fallback,
): LootDrop[] {
  const area = ({ kind }: LootDrop): number => {
    const size = tx.catalog.definition(kind)?.size;
    return size ? size.w * size.h : 0;
  };
  const isFixed = ({ place }: LootDrop): number => Number(place !== undefined && isExact({ ...place, parent: "" }));
  const inTurn = [...drops.entries()].sort(([, a], [, b]) => isFixed(b) - isFixed(a) || area(b) - area(a));
  return inTurn.flatMap(([index, drop]) => {
    const [own, to] = [{ seed: `${seed} ${index}`, reason, asPart }, into(drop)];
    if (asPart || keepsItsParts(tx, drop, own, to)) return makeDrop(tx, drop, own, to, onMade, fallback);
    return fallback ? makeDrop(tx, drop, own, fallback.place, fallback.onMade, fallback) : drop;
  });
}

type Making = Omit<Roll, "drops">;

function takesParts({ catalog }: Transaction, { kind }: LootDrop): boolean {
  return catalog.definition(kind)?.containers.some(({ attachment }) => attachment) === true;
}

/** False if a place has room for an item only without some of its parts. Those that no place would take do not count. */
function keepsItsParts(tx: Transaction, drop: LootDrop, making: Making, to: PartialPlace): boolean {
  if (!drop.contents?.length || !takesParts(tx, drop)) return true;
  const unitsLost = (at: (on: Transaction) => PartialPlace): number => {
    const trial = tx.can((on) => makeDrop(on, drop, making, at(on)));
    // The real run reports a refusal.
    return trial.ok ? unitsIn(trial.value) : 0;
  };
  const lost = unitsLost(() => to);
  return lost === 0 || lost <= unitsLost((on) => ({ parent: on.createInventory("$trial", INBOX).id, container: MAIN }));
}

function unitsIn(drops: readonly LootDrop[]): number {
  return drops.reduce((sum, { quantity, contents = [] }) => sum + quantity + unitsIn(contents), 0);
}

function makeDrop(
  tx: Transaction,
  drop: LootDrop,
  { seed, reason, asPart }: Making,
  around: PartialPlace,
  onMade?: (items: readonly Item[]) => void,
  fallback?: Fallback,
): LootDrop[] {
  const { kind, quantity, state, context, contents = [] } = drop;
  const add = (on: Transaction, at: PartialPlace, units: number, own = seed): Item[] =>
    on.add(kind, at, { quantity: units, state, context, seed: own, reason });
  // One table fills chests, piles and players, so a row's place may not exist there, or be taken.
  const wanted = targetOf(drop, around);
  const to = wanted === around || tx.can((on) => add(on, wanted, quantity)).ok ? wanted : around;
  const units = mostThatFits(quantity, (tried) => {
    const trial = tx.can((on) => add(on, to, tried));
    // That is a mistake in the table, and not a lack of room.
    refuseIf(!trial.ok && trial.code === "bad_request" ? trial : undefined);
    return trial.ok;
  });
  const made = units > 0 ? add(tx, to, units) : [];
  // Single items are rolled one by one, so with the same seed the rest would repeat the rolls of the first.
  const restSeed = made[0] && tx.catalog.derive(made[0]).maxStack === 1 ? `${seed} rest` : seed;
  const others = units < quantity && fallback ? add(tx, fallback.place, quantity - units, restSeed) : [];
  const overflow = units < quantity && !fallback ? [{ ...drop, quantity: quantity - units }] : [];
  const parent = (made[0] ?? others[0])?.id;
  const roll = { drops: contents, seed, reason, asPart: asPart || takesParts(tx, drop) };
  const left = parent
    ? makeDrops(tx, roll, ({ container, slot }) => ({ parent, container, slot }), undefined, fallback)
    : [];
  // Its contents may have changed an item's size and place.
  const current = (items: readonly Item[]): Item[] => items.map(({ id }) => tx.item(id) as Item);
  onMade?.(current(made));
  fallback?.onMade(current(others));
  return [...overflow, ...left];
}
