// Invariants of stored rows under any catalog: each item descends from an inventory, and no two overlap.
import { footprint } from "colyseus-inventory/engine";
import { LIMITS } from "../../catalog/limits.ts";
import { covers } from "../../catalog/shape.ts";
import type { StoredItem, StoredRows } from "../../stores/store.ts";
import { nameOf, type PlacedItem, type Report } from "./read-rows.ts";

/**
 * `leftOut` has the items that a load may leave in the store. The game goes on without them, so their bag can move or
 * go, and another item can take their spot, with nothing corrupt.
 */
export interface Rows {
  readonly stored: StoredRows;
  readonly items: readonly PlacedItem[];
  readonly leftOut: ReadonlySet<string>;
  /** Those of them that the catalog cannot make. */
  readonly unusable: ReadonlySet<string>;
  /** True for a player, whose inventories are never removed. */
  readonly hasInbox: boolean;
}

/** Nothing marks an item that an earlier catalog could not load, so a stale row is only a warning. */
function reportConflict(report: Report, mayBeStale: boolean, code: string, row: StoredItem, what: string): void {
  const why = "It may have stayed in the store while the game went on without it. A load moves it, if there is room.";
  if (mayBeStale) report("warning", "left_behind", nameOf(row), `${what} ${why}`);
  else report("error", code, nameOf(row), what);
}

export function checkParents({ stored, items, leftOut, hasInbox }: Rows, report: Report): void {
  const inventories = new Set(stored.inventories.map(({ id }) => id));
  const byId = new Map(stored.items.map((row) => [row.id, row]));
  for (const { row, place } of items) {
    if (leftOut.has(row.id)) continue;
    const bag = byId.get(place.parent);
    const expected = bag?.inventory ?? (inventories.has(place.parent) ? place.parent : undefined);
    if (expected === undefined) {
      const mayHaveGone = !hasInbox || inventories.has(row.inventory);
      const what = `lies in ${place.parent}, which does not exist under this key.`;
      reportConflict(report, mayHaveGone, "missing_parent", row, what);
    } else if (expected !== row.inventory) {
      const code = inventories.has(row.inventory) ? "wrong_inventory" : "missing_parent";
      const what = `is filed under the inventory ${row.inventory}, but lies in ${expected}.`;
      reportConflict(report, bag !== undefined && bag.updatedAt !== row.updatedAt, code, row, what);
    } else if (inventories.has(row.id)) {
      report("error", "wrong_inventory", nameOf(row), "has the same id as an inventory.");
    }
  }
}

interface Nesting {
  readonly depth: number;
  /** Whether one save wrote the item and all the bags around it, which were then in a room's memory together. */
  readonly oneSave: boolean;
}

/** Each item is walked once: a walk ends where an earlier one has been. */
export function checkNesting({ items, unusable }: Rows, report: Report): void {
  const byId = new Map(items.map((item) => [item.row.id, item]));
  const depths = new Map<PlacedItem, Nesting>();
  for (const start of items) {
    const walk = new Set<PlacedItem>();
    let item: PlacedItem | undefined = start;
    for (; item && !depths.has(item) && !walk.has(item); item = byId.get(item.place.parent)) walk.add(item);
    if (item && walk.has(item))
      report("error", "cycle", nameOf(item.row), `is inside itself, by way of ${item.place.parent}.`);
    let bag = item;
    let { depth, oneSave } = (bag && depths.get(bag)) ?? { depth: bag ? Infinity : 0, oneSave: true };
    for (const each of [...walk].reverse()) {
      // What stays in the store, with its contents, has no depth in the game.
      depth = unusable.has(each.row.id) ? Infinity : depth + 1;
      oneSave &&= !bag || bag.row.updatedAt === each.row.updatedAt;
      depths.set(each, { depth, oneSave });
      bag = each;
      if (depth === LIMITS.nesting + 1)
        reportConflict(report, !oneSave, "too_deep", each.row, `is nested more than ${LIMITS.nesting} deep.`);
    }
  }
}

function* spotsOf({ place, size }: PlacedItem): Generator<string> {
  if (place.slot !== undefined) return yield `slot ${place.slot}`;
  const box = footprint(size, place.rot);
  for (let y = 0; y < box.h; y++) {
    for (let x = 0; x < box.w; x++) if (covers(box, x, y)) yield `cell ${place.x + x},${place.y + y}`;
  }
}

/** Goes by the sizes that were stored, which a changed definition does not touch. Returns the items involved. */
export function checkOverlaps({ items, leftOut }: Rows, report: Report): Set<string> {
  const containers = Map.groupBy(
    items.filter(({ row }) => !leftOut.has(row.id)),
    ({ place }) => JSON.stringify([place.parent, place.container]),
  );
  const involved = new Set<string>();
  for (const members of containers.values()) {
    const taken = new Map<string, StoredItem>();
    // Newest first, as a load gives a spot to the item that was put there last.
    for (const item of members.sort((a, b) => b.row.updatedAt - a.row.updatedAt)) {
      for (const spot of spotsOf(item)) {
        const other = taken.get(spot);
        taken.set(spot, other ?? item.row);
        if (other === undefined) continue;
        const { parent, container } = item.place;
        const what = `shares ${spot} of "${container}" in ${parent} with ${other.id}.`;
        // Two rows of one save were both in a room's memory.
        reportConflict(report, other.updatedAt !== item.row.updatedAt, "overlap", item.row, what);
        involved.add(item.row.id).add(other.id);
        break;
      }
    }
  }
  return involved;
}
