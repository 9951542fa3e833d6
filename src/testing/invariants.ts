// Checks the engine's promises through public reads alone. It shares no code with the rules that it checks.
import assert from "node:assert/strict";
import {
  type ContainerDefinition,
  type Inventory,
  type Item,
  type ItemDefinition,
  type Kind,
  LIMITS,
  type PartialPlace,
  type Reads,
  type Size,
  type SlotName,
} from "colyseus-inventory/engine";

type PublicReads = Pick<
  Reads,
  "catalog" | "item" | "items" | "itemsIn" | "itemAt" | "count" | "weight" | "containers" | "inventoryOf"
>;
type Spot = Pick<PartialPlace, "x" | "y" | "slot">;
type Cell = [x: number, y: number];

interface Contents {
  readonly items: Item[];
  nanograms: bigint;
}

/** Throws unless every item of these inventories lies in one legal place, and every cached total is a fresh sum. */
export function assertInvariants(reads: PublicReads, inventoryIds: Iterable<string>): void {
  const seen = new Set<string>();
  for (const id of inventoryIds) {
    assert.equal(reads.inventoryOf(id)?.id, id, `the inventory ${id} exists`);
    const { items } = checkParent(reads, id, id, 1, seen);
    assert.ok(items.length <= LIMITS.itemsInInventory, `${id} holds too many items`);
    const { hand, quickSlots } = reads.inventoryOf(id) as Inventory;
    for (const itemId of [...Object.values(quickSlots), ...(hand === null ? [] : [hand])]) {
      assert.equal(reads.inventoryOf(itemId)?.id, id, `a quick slot or the hand of ${id} points at ${itemId}`);
    }
  }
}

function checkParent(
  reads: PublicReads,
  parent: string,
  inventory: string,
  level: number,
  seen: Set<string>,
): Contents {
  const contents: Contents = { items: [], nanograms: 0n };
  const holder = reads.item(parent);
  const resized = (holder ? holder.state.unlockedSlots : reads.inventoryOf(parent)?.unlockedSlots) ?? {};
  for (const container of reads.containers(parent)) {
    const before = contents.nanograms;
    const taken = new Set<string>();
    for (const item of reads.itemsIn({ parent, container: container.name })) {
      assert.ok(!seen.has(item.id), `${item.id} is in two places, or inside itself`);
      seen.add(item.id);
      assert.deepEqual(reads.item(item.id), item);
      assert.deepEqual([item.place.parent, item.place.container], [parent, container.name]);
      assert.equal(reads.inventoryOf(item.id)?.id, inventory, `the inventory of ${item.id}`);
      assert.ok(level <= LIMITS.nesting, `${item.id} is nested too deep`);
      const definition = reads.catalog.definition(item.kind) as ItemDefinition;
      const { quantity } = item;
      const { weight, totalWeight, maxStack } = reads.catalog.derive(item);
      assert.ok(Number.isInteger(quantity) && quantity >= 1 && quantity <= maxStack, `stack of ${quantity}`);
      assert.ok(passes(container, item.kind), `${container.name} does not take ${item.kind}`);
      for (const spot of spotsOf(reads, item, container, Object.hasOwn(resized as object, container.name))) {
        const key = `${spot.x},${spot.y},${spot.slot}`;
        assert.ok(!taken.has(key), `${item.id} overlaps another item`);
        taken.add(key);
        assert.equal(reads.itemAt({ parent, container: container.name, ...spot })?.id, item.id);
      }
      const inside = checkParent(reads, item.id, inventory, level + 1, seen);
      assertWithin(inside.nanograms, definition.maxWeight, item.id);
      contents.items.push(item, ...inside.items);
      contents.nanograms +=
        totalWeight === undefined
          ? toNanograms(weight) * BigInt(quantity) + inside.nanograms
          : toNanograms(totalWeight);
    }
    assertWithin(contents.nanograms - before, container.maxWeight, `${container.name} of ${parent}`);
    const held = reads.itemsIn({ parent, container: container.name }).reduce((sum, { quantity }) => sum + quantity, 0);
    assert.ok(held <= (container.maxUnits ?? held), `${container.name} of ${parent} has too many units`);
    assertRestIsFree(reads, parent, container, taken);
  }
  assert.deepEqual(reads.items(parent), contents.items);
  assert.equal(reads.weight(parent), Number(`${contents.nanograms}e-9`), `the weight of ${parent}`);
  const units = new Map<string, number>();
  for (const { kind, quantity } of contents.items) units.set(kind, (units.get(kind) ?? 0) + quantity);
  // Kinds that are absent must count as 0, which is worth asking only of a small catalog.
  const everyKind = reads.catalog.items.length <= 100 && contents.items.length + (holder ? 0 : 1) > 0;
  for (const kind of everyKind ? reads.catalog.items.map((each) => each.kind) : units.keys()) {
    assert.equal(reads.count(parent, kind as Kind), units.get(kind) ?? 0, `the count of ${kind} in ${parent}`);
  }
  return contents;
}

