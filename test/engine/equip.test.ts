import assert from "node:assert/strict";
import { createCatalog, defineFragment, InventoryEngine } from "colyseus-inventory/engine";
import { assertInvariants } from "colyseus-inventory/testing";
import { layout, ok, put } from "./game.ts";

const gear = (kind: string, [w, h]: number[], slot: object, tags = {}, weight = 10) => ({
  kind,
  name: kind,
  weight,
  size: { w, h },
  tags: { "equipment/slot": slot, ...tags },
});
const bag = (kind: string, size: number[], storage: object) =>
  gear(kind, size, { slots: ["Back"] }, { "inventory/storage": storage });
const parts = { equipment: ["Muzzle"], attachment: true };
const cursed = defineFragment({
  tag: "game/cursed",
  settings: (z) => z.strictObject({}),
  canLeave: (_, __, ___, { from }) => from?.container.type !== "equipment",
});

const catalog = createCatalog(
  {
    items: [
      { kind: "stone", name: "Stone", weight: 10 },
      gear("dagger", [1, 1], { slots: ["Main"] }),
      gear("sword", [1, 3], { slots: ["Main"] }),
      gear("maul", [1, 2], { slots: ["Main"], blocks: ["Off"] }, {}, 100),
      gear("shield", [1, 1], { slots: ["Off"] }),
      gear("dart", [1, 1], { slots: ["Off"] }, { "inventory/stackable": { maxStack: 5 } }),
      gear("ring", [1, 1], { slots: ["Left", "Right"] }),
      gear("band", [1, 1], { slots: ["Left", "Right"] }, { "game/cursed": {} }),
      gear("gun", [2, 1], { slots: ["Main"] }, { "inventory/storage": { containers: { parts } } }),
      gear("brake", [1, 1], { slots: ["Muzzle"] }, { "item/attachment": { extends: { right: 1 } } }),
      gear("cap", [1, 1], { slots: ["Muzzle"] }),
      bag("satchel", [2, 2], { grid: { w: 3, h: 2 } }),
      bag("pack", [2, 2], { grid: { w: 4, h: 4 } }),
      bag("quarry", [2, 2], { grid: { w: 4, h: 4 }, accepts: ["stone"] }),
    ],
    inventories: [
      {
        id: "hero",
        quickSlots: 1,
        containers: {
          worn: { equipment: ["Main", "Off", "Left", "Right", "Back"] },
          pockets: { grid: { w: 3, h: 3 } },
        },
      },
      { id: "chest", containers: { main: { slots: 4 } } },
    ],
  },
  { fragments: [cursed] },
);
const [hero, chest] = [{ parent: "hero" }, { parent: "chest" }];

