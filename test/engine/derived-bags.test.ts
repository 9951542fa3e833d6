import assert from "node:assert/strict";
import { createCatalog, defineFragment, InventoryEngine } from "colyseus-inventory/engine";
import { definitions, fragments, on, sizeOf } from "./armoury.ts";
import { layout, ok, put } from "./game.ts";

const holds = (main) => ({ "inventory/storage": { containers: { main } } });
const item = (kind, tags, weight = 0) => ({ kind, name: kind, weight, tags });
const head = { "equipment/slot": { slots: ["Head"] } };

const catalog = createCatalog(
  {
    ...definitions,
    items: [
      ...definitions.items,
      item("anvil", {}, 200),
      item("dart", { "inventory/stackable": { maxStack: 9 }, "item/carriable": {} }),
      item("satchel", holds({ slots: 2, maxWeight: 300 })),
      item("gun", holds({ equipment: ["Head"], attachment: true })),
      item("mount", { ...holds({ slots: 1, attachment: true }), ...head }),
      item("frame", { ...holds({ slots: 2, attachment: true }), ...head, "item/durability": {} }),
      item("scope", { "item/attachment": { extends: { up: 1 } }, ...head }),
    ],
    inventories: [...definitions.inventories, { id: "bar", containers: { main: { slots: 4, ordered: true } } }],
    recipes: [{ id: "anvil", inputs: [{ kind: "brick" }], outputs: [{ kind: "anvil", contents: [] }] }],
  },
  { fragments },
);

const [player, heap, bar] = [{ parent: "player" }, { parent: "heap" }, { parent: "bar" }];

function start() {
  const engine = new InventoryEngine(catalog);
  for (const id of ["player", "heap", "bar"]) ok(engine.createInventory(id, id));
  return engine;
}

describe("a bag that lightens its contents", () => {
  it("takes what is too heavy for the inventory around it, while it is light enough there", () => {
    const engine = start();
    const purse = put(engine, "purse", player);
    put(engine, "brick", player, 2);
    assert.equal(ok(engine.add("brick", player))[0].place.parent, purse);
    assert.deepEqual([engine.weight("player"), engine.add("brick", player).code], [1000, "too_heavy"]);
  });

  it("is found inside a weight limit, behind many full bags", () => {
    const engine = start();
    put(engine, "satchel", heap, 40);
    const last = engine.itemsIn(heap).at(-1).id;
    const purse = put(engine, "purse", { parent: last });
    ok(engine.setSlots(heap, 40));
    assert.equal(ok(engine.add("brick", heap))[0].place.parent, purse);
    assert.equal(engine.add("brick", heap).ok, false);
  });

  it("gives moveAll what the inventory can bear outside it", () => {
    const engine = start();
    const purse = { parent: put(engine, "purse", player) };
    put(engine, "brick", purse, 4);
    assert.deepEqual([ok(engine.moveAll(purse, player)).length, engine.weight("player")], [3, 1000]);
  });

  it("frees the weight of a recipe's inputs for its outputs", () => {
    const engine = start();
    put(engine, "brick", { parent: put(engine, "purse", player) }, 4);
    ok(engine.setMaxWeight("player", 800));
    assert.equal(ok(engine.craft("anvil", player))[0].place.parent, "player");
  });
});

describe("a bag whose hooks read its contents", () => {
  function startWithRack(most) {
    const seen = { items: 0 };
    const rack = defineFragment({
      tag: "game/rack",
      settings: (z) => z.strictObject({}),
      contents: {
        conflict(_, { contents }) {
          seen.items += contents.length;
          return contents.length > most ? "It is full." : undefined;
        },
      },
    });
    const items = [item("peg", {}), item("rack", { ...holds({ slots: "unlimited" }), "game/rack": {} })];
    const inventories = [{ id: "heap", containers: { main: { slots: "unlimited" } } }];
    const engine = new InventoryEngine(createCatalog({ items, inventories }, { fragments: [rack] }));
    for (const id of ["heap", "bar"]) ok(engine.createInventory(id, "heap"));
    return { engine, seen, inRack: { parent: put(engine, "rack", bar) } };
  }

  it("has them read once for a verb that moves or adds many items", () => {
    const { engine, seen, inRack } = startWithRack(1000);
    put(engine, "peg", heap, 300);
    assert.deepEqual([ok(engine.moveAll(heap, inRack)), seen.items], [[], 300]);
    put(engine, "peg", inRack, 100);
    assert.equal(seen.items, 300 + 400);
    assert.deepEqual([ok(engine.moveAll(inRack, heap)), seen.items], [[], 300 + 400]);
  });

  it("takes as many as they allow, if that is not all", () => {
    const { engine, inRack } = startWithRack(7);
    assert.equal(engine.add("peg", inRack, { quantity: 8 }).code, "conflict");
    put(engine, "peg", heap, 10);
    assert.deepEqual([ok(engine.moveAll(heap, inRack)).length, engine.itemCount(inRack.parent)], [3, 7]);
  });
});

describe("equip", () => {
  it("shrinks the part that it displaces, if the new one came off that", () => {
    const engine = start();
    ok(engine.add({ kind: "gun", contents: [on("main", "mount", on("main", "scope"))] }, heap));
    const [gun, mount, scope] = engine.items("heap").map(({ id }) => id);
    ok(engine.equip(scope, { on: { parent: gun } }));
    assert.deepEqual([sizeOf(engine, gun), sizeOf(engine, mount)], ["1x2", "1x1"]);
  });
});

describe("a set", () => {
  it("does not count pieces that are attached to a broken item", () => {
    const engine = start();
    const contents = [on("main", "hood"), on("main", "coat")];
    const [{ id }] = ok(engine.add({ kind: "frame", contents }, { ...player, container: "gear" }));
    assert.deepEqual(engine.bonuses("player").attributes, { warmth: 5 });
    ok(engine.damage(id, 100));
    assert.deepEqual(engine.bonuses("player").attributes, {});
  });
});

describe("a stack in hand that lies in an ordered list", () => {
  it("is spent only once", () => {
    const engine = start();
    ok(engine.setHand("bar", put(engine, "dart", bar, 5)));
    assert.equal(engine.spend("dart", bar, { quantity: 6 }).code, "not_enough");
    put(engine, "dart", { ...bar, slot: 1 }, 5);
    ok(engine.spend("dart", bar, { quantity: 8 }));
    assert.deepEqual(layout(engine, "bar"), ["dart*2 main:0"]);
  });
});
