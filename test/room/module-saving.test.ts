import assert from "node:assert/strict";
import { defineModule, SavedInventories } from "colyseus-inventory";
import { catalog, catalogWith } from "../support/catalog.ts";
import { stopClock } from "../support/clock.ts";
import { give, join, startGame, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";
import { watchedStore } from "../support/watched-store.ts";

/** A room with no world, whose module hands its host to the test. */
async function start(store = watchedStore(), setup = (_host) => {}, options = {}) {
  const module = defineModule({ name: "game/farm", setup: async (host) => (await setup(host)) ?? host });
  const game = await startGame({ store, world: false, modules: [module], ...options });
  const host = game.plugin.module(module);
  const ticks = [];
  host.on("tick", () => ticks.splice(0).map((resolve) => resolve()));
  const create = (lease, fields = {}) =>
    value(
      host.transact((tx) => {
        const id = host.createInventory(tx, "crate", { lease });
        host.setState(tx, id, fields);
        return id;
      }),
    );
  return { ...game, store, host, create, tick: () => new Promise((resolve) => ticks.push(resolve)) };
}

describe("a module's state on an inventory", () => {
  it("is apart from the game's, rolls back, is saved, and reaches no client", async () => {
    const { room, plugin, host, store } = await start();
    const { inventory, wire, caughtUp } = await join(room, { user: "alice" });
    const set = (fields, fail) =>
      host.transact((tx) => [host.setState(tx, inventory.id, fields), fail && tx.refuse("vetoed", "No.")]);
    value(set({ crop: "HIDDEN-CROP", water: 1 }));
    value(set({ water: undefined }));
    value(plugin.setInventoryState(inventory.id, { crop: "the game's" }));
    assert.deepEqual([set({ crop: 2 }, true).code, set({ crop() {} }).code], ["vetoed", "bad_request"]);
    await caughtUp();
    assert.ok(!wire.received().includes("HIDDEN-CROP"));
    await room.disconnect();
    const next = await start(store);
    await join(next.room, { user: "alice" });
    assert.deepEqual(next.host.stateOf(inventory.id), { crop: "HIDDEN-CROP" });
  });
});

describe("a module's transaction", () => {
  it("tells whom it is for, and calls back only when it commits", async () => {
    const { room, host } = await start();
    const player = host.players.get((await join(room)).sessionId);
    const calls = [];
    const steps = (name, fail?) => (tx) => {
      tx.can((trial) => host.afterCommit(trial, () => calls.push("nested")));
      host.afterCommit(tx, () => calls.push(name));
      return fail ? tx.refuse("vetoed", "No.") : host.players.acting();
    };
    host.transact(steps("refused", true));
    assert.equal(value(host.can(steps("dry"), { players: [player] }))[0], player);
    assert.deepEqual([value(host.transact(steps("real"))), host.players.acting(), calls], [[], [], ["real"]]);
  });
});

describe("a module's leases", () => {
  it("load once for all who ask, keep other rooms out, and can be read from outside", async () => {
    const { plugin, host, store } = await start();
    const other = await start(store);
    let loads = 0;
    const options = { template: "crate", fill: (tx, parent) => tx.add("gem", { parent }), onLoaded: () => loads++ };
    const acquire = ({ leases }) => leases.acquire({ chest: "bank" }, options);
    const [lease, same] = (await Promise.all([acquire(host), acquire(host)])).map(value);
    assert.ok(lease === same && lease === host.leases.of(lease.main) && loads === 1);
    assert.equal((await acquire(other.host)).code, "locked");
    give(plugin, "gem", { parent: lease.main });
    await host.leases.release(lease);
    assert.equal(plugin.inventoryOf(lease.main), undefined);
    assert.equal((await new SavedInventories({ catalog, store }).read({ chest: "bank" })).count(lease.main, "gem"), 2);
    assert.equal(other.plugin.count(value(await acquire(other.host)).main, "gem"), 2);
  });

  for (const [storage, left] of Object.entries({ store: 1, memory: 1, none: 0 })) {
    it(`on demand go when unused, and storage "${storage}" brings back ${left}`, async () => {
      const { plugin, host, create, tick } = await start();
      let wanted = true;
      const acquire = async () =>
        value(await host.leases.acquire({ world: "plots" }, { storage, keepWhile: () => wanted }));
      const lease = await acquire();
      const parent = create(lease);
      give(plugin, "gem", { parent });
      await tick();
      assert.equal(lease.status, "held");
      wanted = false;
      await tick();
      assert.notEqual(lease.status, "held");
      wanted = true;
      await acquire();
      assert.equal(plugin.count(parent, "gem"), left);
    });
  }

  it("transfer an inventory with its items and state", async () => {
    const { room, plugin, host, store, create } = await start();
    const [from, to] = (await Promise.all(["a", "b"].map((world) => host.leases.acquire({ world })))).map(value);
    const parent = create(from, { crop: "rye" });
    const gem = give(plugin, "gem", { parent });
    const id = value(host.transact((tx) => host.leases.transfer(tx, parent, to)));
    assert.deepEqual(host.stateOf(id), { crop: "rye" });
    await room.disconnect();
    const saved = new SavedInventories({ catalog, store });
    assert.deepEqual(
      [await saved.read({ world: "a" }), (await saved.read({ world: "b" })).items(id)[0].id],
      [undefined, gem.id],
    );
  });

  it("with a main inventory take no other", async () => {
    const { room, host, create } = await start();
    const { inventory } = await join(room, { user: "alice" });
    const chest = value(await host.leases.acquire({ chest: "bank" }, { template: "crate" }));
    const loose = create();
    for (const lease of [chest, host.leases.of(inventory.id)]) {
      assert.equal(host.transact((tx) => host.createInventory(tx, "crate", { lease })).code, "bad_request");
      assert.equal(host.transact((tx) => host.leases.transfer(tx, loose, lease)).code, "bad_request");
    }
  });

  it("transfer no inventory whose items stayed in the store", async () => {
    const first = await start(undefined, undefined, {
      catalog: catalogWith({ items: [{ kind: "relic", name: "Relic" }] }),
    });
    const parent = first.create(value(await first.host.leases.acquire({ world: "a" })));
    give(first.plugin, "relic", { parent });
    await first.room.disconnect();
    const { host } = await start(first.store);
    const [, to] = (await Promise.all(["a", "b"].map((world) => host.leases.acquire({ world })))).map(value);
    assert.equal(host.transact((tx) => host.leases.transfer(tx, parent, to)).code, "locked");
    takeLogs();
  });

  it("cannot be relied on once released", async () => {
    const { host } = await start();
    const reliesOn = value(await host.leases.acquire({ world: "a" }));
    await host.leases.release(reliesOn);
    assert.equal(host.transact((tx) => host.createInventory(tx, "crate"), { reliesOn }).code, "locked");
  });

  it("take no async callback, as saved timers do not", async () => {
    const { host, create, tick } = await start();
    const bug = async () => assert.fail("A bug.");
    assert.equal((await host.leases.acquire({ chest: "a" }, { template: "crate", fill: bug })).ok, false);
    await assert.rejects(host.leases.acquire({ world: "a" }, { onLoaded: bug }), /cannot be async/);
    value(await host.leases.acquire({ world: "b" }, { keepWhile: bug }));
    create(undefined, { at: 1 });
    host.timers.at("at", bug);
    await tick();
    assert.match(takeLogs(), /fill. cannot be async.*timers.at. cannot be async.*keepWhile. cannot be async/s);
  });

  it("that the room exists for refuse a second room, and close the room when lost", async () => {
    const store = watchedStore();
    let lease = { key: "" };
    const setup = async (host) => {
      lease = await host.leases.require({ world: "farm" });
    };
    const { host } = await start(store, setup);
    await assert.rejects(start(store, setup), /The world "farm" cannot be opened/);
    await store.take(lease.key, (await store.findHold(lease.key)).epoch, "another room");
    const closed = new Promise((resolve) => host.on("stop", resolve));
    value(host.transact((tx) => tx.createInventory("unsaved", "crate"), { reliesOn: lease }));
    await closed;
    assert.match(takeLogs(), /taken this room's world/);
  });

  it("never name a player's own inventories, and refuse other mistakes", async () => {
    const { leases } = (await start()).host;
    for (const name of [{ owner: "alice" }, "player:alice", { chest: "a", world: "b" }, { world: "a", ownerKey: "x" }])
      await assert.rejects(leases.acquire(name), TypeError);
    await assert.rejects(leases.acquire({ chest: "a" }, { template: "crat" }), /crate/);
    await assert.rejects(leases.acquire({ chest: "a" }, { storage: "disk" }), /storage is/);
  });
});

describe("a module's saved timers", () => {
  it("run on while unloaded, fire once, and come back with an undo", async () => {
    const pass = stopClock();
    const first = await start();
    const parent = first.create(value(await first.host.leases.acquire({ world: "farm" })), {
      ripeAt: Date.now() + 1000,
    });
    await first.room.disconnect();
    pass(999);
    const { plugin, host, store, tick } = await start(first.store);
    value(await host.leases.acquire({ world: "farm" }));
    let calls = 0;
    host.timers.at("ripeAt", (id) => {
      calls++;
      host.transact((tx) => [tx.add("gem", { parent: id }), host.setState(tx, id, { ripeAt: undefined })]);
    });
    await tick();
    assert.equal(calls, 0);
    const stop = store.intercept("save", async () => stop() ?? { status: "rejected", reason: "the test says so" });
    pass(1);
    await new Promise((resolve) => plugin.on("undone", resolve));
    // The room's first pause after a rejection.
    pass(2000);
    await tick();
    await tick();
    takeLogs();
    assert.deepEqual([calls, plugin.count(parent, "gem")], [2, 1]);
  });

  it("catch up by one step at each patch, and a plain timer can be a month away", async () => {
    stopClock();
    const { host, create, tick } = await start();
    let calls = 0;
    host.timers.after(30 * 86_400_000, () => calls++);
    create(undefined, { at: Date.now() - 4500 });
    host.timers.at("at", (id) => {
      calls++;
      host.transact((tx) => host.setState(tx, id, { at: host.stateOf(id).at + 1000 }));
    });
    for (let n = 0; n < 7; n++) await tick();
    assert.equal(calls, 5);
  });

  it("that wait, fail or throw hold up no other, and are tried again", async () => {
    const pass = stopClock();
    const { host, create, tick } = await start();
    const calls = { wait: 0, fail: 0, throw: 0, work: 0 };
    host.timers.at("at", (id) => {
      const { how } = host.stateOf(id);
      calls[how]++;
      if (how === "throw") throw new Error("The module's bug");
      if (how === "work") host.transact((tx) => tx.deleteInventory(id));
      return how;
    });
    for (const how of ["wait", "fail", "throw"]) for (let n = 0; n < 250; n++) create(undefined, { how, at: 1 });
    create(undefined, { how: "work", at: 2 });
    for (let n = 0; n < 6; n++) await tick();
    assert.deepEqual({ ...calls, wait: calls.wait > 1000 }, { wait: true, fail: 500, throw: 250, work: 1 });
    pass(10_000);
    for (let n = 0; n < 3; n++) await tick();
    assert.deepEqual([calls.fail, calls.throw, takeLogs().match(/logged once/g).length], [750, 500, 1]);
  });
});
