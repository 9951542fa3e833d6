import assert from "node:assert/strict";
import { addLoot, createCatalog, defineFragment, InventoryEngine, LIMITS } from "colyseus-inventory";
import { definitions } from "../support/catalog.ts";
import { join, startGame, value } from "../support/game.ts";

const curse = defineFragment({
  tag: "game/curse",
  settings: (z) => z.strictObject({}),
  state: (z) => z.object({ curse: z.number() }),
  serverOnly: ["curse"],
  create: (_, { random }) => ({ curse: random() }),
});
const ring = { kind: "ring", name: "Ring", tags: { "game/curse": {} } };
const catalogWith = (more) => createCatalog([definitions, { items: [ring] }, more], { fragments: [curse] });

const KIT = {
  kind: "bag",
  contents: [
    { kind: "ring", state: { curse: 7, gold: true } },
    { kind: "sword", place: { x: 0, y: 0, rot: 90 } },
  ],
};
const MADE = [
  ["sword", 0, 0, 90],
  ["ring", 3, 0, 0],
];
const withKit = (startingItems) => ({
  inventories: [{ id: "kit", containers: { main: { grid: { w: 4, h: 4 } } }, startingItems }],
});
const layout = (reads, parent) =>
  reads.itemsIn({ parent }).map(({ kind, place }) => [kind, place.x, place.y, place.rot]);
const nested = (depth) => ({ kind: "bag", contents: depth > 1 ? [nested(depth - 1)] : [] });

function setUp(more = {}) {
  const engine = new InventoryEngine(catalogWith(more));
  return { engine, own: { parent: value(engine.createInventory("own", "player")).id } };
}

describe("item trees", () => {
  it("are made by add in each of its forms", () => {
    const { engine, own } = setUp();
    const worn = { ...KIT, place: { slot: "Backpack" } };
    const [first] = value(engine.add("bag", own, { contents: KIT.contents }));
    const [second] = value(engine.add(worn, { ...own, container: "pockets", x: 4, y: 2 }));
    const [coins, third] = value(engine.add([{ kind: "coin" }, worn, { kind: "coin", quantity: 2 }], own));
    for (const { id } of [first, second, third]) assert.deepEqual(layout(engine, id), MADE);
    assert.deepEqual([second.place.x, third.place.slot, coins.quantity], [4, "Backpack", 3]);
  });

  it("roll each item by itself, and alike for one seed", () => {
    const { engine, own } = setUp();
    const curses = () => {
      const [bag] = value(
        engine.add({ kind: "bag", contents: [{ kind: "ring" }, { kind: "ring" }] }, own, { seed: 1 }),
      );
      return engine.items(bag.id).map(({ state }) => state.curse);
    };
    const first = curses();
    assert.notEqual(first[0], first[1]);
    assert.deepEqual(curses(), first);
  });

  it("are refused whole, with the path of the cause", () => {
    const { engine, own } = setUp();
    const loop = { kind: "bag", contents: [] };
    loop.contents.push(loop, loop);
    const cases = [
      [[KIT, { kind: "bag", contents: [{ kind: "anvil" }] }], "too_heavy", /^items\[1\]\.contents\[0\]: /],
      [{ ...KIT, quantity: 2 }, "bad_request", /quantity of 1/],
      [{ kind: "gem", place: { parent: "own" } }, "bad_request", /"parent"/],
      [{ kind: "gem", contents: [{ kind: "gem" }] }, "bad_request", /cannot have contents/],
      [{ kind: "bag", contents: {} }, "bad_request", /^items\[0\]\.contents must be a list/],
      [loop, "too_deep", /at most 32/],
      [new Array(LIMITS.itemsInInventory + 1), "too_many_items", /at most 20000/],
    ];
    for (const [trees, code, message] of cases) {
      const outcome = engine.add(trees, own);
      assert.equal(outcome.code, code);
      assert.match(outcome.message, message);
    }
    assert.deepEqual(engine.items(own.parent), []);
  });

  it("come from recipes and loot tables", () => {
    const guaranteed = [{ kind: "anvil" }, { ...KIT, place: { x: 1, y: 1 } }, { kind: "gem", place: { slot: "Head" } }];
    const { engine, own } = setUp({
      recipes: [{ id: "kit", inputs: [], outputs: [KIT] }],
      lootTables: [{ id: "kit", guaranteed }],
    });
    assert.deepEqual(layout(engine, value(engine.craft("kit", own))[0].id), MADE);
    value(engine.createInventory("crate", "crate"));
    const { items } = value(engine.transact((tx) => addLoot(tx, "kit", { parent: "crate" })));
    assert.deepEqual(layout(engine, "crate"), [
      ["gem", 0, 0, 0],
      ["anvil", 3, 0, 0],
      ["bag", 1, 1, 0],
    ]);
    assert.deepEqual(layout(engine, items[0].id), MADE);
  });

  it("are starting items, whose secrets no client gets", async () => {
    const catalog = catalogWith({ ...withKit([KIT]), recipes: [{ id: "kit", inputs: [], outputs: [KIT] }] });
    const { room, plugin } = await startGame({ catalog, template: "kit" });
    const { inventory } = await join(room);
    const [bag, , made] = plugin.items(inventory.id);
    assert.deepEqual([layout(inventory, bag.id), made.state.curse], [MADE, 7]);
    for (const [sent] of [inventory.catalog.template("kit").startingItems, inventory.catalog.recipe("kit").outputs]) {
      assert.deepEqual(sent.contents[0].state, { gold: true });
    }
  });

  it("are checked when definitions load", () => {
    const inBag = (item) => ({ kind: "bag", contents: [item] });
    const cases = [
      [inBag({ kind: "jem" }), /startingItems\[0\]\.contents\[0\]\.kind .*"gem"/],
      [inBag({ kind: "ring", state: { curse: "x" } }), /contents\[0\]\.state\.curse /],
      [inBag({ kind: "gem", place: { container: "mian" } }), /contents\[0\]\.place\.container .*"main"/],
      [inBag({ kind: "gem", place: { x: 4, y: 0 } }), /contents\[0\]\.place has the cell 4, 0/],
      [inBag({ kind: "gem", place: { x: 1 } }), /only one of "x" and "y"/],
      [{ kind: "gem", contents: [{ kind: "gem" }] }, /contents has nowhere to go/],
      [{ ...KIT, quantity: 2 }, /quantity must be 1/],
      [{ kind: "gem", place: { container: "mian" } }, /startingItems\[0\]\.place\.container .*"main"/],
      [{ kind: "gem", container: "main", place: {} }, /cannot stand beside "place"/],
      [nested(5000), /nests deeper/],
    ];
    for (const [item, message] of cases) assert.throws(() => catalogWith(withKit([item])), message);
    value(setUp(withKit([nested(30)])).engine.createInventory("deep", "kit"));
  });
});
