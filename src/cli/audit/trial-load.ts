// Loads rows as a room would, to learn what today's catalog makes of each. Nothing is written.

import type { Catalog } from "colyseus-inventory/engine";
import { GROUND, MAIN } from "../../catalog/built-in-templates.ts";
import { quote } from "../../catalog/json.ts";
import { seededRandom } from "../../catalog/random.ts";
import { containerOf } from "../../engine/arguments.ts";
import type { Node } from "../../engine/nodes.ts";
import { checkStructure } from "../../engine/placement/rules.ts";
import { BLANK_INVENTORY, type Inventory } from "../../engine/records.ts";
import { Tree } from "../../engine/tree.ts";
import { type Arrival, restoreItems } from "../../saving/restore-items.ts";
import { atOnce } from "../../slices.ts";
import type { ItemRow, StoredItem } from "../../stores/store.ts";

export interface LoadFailure {
  readonly row: StoredItem;
  readonly code: string;
  readonly why: string;
  /** False if the item cannot be made at all, and true if it only lacks a place. */
  readonly usable: boolean;
  /** True if it has the size that it was stored with, and only another item is in its way. */
  readonly onlyBlocked?: boolean;
}

/** A temporary inventory for displaced items, so that they do not block others. */
const DISPLACED = "$aside";

export function whyUnusable(
  catalog: Catalog,
  { kind, version }: Pick<ItemRow, "kind" | "version">,
): Pick<LoadFailure, "code" | "why"> {
  const definition = catalog.definition(catalog.renamedKinds.get(kind) ?? kind);
  if (!definition) return { code: "unknown_kind", why: `The catalog has no kind ${quote(kind)}.` };
  return definition.kind === kind && version > definition.version
    ? { code: "newer_version", why: `It is of version ${version}, and the catalog has ${definition.version}.` }
    : { code: "bad_state", why: "Its migration fails, or its fragments refuse its state." };
}

function whyMisplaced({ item, traits, resized }: Arrival, parent: Node): Omit<LoadFailure, "row" | "usable"> {
  const home = containerOf(parent, item.place);
  if (!home?.understands(item.place)) {
    return { code: "no_container", why: `The container ${quote(item.place.container)} is gone, or of another type.` };
  }
  if (item.quantity > traits.maxStack) {
    return { code: "over_stack", why: `It is a stack of ${item.quantity}, and the limit is ${traits.maxStack}.` };
  }
  const refusal = checkStructure({ traits }, home) ?? home.check(traits, item.place);
  if (!refusal) return { code: "too_many_items", why: "Its inventory is full." };
  const { code, message } = refusal;
  return {
    code,
    why: message,
    onlyBlocked: code === "occupied" && !resized,
  };
}

/** The items that do not load into their saved places. If an item's parent fails to load, its place is not checked. */
export function trialLoad(
  catalog: Catalog,
  inventories: readonly Inventory[],
  rows: readonly StoredItem[],
): LoadFailure[] {
  const tree = new Tree(catalog, { prefix: "~", issued: 0, seed: 0, random: seededRandom });
  for (const inventory of [...inventories, { id: DISPLACED, template: GROUND, ...BLANK_INVENTORY }])
    tree.setInventory(inventory);
  const { arrivals } = atOnce(restoreItems(tree, rows, () => [{ parent: DISPLACED, container: MAIN }]));
  return rows.flatMap((row): LoadFailure | [] => {
    const arrival = arrivals.get(row.id);
    if (!arrival) return { row, usable: false, ...whyUnusable(catalog, row) };
    const parent = tree.node(arrival.item.place.parent);
    if (!parent || tree.items.get(row.id)?.record.place.parent === parent.record.id) return [];
    return { row, usable: true, ...whyMisplaced(arrival, parent) };
  });
}
