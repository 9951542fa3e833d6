import assert from "node:assert/strict";
import { createCatalog, defineFragment, InventoryEngine, settingsOf } from "colyseus-inventory/engine";
import { assertInvariants } from "colyseus-inventory/testing";
import { layout, ok, put } from "./game.ts";

const bundle = defineFragment({
  tag: "game/bundle",
  settings: (z) => z.strictObject({ of: z.int().default(12) }),
  capabilities: ({ of }) => ({ maxStack: of }),
});
const belt = defineFragment({
  tag: "game/belt",
  settings: (z) => z.strictObject({ hooks: z.int() }),
  capabilities: ({ hooks }, previous) => ({
    equipSlots: [...previous.equipSlots, "Waist"],
    maxWeight: 15,
    containers: [
      ...previous.containers,
      {
        type: "slots",
        name: "hooks",
        slots: hooks,
        accepts: [],
        excludes: [],
        auto: true,
        public: false,
        maxWeight: null,
      },
    ],
  }),
});
const telescopic = defineFragment({
  tag: "game/telescopic",
  settings: (z) => z.strictObject({}),
  size: (_, previous, state) => ({ w: Number(state.length ?? previous.w), h: previous.h }),
});

const catalog = createCatalog(
  {
    items: [
      { kind: "nail", name: "Nail", weight: 1, tags: { "game/bundle": {} } },
      { kind: "belt", name: "Belt", tags: { "game/belt": { hooks: 2 } } },
      { kind: "rod", name: "Rod", tags: { "game/telescopic": {} } },
    ],
    inventories: [{ id: "smith", containers: { gear: { equipment: ["Waist"] }, bench: { grid: { w: 3, h: 1 } } } }],
  },
  { fragments: [bundle, belt, telescopic] },
);

describe("a game's own fragments", () => {
  const ann = { parent: "ann" };
  let engine: InventoryEngine;
  beforeEach(() => {
    engine = new InventoryEngine(catalog);
    ok(engine.createInventory("ann", "smith"));
  });

  it("stack, store, equip and resize as the built-in ones do", () => {
    put(engine, "belt", { ...ann, slot: "Waist" });
    ok(engine.add("rod", ann, { state: { length: 3 } }));
    put(engine, "nail", ann, 15);
    assert.deepEqual(layout(engine, "ann"), ["belt gear:Waist", "nail*12 hooks:0", "nail*3 hooks:1", "rod bench:0,0"]);
    assert.equal(engine.add("nail", { parent: "i.0" }).ok, false);
    assert.deepEqual(
      catalog.items.map((each) => settingsOf(each, bundle)),
      [{ of: 12 }, undefined, undefined],
    );
    assertInvariants(engine, ["ann"]);
  });

  it("cannot give a size that would let items overlap", () => {
    for (const length of [0, -1, 1.5, "long", 1025]) {
      assert.throws(() => engine.add("rod", ann, { state: { length } }), /"game\/telescopic" gave the size/);
    }
    assert.deepEqual(engine.items("ann"), []);
  });
});
