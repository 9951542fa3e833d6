import assert from "node:assert/strict";
import { createCatalog, InventoryEngine } from "colyseus-inventory/engine";
import { crate, heap, hero, layout, newEngine, ok, put, refused, shelf } from "./game.ts";

describe("the built-in fragments", () => {
  let engine: InventoryEngine;
  beforeEach(() => {
    engine = newEngine();
  });
  const states = (parent: string) => engine.items(parent).map(({ quantity, state }) => [quantity, state]);
  const shortcuts = () => [engine.inventoryOf("hero")?.quickSlots, engine.inventoryOf("hero")?.hand];

  it("refuse verbs on items that lack them, and bad arguments", () => {
    const [key, dart, pole] = ["key", "dart", "pole"].map((kind) => put(engine, kind, hero));
    const elsewhere = put(engine, "dart", crate);
    for (const [code, verb, ...args] of [
      ["not_accepted", "fold", key, true],
      ["not_accepted", "consume", key],
      ["not_accepted", "damage", key, 1],
      ["not_accepted", "repair", key],
      ["not_accepted", "setHand", "hero", key],
      ["not_accepted", "setHand", "hero", elsewhere],
      ["not_accepted", "setQuickSlot", "hero", 1, elsewhere],
      ["out_of_bounds", "setQuickSlot", "hero", 0, key],
      ["out_of_bounds", "setQuickSlot", "hero", 4, key],
      ["bad_request", "setQuickSlot", "hero", "1", key],
      ["bad_request", "setQuickSlot", "hero", 1],
      ["bad_request", "fold", pole],
      ["bad_request", "damage", dart, -1],
      ["bad_request", "damage", dart, Number.NaN],
      ["bad_request", "repair", dart, "1"],
      ["bad_request", "setState", dart, { durability: -1 }],
      ["bad_request", "setCooldowns", "hero", { tonic: "soon" }],
      ["bad_request", "add", "pike", hero, { seed: {} }],
      ["bad_request", "createInventory", "camp", "heap", { belongsTo: 7 }],
      ["not_found", "setExamined", "hero", "unknown"],
    ]) {
      refused(engine, code, () => engine[verb](...args));
    }
  });

  it("fold, and unfold only where there is room, leaving no trace in the state", () => {
    const pole = put(engine, "pole", { ...hero, container: "pockets" });
    ok(engine.fold(pole, true));
    const key = put(engine, "key", hero);
    refused(engine, "occupied", () => engine.fold(pole, false));
    ok(engine.remove(key));
    assert.deepEqual(ok(engine.setState(pole, { folded: false })).state, {});
  });

  it("consume one unit of a worn stack, which stays worn", () => {
    const tonic = put(engine, "tonic", { ...hero, slot: "Legs" }, 3);
    ok(engine.consume(tonic));
    assert.deepEqual(layout(engine, "hero"), ["tonic gear:Legs", "tonic*2 pockets:0,0"]);
    assert.deepEqual(engine.item(tonic)?.state, { usesRemaining: 1 });
    ok(engine.consume(tonic));
    assert.deepEqual(states("hero"), [[2, { usesRemaining: 2 }]]);
  });

  it("take an item with no count of uses as full", () => {
    const tonic = put(engine, "tonic", hero);
    ok(engine.setState(tonic, { usesRemaining: undefined }));
    ok(engine.consume(tonic));
    assert.deepEqual(states("hero"), [[1, { usesRemaining: 1 }]]);
  });

  it("refuse to change one unit if the rest have no room", () => {
    const [tonic, dart] = [put(engine, "tonic", shelf, 2), put(engine, "dart", shelf, 2), put(engine, "key", shelf)];
    refused(engine, "no_space", () => engine.consume(tonic));
    refused(engine, "no_space", () => engine.damage(dart, 1));
  });

  it("never destroy a bag's contents by using it up or breaking it", () => {
    const hamper = put(engine, "hamper", hero);
    const key = put(engine, "key", { parent: hamper });
    refused(engine, "not_accepted", () => engine.consume(hamper));
    assert.equal(ok(engine.damage(hamper, 9)), 0);
    ok(engine.move(key, crate));
    ok(engine.consume(hamper));
    assert.deepEqual(engine.items("hero"), []);
  });

  it("take damage without drift, and repair up to the most", () => {
    const pike = put(engine, "pike", hero);
    for (let times = 0; times < 9; times++) ok(engine.damage(pike, 0.1));
    const outcomes = [engine.damage(pike, 0.1), engine.repair(pike, 0.5), engine.damage(pike, 9), engine.repair(pike)];
    assert.deepEqual([...outcomes, engine.repair(pike, 1)].map(ok), [3, 3.5, 0, 4, 4]);
  });

  it("break one unit of a stack, and call only that change a break", () => {
    const dart = put(engine, "dart", hero, 3);
    const heard: string[] = [];
    engine.on("commit", (changes) => heard.push(...changes.map(({ type, reason }) => `${type} ${reason}`)));
    ok(engine.damage(dart, 4));
    assert.deepEqual([states("hero"), heard], [[[2, { durability: 4 }]], ["changed broke"]]);
  });

  it("block slots, whichever item comes first", () => {
    const [pike, hat] = [put(engine, "pike", { ...hero, slot: "Arms" }), put(engine, "hat", hero)];
    refused(engine, "occupied", () => engine.move(hat, { ...hero, slot: "Head" }));
    const shield = put(engine, "shield", crate);
    ok(engine.swap(pike, shield));
    ok(engine.move(hat, { ...hero, slot: "Head" }));
    refused(engine, "occupied", () => engine.swap(pike, shield));
  });

  it("bind an item to its taker's inventories, inside bags too", () => {
    const [outer, seal, key] = [put(engine, "sack", hero), put(engine, "seal", heap, 2), put(engine, "key", heap)];
    ok(engine.move(seal, { parent: put(engine, "sack", { parent: outer }) }));
    put(engine, "seal", crate);
    for (const to of [heap, crate]) {
      refused(engine, "bound", () => engine.move(seal, to, { quantity: 1 }));
      refused(engine, "bound", () => engine.split(seal, { quantity: 1, to }));
      refused(engine, "bound", () => engine.move(outer, to));
      assert.equal(ok(engine.moveAll(hero, to))[0].id, outer);
    }
    refused(engine, "bound", () => engine.swap(key, outer));
    ok(engine.createInventory("stash", "heap", { belongsTo: "hero" }));
    ok(engine.move(outer, { parent: "stash" }));
  });

  it("keep examined kinds and cooldowns, and tell only of real changes", () => {
    let changes = 0;
    engine.on("inventory", () => changes++);
    for (const kind of ["tonic", "dart", "tonic"]) ok(engine.setExamined("hero", kind));
    for (const tonic of [5, 5]) ok(engine.setCooldowns("hero", { tonic }));
    const { examined, cooldowns } = engine.inventoryOf("hero");
    assert.deepEqual([examined, cooldowns, changes], [["dart", "tonic"], { tonic: 5 }, 3]);
  });

  describe("quick slots and the hand", () => {
    let [bag, dart] = ["", ""];
    beforeEach(() => {
      bag = put(engine, "sack", hero);
      dart = put(engine, "dart", { parent: bag }, 2);
      for (const slot of [1, 2]) ok(engine.setQuickSlot("hero", slot, dart));
      ok(engine.setHand("hero", dart));
    });

    for (const [when, verb] of Object.entries({
      "moves within the inventory": () => engine.move(dart, { ...hero, container: "secret" }),
      "loses a part": () => engine.move(dart, crate, { quantity: 1 }),
      "is singled out": () => engine.damage(dart, 1),
      "would leave in a dry run": () => engine.can((tx) => tx.move(bag, crate)),
    })) {
      it(`stay when the item ${when}`, () => {
        ok(verb());
        assert.deepEqual(shortcuts(), [{ 2: dart }, dart]);
      });
    }

    for (const [when, verb] of Object.entries({
      "is spent": () => engine.spend("dart", hero, { quantity: 2 }),
      "is destroyed with its bag": () => engine.remove(bag),
      "leaves in its bag": () => engine.move(bag, crate),
      "is swapped away": () => engine.swap(dart, put(engine, "key", crate)),
      "merges with a stack elsewhere": () => engine.move(dart, engine.item(put(engine, "dart", crate)).place),
    })) {
      it(`clear when the item ${when}`, () => {
        ok(verb());
        assert.deepEqual(shortcuts(), [{}, null]);
      });
    }

    it("follow a merge, even into a stack that has a quick slot", () => {
      const other = put(engine, "dart", { ...hero, container: "secret" });
      ok(engine.setQuickSlot("hero", 3, other));
      ok(engine.move(dart, { ...hero, container: "secret" }));
      assert.deepEqual(shortcuts(), [{ 2: other, 3: other }, other]);
    });

    it("clear with null", () => {
      ok(engine.setQuickSlot("hero", 2, null));
      assert.deepEqual(shortcuts(), [{}, dart]);
      ok(engine.setHand("hero", null));
      assert.deepEqual(shortcuts(), [{}, null]);
    });
  });
});

