import { GROUND } from "../catalog/built-in-templates.ts";
import { isWatched } from "../catalog/derive.ts";
import { LIMITS } from "../catalog/limits.ts";
import { sizeKey } from "../catalog/shape.ts";
import { containerOf } from "../engine/arguments.ts";
import type { Container } from "../engine/containers/container.ts";
import { unlockedSlotsOf } from "../engine/containers/slot-list.ts";
import { assemble } from "../engine/contents/refit.ts";
import type { ItemNode, Node } from "../engine/nodes.ts";
import { place } from "../engine/placement/place.ts";
import { type Placeable, toPlaceable } from "../engine/placement/placeable.ts";
import { checkStructure, countAllows } from "../engine/placement/rules.ts";
import { BLANK_INVENTORY, type Item, type PartialPlace, type Place, placeAt } from "../engine/records.ts";
import type { Traits } from "../engine/traits.ts";
import { runTransaction } from "../engine/transaction.ts";
import type { Tree } from "../engine/tree.ts";
import type { UnavailableItem } from "../protocol/records.ts";
import type { Job } from "../slices.ts";
import type { StoredItem } from "../stores/store.ts";
import { parsePlace } from "./rows.ts";
import { completeTraits, upgrade } from "./upgrade.ts";

export interface Arrival {
  readonly row: StoredItem;
  readonly item: Item;
  readonly traits: Traits;
  resized: boolean;
}

export interface RestoredItems {
  readonly arrivals: ReadonlyMap<string, Arrival>;
  /** As stored, by item id. */
  readonly places: ReadonlyMap<string, { readonly place: Place }>;
  /** What went to a fallback: each item with its stored place, and the ids of the stacks that it became, its own first. */
  readonly displaced: readonly { readonly item: Item; readonly stacks: readonly string[] }[];
  readonly unavailable: readonly UnavailableItem[];
  /** The inventories whose rows were left out. */
  readonly awaiting: ReadonlySet<string>;
}

/** Where an item that has lost its place stands while another is found. It exists only during a load. */
const LIMBO = "$limbo";

/**
 * Puts stored items in their places. One that no longer fits goes to a fallback, with its contents. One that the
 * catalog cannot make, or that fits nowhere, is left out with its contents, and its rows stay as they are.
 */
export function* restoreItems(
  tree: Tree,
  rows: readonly StoredItem[],
  fallbacks: (inventory: string, former: Place) => readonly PartialPlace[],
): Job<RestoredItems> {
  const arrivals = new Map<string, Arrival>();
  const children = new Map<string, Arrival[]>();
  const places = new Map<string, { readonly place: Place }>();
  for (const row of rows) {
    yield;
    const [upgraded, stored] = [upgrade(tree.catalog, row), parsePlace(row.place)];
    places.set(row.id, stored);
    const traits = upgraded && completeTraits(tree, row.id, upgraded);
    if (!traits) continue;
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
  const misfits: Arrival[] = [];
  for (const [parent, all] of children) {
    if (!places.has(parent) && !tree.node(parent)) for (const orphan of all) misfits.push(orphan);
    yield;
  }
  const limbo = tree.setInventory({ id: LIMBO, template: GROUND, ...BLANK_INVENTORY }).containers[0] as Container;
  let slot = 0;
  /** Makes an item with its contents, in no place yet. */
  function* build({ item, traits }: Arrival): Job<ItemNode> {
    const waiting = Object.freeze({ ...item, place: placeAt(LIMBO, limbo.definition.name, { slot: slot++ }) });
    const node = tree.insert(waiting, traits, limbo);
    yield* fill(node);
    tree.put(node, limbo, waiting.place, assemble(tree, node, item.state).traits);
    // Conflicts bound what comes in, not what stays.
    tree.refits.items.clear();
    return node;
  }
  function* fill(holder: Node): Job {
    const all = children.get(holder.record.id) ?? [];
    // An item whose size follows from its contents must have them before it can claim its cells.
    for (const arrival of all) {
      const { item, traits, row } = arrival;
      const chain = children.has(item.id) ? tree.catalog.fragmentsOf(item.kind) : undefined;
      if (!chain || !traits.definition.containers.some((each) => isWatched(chain, each))) continue;
      arrival.resized = (yield* build(arrival)).traits.shapeKey !== sizeKey(parsePlace(row.place).size);
    }
    for (const arrival of all.sort(byClaim)) {
      const { item, traits } = arrival;
      const built = tree.items.get(item.id);
      const home = homeFor(built ? toPlaceable(built) : { traits }, item.quantity, item.place, holder);
      if (!home) misfits.push(arrival);
      else if (built) tree.put(built, home, item.place);
      else {
        const node = tree.insert(item, traits, home);
        if (children.has(item.id)) yield* fill(node);
      }
      yield;
    }
  }
  for (const inventory of tree.inventories.values()) {
    yield* fill(inventory);
    yield;
  }

  const displaced: RestoredItems["displaced"][number][] = [];
  for (const arrival of misfits) {
    const { row, item, traits } = arrival;
    if (item.quantity / traits.maxStack > LIMITS.itemsInInventory) continue;
    if (!tree.items.has(item.id)) yield* build(arrival);
    const stacks = placeInFirst(tree, item, fallbacks(row.inventory, item.place));
    if (stacks) displaced.push({ item, stacks: [...new Set([item.id, ...stacks.map(({ id }) => id)])] });
    else tree.setQuantity(tree.items.get(item.id) as ItemNode, 0);
    yield;
  }
  tree.deleteInventory(LIMBO);

  const leftOut = (id: string | undefined): boolean => id !== undefined && places.has(id) && !tree.items.has(id);
  const [unavailable, awaiting] = [[] as UnavailableItem[], new Set<string>()];
  for (const { id, kind, quantity, inventory } of rows) {
    yield;
    if (!leftOut(id)) continue;
    awaiting.add(inventory);
    if (!leftOut(places.get(id)?.place.parent)) unavailable.push({ id, kind, quantity });
  }
  return { arrivals, places, displaced, unavailable, awaiting };
}

/** The stacks that an item became, in the first of some places that takes all of it. */
function placeInFirst(tree: Tree, { id, quantity }: Item, places: readonly PartialPlace[]): Item[] | undefined {
  for (const to of places) {
    // Found anew for each try, as a rollback may remake the node.
    const node = tree.items.get(id) as ItemNode;
    const { outcome } = runTransaction(tree, () => place(tree, toPlaceable(node), quantity, to, "never"));
    if (outcome.ok) return outcome.value;
  }
  return undefined;
}

/** Who keeps a contested spot: an item whose size is unchanged, and then the one that was put there last. */
function byClaim(a: Arrival, b: Arrival): number {
  return Number(a.resized) - Number(b.resized) || b.row.updatedAt - a.row.updatedAt || (a.row.id < b.row.id ? -1 : 1);
}

/** Weight and fragments' leave to enter are not checked: they bound what comes in, not what stays. */
export function homeFor(placeable: Placeable, quantity: number, at: Place, holder: Node): Container | undefined {
  const home = containerOf(holder, at);
  if (!home?.understands(at) || quantity > placeable.traits.maxStack) return undefined;
  if (checkStructure(placeable, home) || !countAllows(placeable, quantity, holder)) return undefined;
  const refused = home.check(placeable.traits, at);
  // A slot that the game has locked at run time keeps its item, as it did before the save.
  const locked = home.definition.type === "slots" && Object.hasOwn(unlockedSlotsOf(holder), home.definition.name);
  return !refused || (locked && !home.at(at)) ? home : undefined;
}
