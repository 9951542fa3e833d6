import assert from "node:assert/strict";
import { addBonuses, createCatalog, defineFragment, InventoryEngine } from "colyseus-inventory/engine";
import { assertInvariants } from "colyseus-inventory/testing";
import { ok, put } from "./game.ts";

const ann = { parent: "ann" };
const bob = { parent: "bob" };
const code = (outcome) => (outcome.ok ? "ok" : outcome.code);

/** An engine in which the kind "thing" has some of our tags, and a fragment of the game's with these hooks. */
function engineWith(hooks: object, tags = {}) {
  const fragment = defineFragment({ tag: "game/test", settings: (z) => z.object({ n: z.int().default(3) }), ...hooks });
  const storage = (settings: object) => ({ "inventory/storage": settings, "equipment/slot": { slots: ["Backpack"] } });
  const files = {
    items: [
      { kind: "thing", name: "Thing", weight: 10, tags: { "game/test": {}, ...tags } },
      { kind: "rock", name: "Rock" },
      { kind: "bag", name: "Bag", tags: storage({ grid: { w: 2, h: 2 }, maxWeight: 50 }) },
    ],
    inventories: [
      {
        id: "person",
        maxWeight: 100,
        containers: {
          gear: { equipment: true },
          main: { grid: { w: 3, h: 2 } },
          belt: { slots: 9, maxWeight: 30 },
        },
      },
    ],
  };
  const engine = new InventoryEngine(createCatalog(files, { fragments: [fragment] }));
  for (const id of ["ann", "bob"]) ok(engine.createInventory(id, "person"));
  return engine;
}

const stacks = { "inventory/stackable": { maxStack: 5 } };
const worn = { "equipment/slot": { slots: ["Head"] } };
const quantities = (engine: InventoryEngine) => engine.items("ann").map(({ quantity }) => quantity);

describe("a fragment's state", () => {
  const state = (z) => z.object({ level: z.int().min(0).max(9), tint: z.string().default("red") });
  const create = ({ n }) => ({ level: n });

  it("is made by create and completed by its format, and what the caller gives wins", () => {
    const engine = engineWith({ state, create });
    assert.deepEqual(ok(engine.add("thing", ann))[0].state, { level: 3, tint: "red" });
    const given = { level: 1, tint: "blue", note: "the game's own" };
    assert.deepEqual(ok(engine.add("thing", ann, { state: given }))[0].state, given);
  });

  it("refuses a write that its format or JSON would not keep", () => {
    const engine = engineWith({ state, create });
    const [item] = ok(engine.add("thing", ann));
    const bad = [{ level: -1 }, { level: 1.5 }, { level: "1" }, { tint: null }, { tint: "x".repeat(4096) }];
    for (const fields of [...bad, { tint: "€".repeat(1400) }, { other: Number.NaN }, { toString: 1 }, null, [], 7]) {
      assert.equal(code(engine.setState(item.id, fields)), "bad_request", JSON.stringify(fields));
      assert.equal(code(engine.add("thing", ann, { state: fields })), "bad_request");
    }
    assert.match(engine.setState(item.id, { level: undefined }).message, /thing: state.level is missing/);
    assert.deepEqual(engine.items("ann"), [item]);
  });

  it("keeps apart items that differ in it, by every way of merging", () => {
    const engine = engineWith({ state, create, serverOnly: ["tint"], canStack: () => true }, stacks);
    const [red] = ok(engine.add("thing", ann));
    const [blue] = ok(engine.add("thing", ann, { state: { tint: "blue" } }));
    assert.equal(code(engine.move(blue.id, red.place)), "occupied");
    ok(engine.moveAll(ann, bob));
    ok(engine.moveAll(bob, ann));
    ok(engine.sort(ann));
    assert.deepEqual(quantities(engine), [1, 1]);
    ok(engine.setState(blue.id, { tint: undefined }));
    ok(engine.sort(ann));
    assert.deepEqual(quantities(engine), [2]);
  });

  for (const [fault, hooks, message] of [
    ["shares a field", { state: (z) => z.object({ durability: z.int() }) }, /also used by "item\/durability"/],
    ["is no object", { state: (z) => z.string() }, /must be a z.object/],
    ["lacks a serverOnly field", { state, serverOnly: ["levle"] }, /lists "levle" as serverOnly/],
    ["has serverOnly misspelled", { state, serveronly: ["level"] }, /serveronly .*Did you mean "serverOnly"/],
    ["has a hook that is no function", { state, weight: 5 }, /fragments\[0\].weight/],
  ] as const) {
    it(`fails at start-up if it ${fault}`, () => assert.throws(() => engineWith(hooks), message));
  }
});

