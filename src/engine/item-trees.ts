// The one check of item trees and the one walk over them. What is done for each item is the caller's.
import { checkContext } from "../catalog/conditions.ts";
import type { ItemTree } from "../catalog/definitions.ts";
import { quote } from "../catalog/json.ts";
import { LIMITS } from "../catalog/limits.ts";
import { checkFields, checkQuantity, checkTarget, isExact } from "./arguments.ts";
import { RefusalSignal, refuse } from "./outcome.ts";
import type { PartialPlace } from "./records.ts";

export const TREE_FIELDS = ["kind", "quantity", "state", "place", "contents"];
const ROLLED_TREE_FIELDS = [...TREE_FIELDS, "context", "container", "slot"];
const PLACE_FIELDS = ["container", "x", "y", "rot", "slot"];

/** Starts the message of a refusal with the path of its cause, such as `items[2].contents[0]`. */
export function atPath<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (thrown) {
    if (!(thrown instanceof RefusalSignal)) throw thrown;
    return refuse(thrown.refusal.code, `${path}: ${thrown.refusal.message}`);
  }
}

/** Refuses a list that is not of trees, or is too deep or too large. It needs no catalog, and makes nothing. */
export function checkTrees(
  trees: unknown,
  path: string,
  max: number = LIMITS.itemsInInventory,
  fields = ROLLED_TREE_FIELDS,
): void {
  let count = 0;
  const visit = (list: unknown, at: string, depth: number): void => {
    if (!Array.isArray(list)) refuse("bad_request", `${at} must be a list of items, not ${quote(list)}.`);
    count += list.length;
    if (count > max) refuse("too_many_items", `${path} may have at most ${max} items, with their contents.`);
    if (depth > LIMITS.nesting && list.length > 0)
      refuse("too_deep", `${at}: Items nest at most ${LIMITS.nesting} deep.`);
    for (const [index, item] of (list as ItemTree[]).entries()) {
      atPath(`${at}[${index}]`, () => checkItem(item, fields));
      if (item.contents !== undefined) visit(item.contents, `${at}[${index}].contents`, depth + 1);
    }
  };
  visit(trees, path, 1);
}

function checkItem(item: ItemTree, fields: readonly string[]): void {
  checkFields(item, "An item", fields);
  const { kind, quantity = 1, contents } = item;
  if (typeof kind !== "string") refuse("bad_request", `A kind must be a string, not ${quote(kind)}.`);
  checkHolder(checkQuantity(quantity), contents);
  checkLootContext(item.context);
  if (item.place !== undefined && shortPlaceOf(item)) {
    refuse("bad_request", "An item has either a place, or a container and a slot.");
  }
  const place = placeOf(item);
  if (place === undefined) return;
  checkFields(place, "An item's place", PLACE_FIELDS);
  checkTarget({ ...place, parent: "" });
}

/** The contents that `rollLoot` returns may have their `container` and `slot` beside their kind. */
function shortPlaceOf(item: object): ItemTree["place"] {
  const { container, slot } = item as NonNullable<ItemTree["place"]>;
  return container === undefined && slot === undefined ? undefined : { container, slot };
}

export function placeOf(item: Pick<ItemTree, "place">): ItemTree["place"] {
  return item.place === undefined ? shortPlaceOf(item) : item.place;
}

export function checkLootContext(context: unknown): void {
  try {
    if (context !== undefined) checkContext(context);
  } catch (error) {
    refuse("bad_request", (error as Error).message);
  }
}

export function checkHolder(quantity: unknown, contents: ItemTree["contents"]): void {
  if (quantity !== 1 && contents?.length) refuse("bad_request", "An item with contents must have a quantity of 1.");
}

/**
 * Calls `make` for each item of some checked trees, a bag before its contents. It returns the id of what it made, which
 * is the contents' parent. Items with a cell or a slot come before their siblings, which might otherwise take it.
 * `filled` is called for an item once its contents are made.
 */
export function makeTrees<Node extends Pick<ItemTree, "place"> & { readonly contents?: readonly Node[] }>(
  trees: readonly Node[],
  to: PartialPlace,
  path: string,
  make: (item: Node, to: PartialPlace, path: string) => string,
  filled?: (id: string) => void,
): void {
  for (const exact of [true, false]) {
    for (const [index, item] of trees.entries()) {
      const target = targetOf({ place: placeOf(item) }, to);
      if (isExact(target) !== exact) continue;
      const at = `${path}[${index}]`;
      const parent = atPath(at, () => make(item, target, at));
      if (!item.contents) continue;
      makeTrees(item.contents, { parent }, `${at}.contents`, make, filled);
      filled?.(parent);
    }
  }
}

/** What the caller's place gives wins. A cell or a slot of the item's own counts only in the container that it names. */
export function targetOf({ place }: Pick<ItemTree, "place">, to: PartialPlace): PartialPlace {
  if (!place || isExact(to)) return to;
  const container = to.container ?? place.container;
  return container === (place.container ?? container) ? { ...place, parent: to.parent, container } : to;
}