describe("bonuses", () => {
  const tags = {
    "equipment/slot": { slots: ["Left", "Right"] },
    "equipment/attributes": { luck: 0.1 },
    "equipment/abilities": ["blink"],
    "equipment/effects": ["glow"],
    "inventory/stackable": { maxStack: 2 },
    "item/affixes": { count: 1 },
    "item/durability": {},
    "item/carriable": {},
  };
  const catalog = createCatalog({
    affixes: [{ id: "lucky", attributes: { luck: 0.2 } }],
    items: [{ kind: "ring", name: "Ring", tags }],
    inventories: [{ id: "a", containers: { gear: { equipment: ["Left", "Right"] }, main: { slots: 4 } } }],
  });
  let engine: InventoryEngine;
  beforeEach(() => {
    engine = new InventoryEngine(catalog);
    ok(engine.createInventory("a", "a"));
  });

  it("sum what is worn or in hand, each item once, unless it is broken", () => {
    const luck = () => engine.bonuses("a").attributes.luck;
    const [carried, left] = [0, "Left", "Right"].map((slot) => put(engine, "ring", { parent: "a", slot }));
    assert.deepEqual(engine.bonuses("a"), { attributes: { luck: 0.6 }, abilities: ["blink"], effects: ["glow"] });
    ok(engine.setHand("a", left));
    assert.equal(luck(), 0.6);
    ok(engine.setHand("a", carried));
    assert.equal(luck(), 0.6, "a third ring counts in place of one that is worn");
    ok(engine.damage(carried, 100));
    assert.equal(luck(), 0.3);
    assert.deepEqual(engine.bonuses("nobody"), { attributes: {}, abilities: [], effects: [] });
  });

  it("end when a worn stack's unit breaks, and the rest are not said to break", () => {
    const ring = put(engine, "ring", { parent: "a", slot: "Left" }, 2);
    const heard: string[] = [];
    engine.on("commit", (changes) => heard.push(...changes.map(({ type, reason }) => `${type} ${reason}`)));
    ok(engine.damage(ring, 100));
    assert.deepEqual([engine.bonuses("a").effects, heard], [[], ["changed broke", "added damage"]]);
  });
});
