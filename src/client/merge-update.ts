import type { ItemDefinition } from "../catalog/definitions.ts";
import { type Item, isAt, placeAt } from "../engine/records.ts";
import { traitsOf } from "../engine/traits.ts";
import type { Tree } from "../engine/tree.ts";
import { isEqual } from "../protocol/stable.ts";
import type { Update } from "./inventory-reader.ts";

/**
 * Takes an update into a predicted tree without running the prediction again. An item that the server left in place
 * keeps its predicted place, and one whose place is taken gets the first that is free in that container.
 * `confirmed` has the server's records of the items that are shown differently, and is kept so.
 *
 * Returns false, with nothing changed, if the update is of more than plain items that the prediction at most moved.
 */
export function mergeUpdate(tree: Tree, confirmed: Map<string, Item | undefined>, update: Update): boolean {
  if (update.inventories.size + update.locks.size > 0) return false;
  const wanted: Item[] = [];
  for (const [id, record] of update.items) {
    const shown = tree.items.get(id)?.record;
    const before = confirmed.has(id) ? confirmed.get(id) : shown;
    if (!isEqual(before && { ...before, place: shown?.place }, shown)) return false;
    if ([record, before].some((each) => each && tree.catalog.definition(each.kind)?.containers.length)) return false;
    if (record)
      wanted.push(before && shown && isAt(record.place, before.place) ? { ...record, place: shown.place } : record);
  }
  const merge = (): boolean => {
    tree.overwrite({ inventories: new Map(), items: new Map([...update.items.keys()].map((id) => [id, undefined])) });
    return wanted.every((record) => insertNear(tree, record));
  };
  if (!tree.attempt(merge, (merged) => merged)) return false;
  for (const [id, record] of update.items) {
    if (isEqual(record?.place, tree.items.get(id)?.record.place)) confirmed.delete(id);
    else confirmed.set(id, record);
  }
  return true;
}

function insertNear(tree: Tree, record: Item): boolean {
  const { parent, container } = record.place;
  const home = tree.node(parent)?.containers.find(({ definition }) => definition.name === container);
  const traits = traitsOf(tree.catalog, tree.catalog.definition(record.kind) as ItemDefinition, record.state);
  const spot = home?.check(traits, record.place) ? home.firstFit(traits, { turning: "upright" }) : record.place;
  if (!home || !spot) return false;
  tree.insert(Object.freeze({ ...record, place: placeAt(parent, container, spot) }), traits, home);
  return true;
}
