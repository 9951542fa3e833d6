// A small game with one of everything, and the shorthand that the engine's tests share.
import assert from "node:assert/strict";
import {
  createCatalog,
  InventoryEngine,
  LIMITS,
  type Outcome,
  type Reads,
  type Target,
} from "colyseus-inventory/engine";

const item = (kind: string, weight: number, [w, h] = [1, 1], tags = {}) => ({
  kind,
  name: kind,
  weight,
  size: { w, h },
  tags,
});
const stack = (maxStack: number) => ({ "inventory/stackable": { maxStack } });
const worn = (...slots: string[]) => ({ "equipment/slot": { slots } });
const holds = (settings: object) => ({ "inventory/storage": settings });
const grid = (w: number, h: number) => ({ grid: { w, h } });

export const catalog = createCatalog({
  items: [
    item("ammo/bolt", 10, [1, 1], stack(10)),
    item("ammo/flare", 20, [1, 1], stack(5)),
    item("ammobox/tin", 50),
    item("coin", 0.1, [1, 1], stack(LIMITS.stack)),
    item("key", 0),
    item("brick", 400),
    item("pole", 100, [3, 1], { "item/foldable": { foldedSize: { w: 1, h: 1 } } }),
    item("plank", 30, [2, 1], stack(3)),
    item("shield", 300, [2, 2], worn("Arms")),
    item("hat", 40, [1, 1], worn("Head")),
    item("pouch", 5, [1, 1], holds({ ...grid(2, 1), maxWeight: 150 })),
    item("pack", 200, [2, 2], { ...worn("Backpack"), ...holds({ ...grid(3, 3), maxWeight: 1000 }) }),
    item("sack", 0, [1, 1], holds({ containers: { main: { slots: "unlimited" } } })),
    item("rig", 60, [1, 2], {
      ...worn("Frontpack", "Body"),
      ...holds({
        containers: {
          quiver: { ...grid(1, 2), accepts: ["ammo"], excludes: ["ammo/flare"], maxWeight: 150 },
          loops: { slots: 2 },
          clip: { slots: 1, auto: false },
        },
      }),
    }),
  ],
  inventories: [
    {
      id: "hero",
      maxWeight: 2000,
      containers: {
        gear: { equipment: true },
        pockets: grid(4, 2),
        ring: { slots: "unlimited", accepts: ["key/"] },
        secret: { slots: 2, auto: false },
      },
    },
    { id: "crate", containers: { main: grid(4, 4) } },
    { id: "shelf", containers: { main: { slots: 3 } } },
    { id: "heap", containers: { main: { slots: "unlimited" } } },
    { id: "field", containers: { main: grid(LIMITS.gridSide, LIMITS.gridSide) } },
    {
      id: "recruit",
      containers: { gear: { equipment: ["Head"] }, main: grid(2, 1) },
      startingItems: [
        { kind: "hat", slot: "Head" },
        { kind: "ammo/bolt", quantity: 12 },
      ],
    },
  ],
});

export const [hero, crate, shelf, heap] = [
  { parent: "hero" },
  { parent: "crate" },
  { parent: "shelf" },
  { parent: "heap" },
];
export const INVENTORIES = ["hero", "crate", "shelf", "heap"];

/** An engine with four empty inventories, each named after its template. */
export function newEngine(options = {}): InventoryEngine {
  const engine = new InventoryEngine(catalog, options);
  for (const id of INVENTORIES) ok(engine.createInventory(id, id));
  return engine;
}

export function ok<T>(outcome: Outcome<T>): T {
  if (!outcome.ok) assert.fail(`refused with ${outcome.code}: ${outcome.message}`);
  return outcome.value;
}

/** Adds a stack and returns its id. */
export function put(engine: InventoryEngine, kind: string, to: Target, quantity = 1): string {
  return ok(engine.add(kind, to, { quantity }))[0].id;
}

/** One line an item, such as `ammo/bolt*4 pockets:1,0`, with `r90` after it if it is turned. */
export function layout(reads: Reads, parent: string): string[] {
  return reads.items(parent).map(({ kind, quantity, place: { container, slot, x, y, rot } }) => {
    return `${kind}${quantity > 1 ? `*${quantity}` : ""} ${container}:${slot ?? `${x},${y}`}${rot ? ` r${rot}` : ""}`;
  });
}

/** All that can be read, and the id that the next item would get. */
export function snapshot(engine: InventoryEngine, ids: readonly string[] = INVENTORIES) {
  const next = engine.can((tx) => {
    tx.createInventory("probe", "heap");
    return tx.add("key", { parent: "probe" })[0].id;
  });
  return { next, all: ids.map((id) => [engine.inventoryOf(id), engine.items(id), engine.weight(id)]) };
}

/** Asserts that a verb is refused with a code, and leaves no trace. */
export function refused(engine: InventoryEngine, code: string, verb: () => Outcome<unknown>): void {
  const before = snapshot(engine);
  const outcome = verb();
  assert.equal(outcome.ok ? "ok" : outcome.code, code, `${verb}`);
  assert.deepEqual(snapshot(engine), before);
}
