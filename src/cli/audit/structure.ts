// What holds of stored rows whatever the catalog says: each item hangs from an inventory, in a spot of its own.
import { footprint } from "colyseus-inventory/engine";
import { LIMITS } from "../../catalog/limits.ts";
import { covers } from "../../catalog/shape.ts";
import type { StoredRows } from "../../stores/store.ts";
import { nameOf, type PlacedItem, type Report } from "./read-rows.ts";

/**
 * `leftOut` has the items that a load may leave in the store. The game goes on without them, so their bag can move or
 * go, and another item can take their spot, with nothing corrupt.
 */
export interface Rows {
  readonly stored: StoredRows;
  readonly items: readonly PlacedItem[];
  readonly leftOut: ReadonlySet<string>;
}

export function checkParents({ stored, items, leftOut }: Rows, report: Report): void {
  const inventories = new Set(stored.inventories.map(({ id }) => id));
  const inventoryOf = new Map([
    ...stored.inventories.map(({ id }) => [id, id] as const),
    ...stored.items.map(({ id, inventory }) => [id, inventory] as const),
  ]);
  for (const { row, place } of items) {
    if (leftOut.has(row.id)) continue;
    const expected = inventoryOf.get(place.parent);
    if (expected === undefined) {
      report("error", "missing_parent", nameOf(row), `lies in ${place.parent}, which does not exist under this key.`);
    } else if (expected !== row.inventory) {
      const message = `is filed under the inventory ${row.inventory}, but lies in ${expected}.`;
      report("error", inventories.has(row.inventory) ? "wrong_inventory" : "missing_parent", nameOf(row), message);
    } else if (inventories.has(row.id)) {
      report("error", "wrong_inventory", nameOf(row), "has the same id as an inventory.");
    }
  }
}

/** Each item is walked once: a walk ends where an earlier one has been. */
export function checkNesting({ items }: Rows, report: Report): void {
  const byId = new Map(items.map((item) => [item.row.id, item]));
  const depths = new Map<PlacedItem, number>();
  for (const start of items) {
    const walk = new Set<PlacedItem>();
    let item: PlacedItem | undefined = start;
    for (; item && !depths.has(item) && !walk.has(item); item = byId.get(item.place.parent)) walk.add(item);
    if (item && walk.has(item))
      report("error", "cycle", nameOf(item.row), `is inside itself, by way of ${item.place.parent}.`);
    let depth = item ? (depths.get(item) ?? Infinity) : 0;
    for (const each of [...walk].reverse()) {
      depths.set(each, ++depth);
      if (depth === LIMITS.nesting + 1)
        report("error", "too_deep", nameOf(each.row), `is nested more than ${LIMITS.nesting} deep.`);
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
  const containers = new Map<string, PlacedItem[]>();
  for (const item of items.filter(({ row }) => !leftOut.has(row.id))) {
    const key = JSON.stringify([item.place.parent, item.place.container]);
    containers
      .set(key, containers.get(key) ?? [])
      .get(key)
      ?.push(item);
  }
  const involved = new Set<string>();
  for (const members of containers.values()) {
    const taken = new Map<string, string>();
    for (const item of members) {
      for (const spot of spotsOf(item)) {
        const other = taken.get(spot);
        taken.set(spot, other ?? item.row.id);
        if (other === undefined) continue;
        const { parent, container } = item.place;
        report("error", "overlap", nameOf(item.row), `shares ${spot} of "${container}" in ${parent} with ${other}.`);
        involved.add(item.row.id).add(other);
        break;
      }
    }
  }
  return involved;
}
