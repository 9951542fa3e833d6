import assert from "node:assert/strict";
import { setImmediate } from "node:timers/promises";
import type { InventoryEngine, Transaction } from "colyseus-inventory/engine";
import { crate, heap, hero, layout, newEngine, ok, put, refused, shelf, snapshot } from "./game.ts";

let engine: InventoryEngine;
let errors: unknown[];
function reset() {
  errors = [];
  engine = newEngine({ onError: (error) => errors.push(error) });
}

describe("transactions", () => {
  beforeEach(reset);

  it("read their own writes, and return the callback's value", () => {
    const outcome = engine.transact((tx) => {
      tx.add("coin", hero, { quantity: 5 });
      tx.spend("coin", hero, { quantity: 2 });
      return tx.count("hero", "coin");
    });
    assert.deepEqual(outcome, { ok: true, value: 3 });
  });

  it("take everything back on a refusal, even one that the callback catches", () => {
    put(engine, "key", { parent: put(engine, "sack", hero) });
    const steps = (tx: Transaction) => {
      tx.deleteInventory("hero");
      tx.createInventory("hero", "recruit");
      assert.throws(() => tx.add("key", shelf, { quantity: 4 }));
    };
    refused(engine, "no_space", () => engine.transact(steps));
    refused(engine, "locked", () => engine.transact((tx) => tx.add("key", hero) && tx.refuse("locked", "Shut.")));
  });

  const misuses = {
    "a throw": [() => assert.fail("mine"), /mine/],
    "a verb on the engine": [() => engine.add("key", hero), /already open/],
    "a promise": [(tx) => Promise.resolve().then(() => tx.add("key", hero)), /cannot be async/],
  } as const;
  for (const [name, [misuse, message]] of Object.entries(misuses)) {
    it(`roll back and throw on ${name}`, async () => {
      const before = snapshot(engine);
      assert.throws(() => engine.transact((tx) => tx.add("key", hero) && misuse(tx)), message);
      await setImmediate();
      assert.deepEqual(snapshot(engine), before);
    });
  }

  it("throw on an async callback, and on a tx that outlives its callback", () => {
    assert.throws(() => engine.transact(async (tx) => tx.add("key", hero)), /cannot be async/);
    assert.throws(() => ok(engine.transact((tx) => tx)).add("key", hero), /has ended/);
    assert.deepEqual(engine.items("hero"), []);
  });

  it("can finds a free place, and its refusal ends no transaction", () => {
    const place = ok(engine.can((tx) => tx.add("hat", hero)[0].place));
    assert.deepEqual(place, { parent: "hero", container: "pockets", x: 0, y: 0, rot: 0 });
    ok(
      engine.transact((tx) =>
        tx.add("brick", tx.can((dry) => dry.add("brick", hero, { quantity: 6 })).ok ? hero : heap),
      ),
    );
    assert.deepEqual([layout(engine, "hero"), layout(engine, "heap")], [[], ["brick main:0"]]);
  });

  it("issue ids from the prefix, past those in use", () => {
    const other = newEngine({ idPrefix: "x" });
    ok(other.createInventory("x.0", "heap"));
    assert.equal(put(other, "key", hero), "x.1");
  });
});