/** The cells that a size covers when turned clockwise, from the corner of its bounding box. */
export function cellsOf({ w, h, shape }: Size, rot: number): Cell[] {
  const turn = ([x, y]: Cell): Cell => {
    if (rot === 90) return [h - 1 - y, x];
    if (rot === 180) return [w - 1 - x, h - 1 - y];
    return rot === 270 ? [y, w - 1 - x] : [x, y];
  };
  const upright = Array.from({ length: w * h }, (_, cell): Cell => [cell % w, Math.floor(cell / w)]);
  return upright.filter(([x, y]) => shape?.[y]?.[x] !== ".").map(turn);
}

/** A slot list that was resized may hold items in slots that it has since locked. */
function spotsOf(reads: PublicReads, item: Item, container: ContainerDefinition, resized: boolean): Spot[] {
  const { x = -1, y = -1, rot = -1, slot } = item.place;
  const spots: Spot[] = [];
  const outside = `${item.id} leaves the bounds of ${container.name}`;
  if (container.type === "grid") {
    assert.ok(Number.isInteger(x) && Number.isInteger(y) && [0, 90, 180, 270].includes(rot), outside);
    for (const [across, down] of cellsOf(reads.catalog.sizeOf(item), rot)) {
      const cell = { x: x + across, y: y + down };
      assert.ok(cell.x >= 0 && cell.y >= 0 && cell.x < container.w && cell.y < container.h, outside);
      assert.notEqual(container.mask?.[cell.y]?.[cell.x], ".", outside);
      spots.push(cell);
    }
    return spots;
  }
  if (container.type === "slots") {
    const bound = resized || container.slots === "unlimited" ? LIMITS.slots : container.slots;
    assert.ok(typeof slot === "number" && Number.isInteger(slot) && slot >= 0 && slot < bound, outside);
  } else {
    assert.ok(container.slots.includes(slot as SlotName), outside);
    assert.ok(reads.catalog.definition(item.kind)?.equipSlots.includes(slot as SlotName), `${item.kind} on ${slot}`);
    for (const blocked of reads.catalog.definition(item.kind)?.blocksSlots ?? []) {
      if (blocked === slot) continue;
      assert.equal(
        reads.itemAt({ ...item.place, slot: blocked } as PartialPlace),
        undefined,
        `${item.id} blocks ${blocked}`,
      );
    }
  }
  return [{ slot }];
}

/** Finds cells and slots that an item has left without freeing them, in the first few hundred. */
function assertRestIsFree(
  reads: PublicReads,
  parent: string,
  container: ContainerDefinition,
  taken: Set<string>,
): void {
  const upTo = (length: number): number[] => Array.from({ length }, (_, index) => index);
  const spots: Spot[] =
    container.type === "grid"
      ? upTo(Math.min(256, container.w * container.h)).map((n) => ({
          x: n % container.w,
          y: Math.floor(n / container.w),
        }))
      : (container.type === "slots" ? upTo(8) : container.slots).map((slot) => ({ slot }));
  for (const spot of spots.filter(({ x, y, slot }) => !taken.has(`${x},${y},${slot}`))) {
    assert.equal(reads.itemAt({ parent, container: container.name, ...spot }), undefined);
  }
}

function passes({ accepts, excludes }: ContainerDefinition, kind: string): boolean {
  const matches = (filter: string): boolean => `${kind}/`.startsWith(filter.endsWith("/") ? filter : `${filter}/`);
  return !excludes.some(matches) && (accepts.length === 0 || accepts.some(matches));
}

function assertWithin(nanograms: bigint, limit: number | null, what: string): void {
  assert.ok(limit === null || nanograms <= toNanograms(limit), `${what} is over its weight limit`);
}

function toNanograms(grams: number): bigint {
  return BigInt(grams.toFixed(9).replace(".", ""));
}
