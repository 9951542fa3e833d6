import assert from "node:assert/strict";
import { type Change, createCatalog, InventoryEngine } from "colyseus-inventory/engine";
import { assertInvariants } from "colyseus-inventory/testing";
import { timed } from "../support/timed-game.ts";
import { crate, heap, hero, INVENTORIES, layout, newEngine, ok, put, refused, shelf, snapshot } from "./game.ts";

describe("transform", () => {
  it("keeps the id, the place, the quick slot and the game's own state, and tells listeners", () => {
    const engine = newEngine();
    const [before] = ok(engine.add("dart", hero, { state: { maker: "Ann" } }));
    ok(engine.setQuickSlot("hero", 1, before.id));
    ok(engine.setHand("hero", before.id));
    const changes: Change[] = [];
    engine.on("changed", (change) => changes.push(change));
    const item = ok(engine.transform(before.id, "hat", { reason: "curse" }));
    assert.deepEqual(item, { ...before, kind: "hat", state: { maker: "Ann" } });
    assert.deepEqual(changes, [{ type: "changed", item, before, inventory: "hero", reason: "curse" }]);
    const { quickSlots, hand } = engine.inventoryOf("hero") ?? {};
    assert.deepEqual([quickSlots, hand], [{ 1: before.id }, null], "a hat cannot be held");
    assert.deepEqual([engine.count("hero", "dart"), engine.count("hero", "hat"), engine.weight("hero")], [0, 1, 40]);
  });

  it("keeps the state of fragments that both kinds have, and makes that of the new ones", () => {
    const engine = newEngine();
    const [{ id }] = ok(engine.add("dart", crate, { state: { durability: 1 } }));
    const { state } = ok(engine.transform(id, "pike"));
    assert.deepEqual([state.durability, typeof state.rarity], [1, "string"]);
    assert.deepEqual(ok(engine.transform(id, "dart", { state: { durability: undefined } })).state, { durability: 4 });
    refused(engine, "bad_request", () => engine.transform(id, "pike", { state: { durability: 5 } }));
  });

  it("moves an item that has outgrown its place or is not accepted there, and splits a stack that is too large", () => {
    const engine = newEngine();
    const id = put(engine, "key", { ...crate, x: 3, y: 3 });
    ok(engine.transform(id, "shield"));
    assert.deepEqual(layout(engine, "crate"), ["shield main:0,0"]);
    ok(engine.transform(put(engine, "hat", { ...hero, slot: "Head" }), "ammobox/tin"));
    assert.deepEqual(layout(engine, "hero"), ["ammobox/tin pockets:0,0"]);
    const bolts = put(engine, "ammo/bolt", { ...shelf, slot: 1 }, 9);
    assert.equal(ok(engine.transform(bolts, "dart")).place.slot, 1);
    assert.deepEqual(layout(engine, "shelf"), ["dart*4 main:0", "dart*4 main:1", "dart main:2"]);
  });

  it("keeps contents where they were, or inside, or beside it", () => {
    const engine = newEngine();
    const pack = put(engine, "pack", crate);
    const inside = [0, 1, 2].map((at) => put(engine, "key", { parent: pack, x: at, y: at }));
    ok(engine.transform(pack, "pouch"));
    assert.deepEqual(layout(engine, "crate"), ["pouch main:0,0", "key main:0,0", "key main:1,0", "key main:1,0"]);
    assert.deepEqual(
      inside.map((id) => engine.item(id)?.place.parent),
      [pack, pack, "crate"],
    );
    ok(engine.transform(pack, "brick"));
    assert.deepEqual([engine.itemsIn(crate).length, engine.containers(pack)], [4, []]);
    assertInvariants(engine, INVENTORIES);
  });

  it("is refused, and leaves no trace, if anything would have no place", () => {
    const engine = newEngine();
    const sack = put(engine, "sack", shelf);
    put(engine, "key", { parent: sack }, 3);
    refused(engine, "no_space", () => engine.transform(sack, "brick"));
    refused(engine, "not_found", () => engine.transform(sack, "nothing"));
    refused(engine, "bad_request", () => engine.transform(sack, "key", { state: 3 as never }));
    ok(engine.setMaxWeight("crate", 100));
    const key = put(engine, "key", crate);
    refused(engine, "too_heavy", () => engine.transform(key, "brick"));
  });

  it("resizes an item whose part changes kind, and keeps or sheds its own parts", () => {
    const rail = { "inventory/storage": { containers: { rail: { slots: 1, attachment: true } } } };
    const items = [
      { kind: "rifle", name: "Rifle", size: { w: 2, h: 1 }, tags: rail },
      { kind: "bayonet", name: "Bayonet", tags: { "item/attachment": { extends: { right: 9 } } } },
    ];
    const engine = new InventoryEngine(createCatalog([timed, { items }]));
    ok(engine.createInventory("crate", "crate"));
    const gun = put(engine, "demo-gun", crate);
    const part = put(engine, "coin", { parent: gun, container: "rail" });
    const after = (id: string, kind: string) => {
      ok(engine.transform(id, kind));
      assertInvariants(engine, ["crate"]);
      return [engine.cellsOf(gun).length, engine.item(part)?.place.parent];
    };
    assert.deepEqual(after(part, "scope"), [2, gun]);
    assert.deepEqual(after(gun, "rifle"), [3, gun]);
    assert.deepEqual(ok(engine.can((tx) => tx.transform(part, "bayonet"))).place.parent, "crate");
    assert.deepEqual(after(gun, "demo-gun"), [2, gun]);
    assert.deepEqual(after(gun, "coin"), [1, "crate"]);
  });

  it("is rolled back with the old kind's containers", () => {
    const engine = newEngine();
    const pack = put(engine, "pack", heap);
    put(engine, "key", { parent: put(engine, "pouch", { parent: pack }) });
    const before = snapshot(engine);
    for (const kind of ["pouch", "sack", "brick"]) ok(engine.can((tx) => tx.transform(pack, kind)));
    assert.deepEqual(snapshot(engine), before);
    put(engine, "key", { parent: pack, x: 2, y: 2 });
    assertInvariants(engine, INVENTORIES);
  });
});

describe("remove with keepContents", () => {
  it("leaves what a bag held in its place, or is refused", () => {
    const engine = newEngine();
    const sack = put(engine, "sack", shelf);
    const keys = ok(engine.add("key", { parent: sack }, { quantity: 4 })).map(({ id }) => id);
    refused(engine, "no_space", () => engine.remove(sack, { keepContents: true }));
    ok(engine.remove(keys.pop() as string));
    ok(engine.remove(sack, { keepContents: true }));
    assert.deepEqual(
      engine.items("shelf").map(({ id }) => id),
      keys,
    );
  });
});