describe("reads", () => {
  beforeEach(reset);

  it("go to any depth, except itemsIn", () => {
    const sack = put(engine, "sack", { ...heap, slot: 1 });
    const inner = put(engine, "ammo/bolt", { parent: sack }, 3);
    const [last, first] = [2, 0].map((slot) => put(engine, "ammo/bolt", { ...heap, slot }));
    assert.deepEqual(
      engine.items("heap").map(({ id }) => id),
      [first, sack, inner, last],
    );
    assert.deepEqual(
      engine.itemsIn(heap).map(({ id }) => id),
      [first, sack, last],
    );
    assert.deepEqual(
      [engine.count("heap", "ammo/bolt"), engine.count(sack, "ammo/bolt"), engine.weight(sack)],
      [5, 3, 30],
    );
  });

  it("give nothing for what is unknown or malformed", () => {
    put(engine, "key", crate);
    for (const bad of ["nobody", "__proto__", "length", null, undefined, 1.5] as never[]) {
      const place = typeof bad === "string" ? { parent: bad } : bad;
      const single = [
        engine.item(bad),
        engine.inventoryOf(bad),
        engine.itemAt(place),
        engine.itemAt({ ...crate, x: 0, y: bad ?? "map" }),
      ];
      assert.deepEqual(single, [undefined, undefined, undefined, undefined]);
      assert.deepEqual([engine.items(bad), engine.itemsIn(place), engine.containers(bad)], [[], [], []]);
      assert.deepEqual([engine.weight(bad), engine.count(bad, "key"), engine.count("crate", bad)], [0, 0, 0]);
    }
  });

  it("hand out nothing through which the engine could be changed", () => {
    const state = { runes: [{ name: "fire" }] };
    const heard: unknown[] = [];
    engine.on("commit", (changes) => heard.push(changes));
    const made = ok(engine.add("rig", hero, { state }));
    ok(engine.setSlots(shelf, 5));
    state.runes[0].name = "ice";
    const assertFrozen = (value: unknown) => {
      if (typeof value !== "object" || value === null) return;
      assert.ok(Object.isFrozen(value), JSON.stringify(value));
      Object.values(value).forEach(assertFrozen);
    };
    const lists = [
      made,
      engine.items("hero"),
      engine.itemsIn(hero),
      engine.containers("shelf"),
      engine.containers("i.0"),
    ];
    [...lists.flat(), ...heard, engine.inventoryOf("shelf"), engine.catalog.items].forEach(assertFrozen);
    for (const list of lists) (list as unknown[]).length = 0;
    assert.deepEqual(engine.items("hero")[0].state, { runes: [{ name: "fire" }] });
    assert.equal(engine.containers("i.0").length, 3);
  });
});

describe("events", () => {
  beforeEach(reset);
  function record(): string[] {
    const heard: string[] = [];
    for (const type of ["added", "removed", "moved", "changed"] as const) {
      engine.on(type, ({ item, inventory, reason }) => heard.push(`${type} ${item.kind} ${inventory} ${reason}`));
    }
    engine.on("inventory", ({ inventory }) => heard.push(`inventory ${inventory}`));
    engine.on("commit", (changes) => heard.push(`commit ${changes.length}`));
    return heard;
  }

  it("tell each change with its reason, then the commit", () => {
    const sack = put(engine, "sack", heap);
    put(engine, "coin", { parent: sack }, 5);
    const heard = record();
    engine.move(sack, hero);
    engine.spend("coin", hero, { reason: "toll" });
    engine.remove(sack);
    engine.setMaxWeight("hero", 5);
    assert.deepEqual(heard, [
      ...["moved sack hero move", "moved coin hero move", "commit 2", "changed coin hero toll", "commit 1"],
      ...["removed sack hero remove", "removed coin hero remove", "commit 2", "inventory hero", "commit 1"],
    ]);
  });

  it("tell only net effects, and only after the commit", () => {
    const key = put(engine, "key", shelf);
    ok(engine.setSlots(shelf, 2));
    const heard = record();
    engine.can((tx) => tx.add("hat", hero));
    engine.setSlots(shelf, 2);
    engine.setMaxWeight("hero", 2000);
    engine.transact((tx) => {
      tx.remove(tx.add("hat", hero)[0].id);
      tx.move(tx.move(key, hero)[0].id, shelf);
      tx.move(tx.add("coin", hero, { reason: "gift" })[0].id, heap);
      assert.deepEqual(heard, []);
    });
    assert.deepEqual(heard, ["added coin heap gift", "commit 1"]);
  });

  it("stay in order when a listener runs a verb", () => {
    const stop = engine.on("added", () => {
      stop();
      engine.add("coin", heap);
    });
    const heard = record();
    engine.add("key", hero);
    assert.deepEqual(heard, ["added key hero add", "commit 1", "added coin heap add", "commit 1"]);
  });

  it("reach the other listeners when one throws or rejects", async () => {
    engine.on("added", () => assert.fail("thrown"));
    engine.on("added", async () => assert.fail("rejected"));
    const heard = record();
    ok(engine.add("key", hero));
    await setImmediate();
    assert.deepEqual([heard.length, errors.map((error) => (error as Error).message)], [2, ["thrown", "rejected"]]);
  });
});