describe("equip", () => {
  let engine: InventoryEngine;
  const wear = (kind: string, slot: string, quantity = 1) => put(engine, kind, { ...hero, slot }, quantity);
  const holds = (...lines: string[]) => assert.deepEqual(layout(engine, "hero"), lines);
  const refuses = (code: string, id: string, options = {}) => {
    const before = [engine.items("hero"), engine.items("chest")];
    assert.equal(engine.equip(id, options).code, code);
    assert.deepEqual([engine.items("hero"), engine.items("chest")], before);
  };

  beforeEach(() => {
    engine = new InventoryEngine(catalog);
    for (const id of ["hero", "chest"]) ok(engine.createInventory(id, id));
  });
  afterEach(() => assertInvariants(engine, ["hero", "chest"]));

  it("puts what was worn where the item lay, or else where it fits", () => {
    const sword = wear("sword", "Main");
    ok(engine.setQuickSlot("hero", 1, sword));
    const dagger = put(engine, "dagger", { ...hero, x: 2, y: 2 });
    assert.equal(ok(engine.equip(dagger)).place.slot, "Main");
    holds("dagger worn:Main", "sword pockets:0,0");
    ok(engine.move(sword, { ...hero, x: 1, y: 0 }));
    ok(engine.equip(sword));
    holds("sword worn:Main", "dagger pockets:1,0");
    assert.deepEqual(engine.inventoryOf("hero")?.quickSlots, { 1: sword });
  });

  it("takes off what the item blocks, and what blocks it", () => {
    const [, shield] = [wear("dagger", "Main"), wear("shield", "Off")];
    ok(engine.equip(put(engine, "maul", { ...hero, x: 2, y: 0 })));
    holds("maul worn:Main", "shield pockets:0,0", "dagger pockets:2,0");
    ok(engine.equip(shield));
    holds("shield worn:Off", "maul pockets:0,0", "dagger pockets:2,0");
  });

  it("prefers a free slot, passes one whose item may not leave, and exchanges two worn items", () => {
    const first = wear("ring", "Left");
    const second = put(engine, "ring", hero);
    assert.equal(ok(engine.equip(second)).place.slot, "Right");
    assert.equal(ok(engine.equip(second)).place.slot, "Right");
    ok(engine.equip(second, { slot: "Left" }));
    assert.equal(engine.item(first)?.place.slot, "Right");
    ok(engine.equip(put(engine, "band", hero)));
    refuses("bound", second, { slot: "Left" });
    ok(engine.equip(second));
    holds("band worn:Left", "ring worn:Right", "ring pockets:0,0");
  });

  it("merges what fits into a worn stack", () => {
    wear("dart", "Off", 3);
    assert.equal(ok(engine.equip(put(engine, "dart", hero, 4))).quantity, 5);
    holds("dart*5 worn:Off", "dart*2 pockets:0,0");
  });

  it("wears a bag that is inside the worn one, and puts the old bag into it", () => {
    const satchel = { parent: wear("satchel", "Back") };
    const pack = put(engine, "pack", satchel);
    put(engine, "stone", satchel);
    ok(engine.equip(pack));
    holds("pack worn:Back", "satchel main:0,0", "stone main:2,0");
  });

  it("empties the old bag into a new one that does not take it", () => {
    const satchel = { parent: wear("satchel", "Back") };
    const quarry = put(engine, "quarry", satchel);
    for (const kind of ["stone", "ring"]) put(engine, kind, satchel);
    const obstacle = put(engine, "stone", { ...hero, x: 1, y: 1 });
    refuses("no_space", quarry);
    ok(engine.remove(obstacle));
    ok(engine.equip(quarry));
    holds("quarry worn:Back", "stone main:0,0", "satchel pockets:0,0", "ring main:2,1");
  });

  it("keeps what comes off in the wearer's inventory, within its weight limit", () => {
    wear("sword", "Main");
    const maul = put(engine, "maul", chest);
    ok(engine.setMaxWeight("hero", 100));
    refuses("too_heavy", maul, { on: hero });
    ok(engine.setMaxWeight("hero", null));
    ok(engine.equip(maul, { on: hero }));
    holds("maul worn:Main", "sword pockets:0,0");
    ok(engine.setMaxWeight("hero", 1));
    ok(engine.equip(engine.itemAt({ ...hero, x: 0, y: 0 })?.id ?? ""));
    holds("sword worn:Main", "maul pockets:0,0");
  });

  it("replaces a part of an item, which changes its size", () => {
    const on = { parent: put(engine, "gun", hero) };
    const [cap, brake] = [put(engine, "cap", { ...on, slot: "Muzzle" }), put(engine, "brake", hero)];
    ok(engine.equip(brake, { on }));
    holds("gun pockets:0,0", "brake parts:Muzzle", "cap pockets:0,1");
    assert.equal(engine.cellsOf(on.parent).length, 3);
    ok(engine.equip(cap, { on }));
    assert.equal(engine.cellsOf(on.parent).length, 2);
  });

  it("refuses what cannot be worn there", () => {
    wear("shield", "Off");
    const dagger = put(engine, "dagger", hero);
    refuses("not_accepted", put(engine, "stone", hero));
    refuses("not_accepted", put(engine, "dagger", chest));
    refuses("not_accepted", dagger, { slot: "Off" });
    refuses("out_of_bounds", dagger, { slot: "Tail" });
    refuses("stale", dagger, { from: chest });
    for (const options of [{ slot: 1 }, { slots: "Main" }, { on: null }]) refuses("bad_request", dagger, options);
  });
});
