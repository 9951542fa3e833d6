import assert from "node:assert/strict";
import { LIMITS } from "colyseus-inventory/engine";
import { heap, newEngine, ok, refused } from "./game.ts";

const MAX = LIMITS.inventoryStateBytes;
const bytes = (value) => Buffer.byteLength(JSON.stringify(value));

describe("setInventoryState", () => {
  it("writes and deletes fields, keeps the others, and keeps a frozen copy", () => {
    const engine = newEngine();
    const quests = { rats: [1, 2] };
    ok(engine.setInventoryState("hero", { xp: 5, quests, title: "squire" }));
    quests.rats.push(3);
    const inventory = ok(engine.setInventoryState("hero", { xp: 15, title: undefined }));
    assert.equal(inventory, engine.inventoryOf("hero"));
    assert.deepEqual(inventory.state, { quests: { rats: [1, 2] }, xp: 15 });
    assert.ok([inventory, inventory.state, inventory.state.quests.rats].every(Object.isFrozen));
  });

  it("is one change, or none if it writes what is there", () => {
    const engine = newEngine();
    const seen = [];
    engine.on("inventory", ({ before, after }) => seen.push([before.state, after.state]));
    for (const fields of [{ a: { x: 1, y: 2 } }, { a: { y: 2, x: 1 } }, { b: undefined }, {}]) {
      ok(engine.setInventoryState("hero", fields));
    }
    assert.deepEqual(seen, [[{}, { a: { x: 1, y: 2 } }]]);
  });

  it("is rolled back with its transaction", () => {
    const engine = newEngine();
    const outcome = engine.transact((tx) => [tx.setInventoryState("hero", { xp: 1 }), tx.spend("key", heap)]);
    assert.deepEqual([outcome.code, engine.inventoryOf("hero").state], ["not_enough", {}]);
  });

  it("takes exactly the limit in bytes, however the state came to its size", () => {
    const engine = newEngine();
    ok(engine.createInventory("camp", "cave", { state: { old: "x".repeat(9000), 名: "é\n😀" } }));
    ok(engine.setInventoryState("camp", { old: undefined, list: [1, null, "ü"] }));
    const room = MAX - bytes({ ...engine.inventoryOf("camp").state, pad: "" });
    refused(engine, "bad_request", () => engine.setInventoryState("camp", { pad: "x".repeat(room + 1) }));
    assert.equal(bytes(ok(engine.setInventoryState("camp", { pad: "x".repeat(room) })).state), MAX);
    refused(engine, "bad_request", () => engine.setInventoryState("camp", { a: 1 }));
    ok(engine.setInventoryState("camp", { a: 1, list: undefined }));
    refused(engine, "bad_request", () => engine.createInventory("big", "cave", { state: { pad: "x".repeat(MAX) } }));
  });

  it("refuses reserved fields and what is not plain JSON, as createInventory does", () => {
    const engine = newEngine();
    const cycle = {};
    cycle.self = cycle;
    const bad = [{ $hold: "a" }, { $mine: undefined }, { a: Number.NaN }, { a: new Date() }, { constructor: 1 }];
    for (const state of [...bad, cycle, JSON.parse('{ "__proto__": 1 }'), new Map(), null, [], "xp"]) {
      refused(engine, "bad_request", () => engine.setInventoryState("hero", state));
      refused(engine, "bad_request", () => engine.createInventory("camp", "cave", { state }));
    }
    refused(engine, "bad_request", () => engine.setInventoryState("hero"));
    refused(engine, "not_found", () => engine.setInventoryState("nothing", {}));
    ok(engine.setInventoryState("hero", { price$: { $nested: 1 } }));
  });
});
