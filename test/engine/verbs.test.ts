import assert from "node:assert/strict";
import type { InventoryEngine } from "colyseus-inventory/engine";
import { assertInvariants } from "colyseus-inventory/testing";
import { crate, heap, hero, INVENTORIES, layout, newEngine, ok, put, refused, shelf } from "./game.ts";

describe("the verbs", () => {
  let engine: InventoryEngine;
  beforeEach(() => {
    engine = newEngine();
  });
  afterEach(() => assertInvariants(engine, INVENTORIES));
  const holds = (parent: string, ...lines: string[]) => assert.deepEqual(layout(engine, parent), lines);
  const bolts = (to, quantity: number) => put(engine, "ammo/bolt", to, quantity);

  it("add makes all or none", () => {
    refused(engine, "no_space", () => engine.add("ammo/bolt", shelf, { quantity: 31 }));
    refused(engine, "no_space", () => engine.add("ammo/bolt", { ...shelf, slot: 0 }, { quantity: 11 }));
    bolts(shelf, 24);
    refused(engine, "no_space", () => engine.add("ammo/bolt", { ...shelf, slot: 2 }, { quantity: 7 }));
    bolts({ ...shelf, slot: 2 }, 5);
    holds("shelf", "ammo/bolt*10 main:0", "ammo/bolt*10 main:1", "ammo/bolt*9 main:2");
  });

  it("remove destroys part of a stack, or an item with its contents", () => {
    const sack = put(engine, "sack", heap);
    const stack = bolts({ parent: sack }, 5);
    refused(engine, "not_enough", () => engine.remove(stack, { quantity: 6 }));
    ok(engine.remove(stack, { quantity: 2 }));
    holds(sack, "ammo/bolt*3 main:0");
    ok(engine.remove(sack));
    assert.equal(engine.item(stack), undefined);
    refused(engine, "not_found", () => engine.remove(sack));
  });

  it("spend takes the smallest stacks first, across bags", () => {
    bolts({ ...hero, x: 0, y: 0 }, 9);
    bolts({ ...hero, x: 1, y: 0 }, 5);
    bolts({ parent: put(engine, "pack", { ...hero, slot: "Backpack" }) }, 2);
    refused(engine, "not_enough", () => engine.spend("ammo/bolt", hero, { quantity: 17 }));
    ok(engine.spend("ammo/bolt", hero, { quantity: 4 }));
    holds("hero", "pack gear:Backpack", "ammo/bolt*9 pockets:0,0", "ammo/bolt*3 pockets:1,0");
  });

  it("spend spares worn items and bags that hold something", () => {
    put(engine, "hat", { ...hero, slot: "Head" });
    refused(engine, "not_enough", () => engine.spend("hat", hero));
    refused(engine, "not_enough", () => engine.spend("hat", { ...hero, container: "gear" }));
    put(engine, "key", { parent: put(engine, "sack", heap, 2) });
    refused(engine, "not_enough", () => engine.spend("sack", heap, { quantity: 2 }));
    ok(engine.spend("sack", heap));
    holds("heap", "sack main:0", "key main:0");
  });

  it("move keeps an item's id and contents, and may overlap its old cells", () => {
    const pack = put(engine, "pack", crate);
    const key = put(engine, "key", { parent: pack });
    ok(engine.move(pack, { ...crate, x: 1, y: 1, rot: 180 }));
    holds("crate", "pack main:1,1 r180", "key main:0,0");
    assert.deepEqual(ok(engine.move(pack, { ...hero, slot: "Backpack" })), [engine.item(pack)]);
    assert.equal(engine.inventoryOf(key)?.id, "hero");
  });

  it("move onto a matching stack merges what fits and leaves the rest", () => {
    const [target, source] = [bolts(shelf, 7), bolts(heap, 8)];
    assert.deepEqual(ok(engine.move(source, { ...shelf, slot: 0 })), [engine.item(target)]);
    holds("heap", "ammo/bolt*5 main:0");
    refused(engine, "occupied", () => engine.move(source, { ...shelf, slot: 0 }));
    refused(engine, "not_enough", () => engine.move(source, shelf, { quantity: 6 }));
    ok(engine.move(source, shelf, { quantity: 2 }));
    holds("shelf", "ammo/bolt*10 main:0", "ammo/bolt*2 main:1");
  });

  it("move without a spot is all or none", () => {
    bolts(shelf, 28);
    const source = bolts(heap, 3);
    refused(engine, "no_space", () => engine.move(source, shelf));
  });

  it("move is stale for the second of two takers", () => {
    const key = put(engine, "key", crate);
    const from = engine.item(key)?.place;
    ok(engine.move(key, hero, { from }));
    refused(engine, "stale", () => engine.move(key, heap, { from }));
  });

  it("no verb puts a bag inside itself, at any depth", () => {
    const chain = [put(engine, "sack", heap)];
    while (chain.length < 4) chain.push(put(engine, "sack", { parent: chain.at(-1) }));
    for (const parent of chain) {
      for (const to of [{ parent }, { parent, slot: 3 }]) refused(engine, "cycle", () => engine.move(chain[0], to));
      assert.deepEqual(ok(engine.moveAll(heap, { parent })), [engine.item(chain[0])]);
    }
    refused(engine, "cycle", () => engine.swap(chain[0], chain[3]));
    refused(engine, "cycle", () => engine.swap(chain[1], chain[0]));
  });

  it("split makes a second stack nearby, and never merges", () => {
    const pouch = put(engine, "pouch", crate);
    const stack = bolts({ parent: pouch }, 9);
    const parents = [2, 3].map((quantity) => ok(engine.split(stack, { quantity })).place.parent);
    assert.deepEqual([parents, engine.item(stack)?.quantity], [[pouch, "crate"], 4]);
    refused(engine, "not_enough", () => engine.split(stack, { quantity: 4 }));
    refused(engine, "occupied", () => engine.split(stack, { quantity: 1, to: { parent: pouch, x: 1, y: 0 } }));
  });

  it("split passes a container whose weight limit takes only a part", () => {
    const rig = { parent: put(engine, "rig", crate) };
    bolts(rig, 10);
    const stack = bolts(heap, 10);
    refused(engine, "too_heavy", () => engine.split(stack, { quantity: 8, to: { ...rig, container: "quiver" } }));
    ok(engine.split(stack, { quantity: 8, to: rig }));
    holds(rig.parent, "ammo/bolt*10 quiver:0,0", "ammo/bolt*8 loops:0");
  });

  it("swap exchanges places, turning an item if it must", () => {
    ok(engine.swap(put(engine, "pole", shelf), put(engine, "key", { ...crate, x: 3, y: 0 })));
    holds("crate", "pole main:3,0 r90");
    holds("shelf", "key main:0");
  });

  it("swap holds both halves to every rule, and counts net weight", () => {
    const hat = put(engine, "hat", { ...hero, slot: "Head" });
    const [key, shield] = [put(engine, "key", { ...crate, x: 3, y: 3 }), put(engine, "shield", heap)];
    const [brick, tin] = [put(engine, "brick", heap), put(engine, "ammobox/tin", hero)];
    ok(engine.setMaxWeight("hero", 90));
    for (const [code, a, b] of [
      ["not_accepted", hat, key],
      ["out_of_bounds", shield, key],
      ["too_heavy", brick, tin],
      ["bad_request", key, key],
    ]) {
      refused(engine, code, () => engine.swap(a, b));
      refused(engine, code, () => engine.swap(b, a));
    }
    ok(engine.swap(tin, put(engine, "ammobox/tin", heap)));
  });

  it("moveAll packs big items first", () => {
    put(engine, "hat", heap, 2);
    put(engine, "pole", heap, 2);
    assert.deepEqual(ok(engine.moveAll(heap, hero)), []);
    holds("hero", "pole pockets:0,0", "hat pockets:3,0", "pole pockets:0,1", "hat pockets:3,1");
  });

  it("moveAll merges, moves what fits, and returns the rest", () => {
    bolts(shelf, 14);
    for (const slot of [0, 1, 2, 3, 4]) bolts({ ...heap, slot }, 4);
    assert.deepEqual(ok(engine.moveAll(heap, shelf)), engine.items("heap"));
    assert.deepEqual([engine.count("shelf", "ammo/bolt"), engine.count("heap", "ammo/bolt")], [30, 4]);
  });

  it('moveAll takes worn items, and leaves "auto": false alone', () => {
    put(engine, "hat", { ...hero, slot: "Head" });
    put(engine, "key", { ...hero, container: "secret" });
    ok(engine.moveAll(hero, heap));
    holds("heap", "hat main:0");
  });

  it("moveAll empties a bag into the inventory around it", () => {
    const sack = put(engine, "sack", shelf);
    put(engine, "key", { parent: sack }, 3);
    assert.equal(ok(engine.moveAll({ parent: sack }, shelf)).length, 1);
    holds("shelf", "sack main:0", "key main:2", "key main:1", "key main:2");
  });

  it("sort merges, groups and packs, and a second sort changes nothing", () => {
    for (const [kind, x, y, quantity] of [
      ["ammo/bolt", 0, 0, 6],
      ["key", 1, 0, 1],
      ["ammo/bolt", 0, 3, 7],
      ["shield", 2, 2, 1],
    ] as const) {
      put(engine, kind, { ...crate, x, y }, quantity);
    }
    ok(engine.sort(crate));
    holds("crate", "shield main:0,0", "ammo/bolt*10 main:2,0", "ammo/bolt*3 main:3,0", "key main:2,1");
    const commits: unknown[] = [];
    engine.on("commit", (changes) => commits.push(changes));
    ok(engine.sort(crate));
    assert.deepEqual(commits, []);
  });

  it("sort empties locked slots if all fits into the others, and else leaves them alone", () => {
    for (const slot of [0, 1, 2]) bolts({ ...shelf, slot }, 4);
    ok(engine.setSlots(shelf, 1));
    ok(engine.sort(shelf));
    holds("shelf", "ammo/bolt*4 main:0", "ammo/bolt*4 main:1", "ammo/bolt*4 main:2");
    ok(engine.setSlots(shelf, 2));
    ok(engine.sort(shelf));
    holds("shelf", "ammo/bolt*10 main:0", "ammo/bolt*2 main:1");
  });

  it("clear empties one container, or all", () => {
    for (const container of ["pockets", "ring", "secret"]) put(engine, "key", { ...hero, container });
    ok(engine.clear({ ...hero, container: "ring" }));
    holds("hero", "key pockets:0,0", "key secret:0");
    ok(engine.clear(hero));
    holds("hero");
  });

  it("createInventory gives the starting items, and deleteInventory destroys them", () => {
    const made = ok(engine.createInventory("ann", "recruit", { state: { level: 2 } }));
    assert.deepEqual(made, {
      id: "ann",
      template: "recruit",
      maxWeight: null,
      unlockedSlots: {},
      belongsTo: "ann",
      quickSlots: {},
      hand: null,
      examined: [],
      cooldowns: {},
      state: { level: 2 },
    });
    holds("ann", "hat gear:Head", "ammo/bolt*10 main:0,0", "ammo/bolt*2 main:1,0");
    for (const id of ["ann", "i.0"]) refused(engine, "occupied", () => engine.createInventory(id, "heap"));
    ok(engine.deleteInventory("ann"));
    assert.deepEqual([engine.inventoryOf("ann"), engine.item("i.0")], [undefined, undefined]);
  });
});