describe("a fragment's hooks", () => {
  it("take what the built-in fragments made", () => {
    const hooks = {
      size: (_, { w, h }) => ({ w: w + 1, h }),
      weight: ({ n }, previous) => previous * n,
      maxStack: (_, previous) => previous * 2,
      canStack: (_, previous) => !previous,
    };
    const { catalog } = engineWith(hooks, { ...stacks, "item/foldable": { foldedSize: { w: 2, h: 2 } } });
    const expected = { size: { w: 3, h: 2 }, weight: 30, maxStack: 10, canStack: false };
    assert.deepEqual(catalog.derive({ kind: "thing", state: { folded: true } }), expected);
  });

  it("throw, and change nothing, if they give what would break an invariant", () => {
    for (const [hook, values] of Object.entries({
      weight: [-1, Number.NaN, "1", undefined],
      maxStack: [0, 1.5, 2 ** 32, undefined],
      size: [undefined, { w: 2, h: 1, shape: ["X."] }, { w: 1, h: 1, shape: ["XX"] }],
    })) {
      for (const value of values) {
        const engine = engineWith({ [hook]: (_, previous, { odd }) => (odd ? value : previous) });
        const [item] = ok(engine.add("thing", ann));
        assert.throws(() => engine.setState(item.id, { odd: true }), /The fragment "game\/test" gave/);
        assert.deepEqual(engine.items("ann"), [item]);
      }
    }
  });

  for (const [where, most, to] of [
    ["in a container", 30, () => ({ ...ann, container: "belt" })],
    ["in a worn bag", 50, (engine) => ({ parent: put(engine, "bag", { ...ann, slot: "Backpack" }) })],
    ["worn", 100, () => ({ ...ann, slot: "Head" })],
  ] as const) {
    it(`gain weight only up to the limit, ${where}`, () => {
      const engine = engineWith({ weight: (_, previous, { grams }) => grams ?? previous }, { ...worn, ...stacks });
      const id = put(engine, "thing", to(engine), 2);
      assert.equal(code(engine.setState(id, { grams: most / 2 + 0.001 })), "too_heavy");
      ok(engine.setState(id, { grams: most / 2 }));
      assert.equal(engine.weight("ann"), most);
      ok(engine.setMaxWeight("ann", 1));
      ok(engine.setState(id, { grams: 5 }));
      assertInvariants(engine, ["ann"]);
    });
  }

  it("grow from the same corner, turning if they must, and freely in a slot", () => {
    const engine = engineWith({ size: (_, previous, { w }) => ({ ...previous, w: w ?? 1 }) }, worn);
    const id = put(engine, "thing", ann);
    put(engine, "rock", ann);
    assert.equal(code(engine.setState(id, { w: 3 })), "occupied");
    assert.equal(code(engine.setState(id, { w: 4 })), "out_of_bounds");
    assert.deepEqual(ok(engine.setState(id, { w: 2 })).place, { ...ann, container: "main", x: 0, y: 0, rot: 90 });
    ok(engine.move(id, { ...ann, slot: "Head" }));
    ok(engine.setState(id, { w: 4 }));
    assert.equal(code(engine.move(id, { ...ann, container: "main" })), "no_space");
    assertInvariants(engine, ["ann"]);
  });

  it("set a stack limit that a write cannot get around", () => {
    const engine = engineWith({ maxStack: (_, previous, { wet }) => (wet ? 2 : previous) }, stacks);
    assert.equal(code(engine.setState(put(engine, "thing", ann, 3), { wet: true })), "no_space");
    ok(engine.add("thing", ann, { quantity: 3, state: { wet: true } }));
    assert.deepEqual(quantities(engine), [3, 2, 1]);
  });

  it("keep equal stacks apart with canStack", () => {
    const engine = engineWith({ canStack: () => false }, stacks);
    const [first, second] = [put(engine, "thing", ann, 2), put(engine, "thing", ann)];
    assert.equal(code(engine.move(second, engine.item(first).place)), "occupied");
    ok(engine.sort(ann));
    assert.deepEqual(quantities(engine), [2, 1]);
  });

  it("list each item once when only some rolls stack", () => {
    let made = 0;
    const create = (_, { random }) => ({ single: random() < 1 && made++ === 0 });
    const engine = engineWith({ create, maxStack: (_, __, { single }) => (single ? 1 : 9) });
    assert.deepEqual(ok(engine.add("thing", ann, { quantity: 4 })), engine.items("ann"));
    assert.deepEqual(quantities(engine), [1, 3]);
  });

  it("steer each item by itself with canEnter", () => {
    const canEnter = (_, previous, { hot }, { to }) => previous && !(hot && to.container.name === "main");
    const engine = engineWith({ canEnter });
    assert.equal(code(engine.add("thing", { ...ann, x: 0, y: 0 }, { state: { hot: true } })), "not_accepted");
    for (const state of [{ hot: true }, { mild: true }])
      ok(engine.add("thing", { ...bob, container: "belt" }, { state }));
    ok(engine.moveAll(bob, ann));
    const homes = engine.items("ann").map(({ state, place }) => `${Object.keys(state)} ${place.container}`);
    assert.deepEqual(homes, ["mild main", "hot belt"]);
  });

  it("ask canEnter of a bag's contents when it changes inventory", () => {
    const engine = engineWith({ canEnter: (_, __, ___, { to }) => to.inventory.id === "ann" });
    const bag = put(engine, "bag", ann);
    put(engine, "thing", { parent: bag });
    ok(engine.move(bag, { ...ann, slot: "Backpack" }));
    assert.equal(code(engine.move(bag, bob)), "not_accepted");
  });

  it("hold an item in place with canLeave", () => {
    const canLeave = (_, __, { cursed }, { from }) => !cursed || from.container.type !== "equipment";
    const engine = engineWith({ canLeave }, worn);
    const [{ id }] = ok(engine.add("thing", { ...ann, slot: "Head" }, { state: { cursed: true } }));
    assert.equal(code(engine.move(id, ann)), "bound");
    assert.equal(code(engine.swap(put(engine, "thing", ann), id)), "bound");
    ok(engine.setState(id, { cursed: false }));
    ok(engine.move(id, ann));
  });

  it("add to the built-in bonuses", () => {
    const bonuses = ({ n }, previous) => addBonuses(previous, { attributes: { luck: n }, abilities: ["fly"] });
    const engine = engineWith({ bonuses }, { ...worn, "equipment/attributes": { luck: 1 } });
    put(engine, "thing", { ...ann, slot: "Head" });
    assert.deepEqual(engine.bonuses("ann"), { attributes: { luck: 4 }, abilities: ["fly"], effects: [] });
  });
});
