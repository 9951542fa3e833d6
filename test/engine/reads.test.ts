import assert from "node:assert/strict";
import { crate, heap, hero, newEngine, ok, put, refused } from "./game.ts";

describe("the engine's reads", () => {
  it("give an item's whole weight, and the limit of a bag or an inventory", () => {
    const engine = newEngine();
    const pack = put(engine, "pack", heap);
    const bolts = put(engine, "ammo/bolt", { parent: pack }, 7);
    ok(engine.setMaxWeight("hero", 12.5));
    assert.deepEqual(
      [pack, bolts, "heap", "nothing"].map((id) => engine.totalWeight(id)),
      [270, 70, 0, 0],
    );
    assert.deepEqual(
      [pack, "hero", "heap", bolts].map((id) => engine.maxWeight(id)),
      [1000, 12.5, null, null],
    );
  });

  it("count the items in an inventory or a bag at any depth, a stack as one", () => {
    const engine = newEngine();
    const pack = put(engine, "pack", heap);
    const bolts = put(engine, "ammo/bolt", { parent: pack }, 7);
    put(engine, "key", heap);
    const counts = () => ["heap", pack, bolts, "hero", "nothing"].map((id) => engine.itemCount(id));
    assert.deepEqual(counts(), [3, 1, 0, 0, 0]);
    ok(engine.remove(bolts));
    assert.deepEqual(counts(), [2, 0, 0, 0, 0]);
  });

  it("give the cells that a turned shape covers", () => {
    const engine = newEngine();
    const hook = put(engine, "hook", { ...crate, x: 1, y: 1, rot: 90 });
    assert.deepEqual(
      engine.cellsOf(hook).map(({ x, y }) => `${x},${y}`),
      ["1,1", "2,1", "1,2"],
    );
    assert.deepEqual([engine.cellsOf(put(engine, "hook", heap)), engine.cellsOf("nothing")], [[], []]);
  });

  it("throw on a place for an id and on an id for a place, which would read as empty", () => {
    const engine = newEngine();
    for (const read of ["item", "items", "count", "weight", "maxWeight", "containers", "inventoryOf", "bonuses"]) {
      assert.throws(() => engine[read](hero), /takes an id/, read);
    }
    for (const read of ["itemsIn", "itemAt", "checkRecipes"])
      assert.throws(() => engine[read]("hero"), /takes a place/, read);
    assert.deepEqual([engine.item(undefined), engine.items(null)], [undefined, []]);
  });
});

describe("a transaction's reason", () => {
  it("is on the changes of each verb that has none of its own, and is checked", () => {
    const engine = newEngine();
    const key = put(engine, "key", heap);
    const reasons = [];
    engine.on("commit", (changes) => reasons.push(...changes.map(({ reason }) => reason)));
    ok(engine.transact((tx) => [tx.move(key, crate), tx.add("key", heap, { reason: "tip" })], { reason: "gift" }));
    assert.deepEqual(reasons, ["gift", "tip"]);
    for (const options of [{ reason: "" }, { reason: 7 }, { reasn: "gift" }, null, "gift"]) {
      refused(engine, "bad_request", () => engine.transact((tx) => tx.remove(key), options));
    }
  });
});
