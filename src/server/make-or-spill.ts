import { mostThatFits } from "../engine/most-that-fits.ts";
import { type Refusal, refuseIf } from "../engine/outcome.ts";
import type { Item, PartialPlace } from "../engine/records.ts";
import { runTransaction } from "../engine/transaction.ts";
import type { Tree } from "../engine/tree.ts";

export interface Spilled {
  /** The first item that was made or topped up. */
  readonly id: string;
  /** The units that went to the fallback, and why. */
  readonly left: number;
  readonly why?: Refusal;
}

/** Inside a transaction, makes as many units at a place as fit there, and the rest at a fallback, which must take them. */
export function makeOrSpill(
  tree: Tree,
  quantity: number,
  [to, fallback]: readonly [PartialPlace, PartialPlace],
  make: (units: number, at: PartialPlace) => Item[],
  isMistake: (refused: Refusal) => boolean = () => false,
): Spilled {
  const attempt = (units: number, dryRun: boolean) =>
    runTransaction(tree, () => make(units, to), { nested: true, dryRun }).outcome;
  const all = attempt(quantity, false);
  if (all.ok) return { id: (all.value[0] as Item).id, left: 0 };
  refuseIf(isMistake(all) ? all : undefined);
  const units = mostThatFits(quantity, (tried) => tried < quantity && attempt(tried, true).ok);
  const made = [...(units > 0 ? make(units, to) : []), ...make(quantity - units, fallback)];
  return { id: (made[0] as Item).id, left: quantity - units, why: all };
}
