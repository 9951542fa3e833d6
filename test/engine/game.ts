// A small game with one of everything, and the shorthand that the engine's tests share.
import assert from "node:assert/strict";
import {
  createCatalog,
  defineFragment,
  InventoryEngine,
  LIMITS,
  type Outcome,
  type PartialPlace,
  type Reads,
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

const shaped = (kind: string, weight: number, shape: string[], tags = {}) => ({
  kind,
  name: kind,
  weight,
  shape,
  tags,
});

/** Grows, gains weight and stacks worse as it fills. */
const swelling = defineFragment({
  tag: "game/swelling",
  settings: (z) => z.strictObject({}),
  state: (z) => z.object({ fill: z.int().min(0).max(3).default(0) }),
  size: (_, previous, { fill }) => [previous, previous, { w: 2, h: 1 }, { w: 2, h: 2, shape: [".X", "XX"] }][fill],
  weight: (_, previous, { fill }) => previous + 60 * fill,
  maxStack: (_, __, { fill }) => 4 - fill,
});

export const catalog = createCatalog(
  {
    rarities: [
      { id: "plain", weight: 2 },
      { id: "fine", affixes: { min: 1, max: 2 } },
    ],
    affixes: [{ id: "keen", attributes: { damage: { min: 1, max: 3 } } }, { id: "lucky" }],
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
      shaped("hook", 20, ["X.", "XX"], { ...stack(2), "item/carriable": {} }),
      shaped("crank", 30, [".XX", "XX."], { "item/foldable": { foldedSize: { w: 2, h: 1 } } }),
      shaped("basket", 10, ["XX", ".X"], holds({ grid: { w: 3, h: 2, mask: [".XX", "XXX"] } })),
      item("bladder", 5, [1, 1], { ...worn("Head"), "game/swelling": {}, "item/carriable": {} }),
      item("tonic", 15, [1, 1], { ...stack(3), ...worn("Legs"), "item/consumable": { uses: 2 } }),
      item("hamper", 10, [1, 1], {
        ...holds(grid(2, 1)),
        "item/consumable": {},
        "item/durability": { max: 4, onBreak: "destroy" },
      }),
      item("dart", 5, [1, 1], { ...stack(4), "item/durability": { max: 4, onBreak: "destroy" }, "item/carriable": {} }),
      item("pike", 80, [1, 2], {
        "equipment/slot": { slots: ["Arms"], blocks: ["Body", "Head"] },
        "item/rarity": {},
        "item/affixes": {},
        "item/durability": { max: 4 },
        "item/carriable": {},
      }),
      item(
        "drum",
        10,
        [1, 1],
        holds({
          containers: { main: { slots: 3, accepts: ["ammo", "dart"], maxUnits: 12, ordered: true, preferred: true } },
        }),
      ),
      item("fish", 20, [1, 1], { ...stack(4), "item/perishable": { lifeMs: 9000, into: "bones" } }),
      item("bones", 25, [2, 1], { ...stack(2), "item/perishable": { lifeMs: 4000 } }),
      item("kipper", 10, [1, 1], stack(2)),
      item("icebox", 5, [1, 1], {
        ...holds({ ...grid(2, 2), rates: { spoilage: 0.5 } }),
        "item/rental": { lifeMs: 30_000 },
      }),
      item("smoker", 5, [1, 1], {
        ...holds({ containers: { input: { slots: 2, auto: true }, output: { slots: 1 } } }),
        "item/station": {},
      }),
      item("seal", 1, [1, 1], { ...stack(3), "item/bound": {} }),
    ],
    recipes: [
      {
        id: "darts",
        inputs: [{ kind: "ammo/bolt", quantity: 2 }],
        outputs: [{ kind: "dart", quantity: 5 }, { kind: "pike" }],
      },
      { id: "smoke", station: "smoker", durationMs: 700, inputs: [{ kind: "fish" }], outputs: [{ kind: "kipper" }] },
      { id: "shield", inputs: [{ kind: "pouch" }], outputs: [{ kind: "shield" }] },
      { id: "sack", inputs: [{ kind: "rig" }], tools: [{ filter: "ammo/" }], outputs: [{ kind: "sack" }] },
    ],
    inventories: [
      {
        id: "hero",
        maxWeight: 2000,
        quickSlots: 3,
        containers: {
          gear: { equipment: true },
          pockets: grid(4, 2),
          ring: { slots: "unlimited", accepts: ["key/"] },
          secret: { slots: 2, auto: false },
        },
      },
      { id: "crate", containers: { main: grid(4, 4) } },
      { id: "cave", quickSlots: 2, containers: { main: { grid: { w: 4, h: 3, mask: [".XXX", "XX.X", "XXXX"] } } } },
      { id: "shelf", containers: { main: { slots: 3, rates: { spoilage: 0 } } } },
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
  },
  { fragments: [swelling] },
);

export const [hero, crate, shelf, heap] = [
  { parent: "hero" },
  { parent: "crate" },
  { parent: "shelf" },
  { parent: "heap" },
];
export const INVENTORIES = ["hero", "crate", "shelf", "heap"];

/** An engine with four empty inventories, each named after its template. The heap is nobody's. */
export function newEngine(options = {}): InventoryEngine {
  const engine = new InventoryEngine(catalog, options);
  for (const id of INVENTORIES) ok(engine.createInventory(id, id, { belongsTo: id === "heap" ? null : id }));
  return engine;
}

export function ok<T>(outcome: Outcome<T>): T {
  if (!outcome.ok) assert.fail(`refused with ${outcome.code}: ${outcome.message}`);
  return outcome.value;
}

/** Adds a stack and returns its id. */
export function put(engine: InventoryEngine, kind: string, to: PartialPlace, quantity = 1): string {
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
