import type { Selector } from "../catalog/definitions.ts";
import { kindsOf, matches } from "../catalog/selector.ts";
import { isInside, type Node, rootOf } from "./nodes.ts";
import { RefusalSignal } from "./outcome.ts";
import type { Item } from "./records.ts";
import { checkSelector } from "./select.ts";
import type { Lot } from "./stock.ts";
import type { Tree } from "./tree.ts";

/** So few items are counted one by one, which spares a world's many piles an index each. */
const MAX_COUNTED = 8;

export function countKind(holder: Node, kind: string): number {
  const walk = (): number => unitsIn(holder, (item) => item.kind === kind);
  if (holder.count <= MAX_COUNTED) return walk();
  const stock = rootOf(holder).stocks.byKind.get(kind);
  if (!stock || !holder.traits) return stock?.units ?? 0;
  if (holder.count < stock.lots.size) return walk();
  let units = 0;
  for (const lot of stock.lots.values()) if (liesIn(lot, holder)) units += lot.units;
  return units;
}

/** A malformed selector throws, or it would read as an empty inventory. A recipe's row serves as it is. */
export function countSelected(tree: Tree, holder: Node | undefined, selector: Selector): number {
  try {
    checkSelector(tree, selector, ["kind", "filter", "state", "quantity", "tool"]);
  } catch (error) {
    throw error instanceof RefusalSignal ? new TypeError(error.refusal.message) : error;
  }
  if (!holder) return 0;
  const picks = (item: Item): boolean => matches(tree.catalog, selector, item);
  const kinds = kindsOf(tree.catalog, selector);
  if (holder.count <= Math.max(MAX_COUNTED, kinds.length)) return unitsIn(holder, picks);
  if (!selector.state) return kinds.reduce((sum, kind) => sum + countKind(holder, kind), 0);
  if (holder.traits) return unitsIn(holder, picks);
  let units = 0;
  for (const kind of kinds) {
    for (const { record } of holder.stocks.byKind.get(kind) ?? []) if (picks(record)) units += record.quantity;
  }
  return units;
}

function liesIn({ container }: Lot, holder: Node): boolean {
  return container.holder === holder || isInside(container.holder, holder);
}

function unitsIn({ containers }: Node, picks: (item: Item) => boolean): number {
  let units = 0;
  for (const { members } of containers) {
    for (const node of members) units += (picks(node.record) ? node.record.quantity : 0) + unitsIn(node, picks);
  }
  return units;
}
