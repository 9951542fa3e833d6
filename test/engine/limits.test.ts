import assert from "node:assert/strict";
import { createCatalog } from "colyseus-inventory/engine";
import { assertInvariants } from "colyseus-inventory/testing";
import { crate, heap, INVENTORIES, newEngine, ok, put, refused, shelf } from "./game.ts";

describe("the engine's limits", () => {
  it("nests 32 deep, counting what a bag holds now", () => {
    const engine = newEngine();
    const chain = ["heap"];
    while (chain.length <= 32) chain.push(put(engine, "sack", { parent: chain.at(-1) }));
    refused(engine, "too_deep", () => engine.add("key", { parent: chain[32] }));
    refused(engine, "too_deep", () => engine.add("key", { parent: chain[32], slot: 0 }));

    const outer = put(engine, "sack", crate);
    const inner = put(engine, "sack", { parent: outer }, 3);
    ok(engine.can((tx) => tx.move(outer, { parent: chain[30] })));
    const key = put(engine, "key", { parent: inner });
    refused(engine, "too_deep", () => engine.move(outer, { parent: chain[30] }));
    refused(engine, "too_deep", () => engine.swap(outer, chain[31]));
    ok(engine.remove(key));
    ok(engine.move(outer, { parent: chain[30] }));
    assertInvariants(engine, INVENTORIES);
  });

  it("holds 20,000 items in one inventory, which can still be rearranged", () => {
    const engine = newEngine();
    const code = (outcome) => outcome.code;
    const coins = put(engine, "coin", heap, 5);
    const key = put(engine, "key", heap, 19_999);
    const sack = put(engine, "sack", shelf);
    put(engine, "hat", { parent: sack });
    const outcomes = [
      engine.add("key", heap),
      engine.add("key", { ...heap, slot: 30_000 }),
      engine.split(coins, { quantity: 1 }),
      engine.move(sack, heap),
      engine.swap(sack, key),
    ];
    assert.deepEqual(outcomes.map(code), Array(5).fill("too_many_items"));
    put(engine, "coin", heap);
    ok(engine.move(key, { ...heap, slot: 30_000 }));
    ok(engine.sort(heap));
    ok(engine.createInventory("field", "field"));
    assert.deepEqual(ok(engine.moveAll(heap, { parent: "field" })), []);
    assert.equal(code(engine.add("key", heap, { quantity: 2 ** 32 - 1 })), "too_many_items");
    assert.deepEqual([engine.items("heap").length, engine.items("field").length], [0, 20_000]);
    assert.equal(engine.itemAt({ parent: "field", x: 19_999 % 1024, y: 19 })?.kind, "key");
  });

  it("keeps a thousand stacks in order as they come and go", () => {
    const engine = newEngine();
    for (let n = 0; n < 1000; n++) put(engine, "ammo/bolt", { ...heap, slot: (n * 387) % 1000 }, 1 + (n % 2) * 8);
    ok(engine.spend("ammo/bolt", heap, { quantity: 500 }));
    const slots = ok(engine.add("ammo/bolt", heap, { quantity: 500 })).map(({ place }) => place.slot);
    assert.deepEqual(
      slots,
      Array.from({ length: 500 }, (_, index) => 2 * index + 1),
    );
    assertInvariants(engine, ["heap"]);
  });

  it("keeps 4,096 bytes of an item's state, and refuses one more, or a value without end", () => {
    const engine = newEngine();
    const key = put(engine, "key", heap);
    const ofBytes = (bytes) => ({ note: "é".repeat(1000) + "x".repeat(bytes - 2000 - '{"note":""}'.length) });
    ok(engine.setState(key, ofBytes(4096)));
    const endless = Array.from({ length: 40 }).reduce((half) => [half, half], 0);
    for (const state of [ofBytes(4097), { more: 1 }, { note: endless }]) {
      refused(engine, "bad_request", () => engine.setState(key, state));
    }
    assert.match(engine.add("key", heap, { state: ofBytes(4097) }).message, /at most 4096 bytes/);
  });

  it("names the limit in each refusal", () => {
    const engine = newEngine();
    let parent = "heap";
    for (let level = 0; level < 32; level++) parent = put(engine, "sack", { parent });
    assert.match(engine.add("key", { parent }).message, /at most 32 deep/);
    assert.match(engine.add("key", heap, { quantity: 20_000 }).message, /at most 20000 items/);
    assert.match(engine.add("coin", heap, { quantity: 2 ** 32 }).message, /from 1 to 4294967295/);
  });

  it("loads an item with 64 containers, and not one with 65", () => {
    const withContainers = (length) => {
      const containers = Object.fromEntries(Array.from({ length }, (_, n) => [`c${n}`, { slots: 1 }]));
      return createCatalog({ items: [{ kind: "rig", name: "Rig", tags: { "inventory/storage": { containers } } }] });
    };
    assert.equal(withContainers(64).definition("rig").containers.length, 64);
    assert.throws(() => withContainers(65), /more than 64 containers/);
  });

  it("overflows the largest stack into a second", () => {
    const engine = newEngine();
    put(engine, "coin", heap, 2 ** 32 - 1);
    put(engine, "coin", heap, 2);
    assert.deepEqual(
      engine.items("heap").map(({ quantity }) => quantity),
      [2 ** 32 - 1, 2],
    );
  });
});
