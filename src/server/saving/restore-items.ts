import { GROUND } from "../../catalog/built-in-templates.ts";
import { LIMITS } from "../../catalog/limits.ts";
import { sizeKey } from "../../catalog/shape.ts";
import { containerOf } from "../../engine/arguments.ts";
import type { Container } from "../../engine/containers/container.ts";
import { unlockedSlotsOf } from "../../engine/containers/slot-list.ts";
import type { ItemNode, Node } from "../../engine/nodes.ts";
import { cargoOf } from "../../engine/placement/cargo.ts";
import { place } from "../../engine/placement/place.ts";
import { checkStructure, countAllows } from "../../engine/placement/rules.ts";
import { BLANK_INVENTORY, type Item, type PartialPlace, placeAt } from "../../engine/records.ts";
import type { Traits } from "../../engine/traits.ts";
import { runTransaction } from "../../engine/transaction.ts";
import type { Tree } from "../../engine/tree.ts";
import type { UnavailableItem } from "../../protocol/player-verbs.ts";
import type { StoredItem } from "../../stores/store.ts";
import { parsePlace } from "./rows.ts";
import { completeTraits, upgrade } from "./upgrade.ts";

export interface Arrival {
  readonly row: StoredItem;
  readonly item: Item;
  readonly traits: Traits;
  readonly resized: boolean;
}

/** Where an item that has lost its place stands while another is found. It exists only during a load. */
const LIMBO = "$limbo";

/**
 * Puts stored items in their places. One that no longer fits goes to a fallback, with its contents. One that the
 * catalog cannot make, or that fits nowhere, is left out with its contents, and its rows stay as they are.
 */
export function restoreItems(
  tree: Tree,
  rows: readonly StoredItem[],
  fallback: (inventory: string) => PartialPlace,
): { arrivals: Map<string, Arrival>; unavailable: UnavailableItem[] } {
  const arrivals = new Map<string, Arrival>();
  const children = new Map<string, Arrival[]>();
  const places = new Map(rows.map((row) => [row.id, parsePlace(row.place)]));
  for (const row of rows) {
    const [upgraded, stored] = [upgrade(tree.catalog, row), places.get(row.id)];
    const traits = upgraded && completeTraits(tree, row.id, upgraded);
    if (!traits || !stored) continue;
    const { definition, state } = traits;
    const item = Object.freeze({
      id: row.id,
      kind: definition.kind,
      quantity: upgraded.quantity,
      place: stored.place,
      state,
    });
    const arrival = { row, item, traits, resized: sizeKey(traits.size) !== sizeKey(stored.size) };
    arrivals.set(row.id, arrival);
    const siblings = children.get(stored.place.parent) ?? [];
    children.set(stored.place.parent, siblings);
    siblings.push(arrival);
  }

  // Orphans: a bag went to another owner while this item, inside it, was left in the store.
  const misfits = [...children].flatMap(([parent, all]) => (places.has(parent) || tree.node(parent) ? [] : all));
  const fill = (holder: Node): void => {
    for (const arrival of children.get(holder.record.id)?.sort(byClaim) ?? []) {
      const home = homeFor(arrival, holder);
      if (home) fill(tree.insert(arrival.item, arrival.traits, home));
      else misfits.push(arrival);
    }
  };
  for (const inventory of tree.inventories.values()) fill(inventory);

  const limbo = tree.setInventory({ id: LIMBO, template: GROUND, ...BLANK_INVENTORY });
  for (const { row, item, traits } of misfits) {
    if (item.quantity / traits.maxStack > LIMITS.itemsInInventory) continue;
    const home = limbo.containers[0] as Container;
    const waiting = Object.freeze({ ...item, place: placeAt(LIMBO, home.definition.name, { slot: 0 }) });
    const node: ItemNode = tree.insert(waiting, traits, home);
    fill(node);
    const to = fallback(row.inventory);
    const { outcome } = runTransaction(tree, () => place(tree, cargoOf(node), item.quantity, to, "never"));
    if (!outcome.ok) tree.setQuantity(tree.items.get(item.id) as ItemNode, 0);
  }
  tree.deleteInventory(LIMBO);

  const leftOut = (id: string | undefined): boolean => id !== undefined && places.has(id) && !tree.items.has(id);
  const outermost = rows.filter(({ id }) => leftOut(id) && !leftOut(places.get(id)?.place.parent));
  return { arrivals, unavailable: outermost.map(({ id, kind, quantity }) => ({ id, kind, quantity })) };
}

/** Who keeps a contested spot: an item whose size is unchanged, and then the one that was put there last. */
function byClaim(a: Arrival, b: Arrival): number {
  return Number(a.resized) - Number(b.resized) || b.row.updatedAt - a.row.updatedAt || (a.row.id < b.row.id ? -1 : 1);
}

/** Weight and fragments' leave to enter are not checked: they bound what comes in, not what stays. */
function homeFor({ item, traits }: Arrival, holder: Node): Container | undefined {
  const home = containerOf(holder, item.place);
  if (!home?.understands(item.place) || item.quantity > traits.maxStack) return undefined;
  if (checkStructure({ traits }, home) || !countAllows({ traits }, item.quantity, holder)) return undefined;
  const refused = home.check(traits, item.place);
  // A slot that the game has locked at run time keeps its item, as it did before the save.
  const locked = home.definition.type === "slots" && Object.hasOwn(unlockedSlotsOf(holder), home.definition.name);
  return !refused || (locked && !home.at(item.place)) ? home : undefined;
}
