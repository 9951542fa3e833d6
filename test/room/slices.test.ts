import assert from "node:assert/strict";
import { syncBuiltinESMExports } from "node:module";
import { mock } from "node:test";
import timers from "node:timers/promises";
import { defineModule } from "colyseus-inventory";
import { force } from "../saving/support.ts";
import { catalogWith } from "../support/catalog.ts";
import { stopClock } from "../support/clock.ts";
import { assertInSync, give, join, startGame, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";
import { PAUSED } from "../support/paused.ts";
import { afterTest } from "../support/server.ts";
import { watchedStore } from "../support/watched-store.ts";

const GEMS = 600;
const FAR = { x: 99, y: 0 };
const catalog = catalogWith({
  inventories: [{ id: "vault", containers: { main: { slots: "unlimited" } } }],
  spawners: [{ id: "gems", map: "mine", position: FAR, kind: "gem", maxAlive: GEMS }],
});
const MINE = { world: { save: "mine", map: "mine" } };

/**
 * Makes every slice as short as can be, however quick the machine. `pauseWhen` stops a job between two slices once a
 * condition holds, and resolves with a function that lets it go on. Meanwhile others run with no pause.
 */
function shortSlices() {
  const nextTurn = timers.setImmediate;
  let [now, step, onPause] = [performance.now(), 11, () => undefined];
  const mocks = [
    mock.method(performance, "now", () => (now += step)),
    mock.method(timers, "setImmediate", () => onPause() ?? nextTurn()),
  ];
  syncBuiltinESMExports();
  afterTest(() => {
    for (const each of mocks) each.mock.restore();
    syncBuiltinESMExports();
  });
  return (condition) =>
    new Promise((paused) => {
      onPause = () => {
        if (!condition()) return undefined;
        const { promise, resolve } = Promise.withResolvers();
        [step, onPause] = [0, () => undefined];
        afterTest(resolve);
        paused(() => {
          step = 11;
          resolve();
        });
        return promise;
      };
    });
}

function setUp() {
  const [pauseWhen, store, rooms] = [shortSlices(), watchedStore(), []];
  const spy = defineModule({ name: "test/spy", setup: (host) => host });
  const noting = (Game) =>
    class extends Game {
      constructor() {
        super();
        rooms.push(this);
      }
    };
  const start = async (options = {}) => {
    const game = await startGame({ catalog, store, modules: [spy], ...options }, noting);
    return { ...game, host: game.plugin.module(spy) };
  };
  const stored = async (key) => (await store.load(key)).items.map(({ id }) => id).sort();
  return { store, start, pauseWhen, stored, rooms };
}

const sortedIds = (items) => items.map(({ id }) => id).sort();
const acquireVault = ({ host }) => host.leases.acquire({ chest: "vault" }, { template: "vault" });

/** Resolves when a room no longer wants the lease of an inventory that it is loading. No event tells of that. */
async function leftBy(host, inventory) {
  const lease = host.leases.of(inventory);
  while (lease.status === "taking") await new Promise(setImmediate);
}

/** A room that has loaded part of a chest of gems. */
async function inMidLoad() {
  const parts = setUp();
  const game = await parts.start();
  const lease = value(await acquireVault(game));
  value(game.plugin.add("gem", { parent: lease.main }, { quantity: GEMS }));
  await game.host.leases.release(lease);
  const loading = acquireVault(game);
  const goOn = await parts.pauseWhen(() => game.plugin.itemCount(lease.main) > 0);
  assert.ok(game.plugin.itemCount(lease.main) < GEMS);
  return { ...parts, ...game, loading, goOn, vault: lease.main, gems: await parts.stored("chest:vault") };
}

describe("a load between two slices", () => {
  it("keeps what has come frozen, while a player joins and plays", async () => {
    const { room, plugin, loading, goOn, vault, gems } = await inMidLoad();
    const alice = await join(room, { user: "alice" });
    assert.equal(plugin.move(plugin.items(vault)[0].id, alice.own).code, "locked");
    assert.equal(plugin.add("gem", { parent: vault }).code, "locked");
    value(await alice.inventory.drop(give(plugin, "sword", alice.own).id));
    goOn();
    value(await loading);
    assert.deepEqual(sortedIds(plugin.items(vault)), gems);
    await assertInSync(plugin, alice);
  });

  it("is given up by a room that is disposed of, which frees the lease", async () => {
    const { room, plugin, host, store, start, loading, goOn, vault, gems } = await inMidLoad();
    const [closed, loaded] = [store.closed(), plugin.itemCount(vault)];
    void room.disconnect();
    await leftBy(host, vault);
    goOn();
    await closed;
    assert.deepEqual([(await loading).code, plugin.itemCount(vault)], ["locked", loaded]);
    assert.equal((await store.findHold("chest:vault")).holder, null);
    const next = await start();
    value(await acquireVault(next));
    assert.deepEqual(sortedIds(next.plugin.items(vault)), gems);
  });

  for (const [which, index] of [
    ["has come", 0],
    ["is yet to come", -1],
  ]) {
    it(`does not bring an item that ${which}, and that another room has since given to a player`, async () => {
      const { room, plugin, host, store, start, stored, loading, goOn, vault, gems } = await inMidLoad();
      await force(store, "chest:vault");
      const other = await start({ saving: { takeoverMs: 6 } });
      value(await acquireVault(other));
      const [there, gem] = [await join(other.room, { user: "alice" }), other.plugin.items(vault).at(index).id];
      assert.equal(plugin.item(gem) !== undefined, index === 0);
      value(other.plugin.move(gem, there.own));
      value(await other.plugin.saved());

      const [left, joining] = [leftBy(host, vault), join(room, { user: "alice" })];
      await left;
      goOn();
      const alice = await joining;
      assert.equal((await loading).code, "locked");
      assert.deepEqual([sortedIds(plugin.items(alice.own.parent)), plugin.stats().items], [[gem], 1]);
      assert.deepEqual([...(await stored("chest:vault")), ...(await stored("player:alice"))].sort(), gems);
    });
  }

  it("gives way to a newer login, which gets every item", async () => {
    const { start, pauseWhen } = setUp();
    const [first, second] = [await start({ template: "vault" }), await start({ template: "vault" })];
    const { own } = await join(first.room, { user: "alice" });
    const gems = sortedIds(value(first.plugin.add("gem", own, { quantity: GEMS })));
    const older = assert.rejects(join(second.room, { user: "alice" }));
    const goOn = await pauseWhen(() => second.plugin.itemCount(own.parent) > 0);
    const newer = join(first.room, { user: "alice" });
    await leftBy(second.host, own.parent);
    goOn();
    await older;
    assert.deepEqual(sortedIds((await newer).inventory.items(own.parent)), gems);
    assert.equal(second.plugin.stats().items, 0);
    takeLogs();
  });

  it("fires no saved timer until all has come", async () => {
    const pass = stopClock();
    const { start, pauseWhen } = setUp();
    const { room, plugin, host } = await start();
    const outcomes = [];
    host.timers.at("dueAt", (id) => outcomes.push(host.transact((tx) => host.setState(tx, id, { dueAt: undefined }))));
    const lease = value(await acquireVault({ host }));
    value(plugin.add("gem", { parent: lease.main }, { quantity: GEMS }));
    value(host.transact((tx) => host.setState(tx, lease.main, { dueAt: Date.now() + 1 })));
    await host.leases.release(lease);
    pass(1);
    const loading = acquireVault({ host });
    const goOn = await pauseWhen(() => plugin.itemCount(lease.main) > 0);
    room.broadcastPatch();
    goOn();
    value(await loading);
    room.broadcastPatch();
    assert.deepEqual(outcomes, [{ ok: true, value: undefined }]);
  });
});

describe("a world that is seeded in slices", () => {
  async function inMidSeeding() {
    const parts = setUp();
    const creating = parts.start(MINE);
    const made = () => parts.rooms[0].plugins.inventory.world.worldItems().length;
    const goOn = await parts.pauseWhen(() => made() >= 100);
    assert.ok(made() < GEMS);
    return { ...parts, creating, goOn, room: parts.rooms[0] };
  }

  async function assertNextRoomFinishes({ start, stored }) {
    const saved = await stored("world:mine");
    assert.ok(saved.length > 0 && saved.length < GEMS);
    const ids = sortedIds((await start({ ...MINE, saving: { takeoverMs: 6 } })).world.worldItems());
    assert.deepEqual([ids.length, await stored("world:mine")], [GEMS, ids]);
    assert.ok(saved.every((id) => ids.includes(id)));
    takeLogs();
  }

  it("is finished by the next room, if its own is disposed of", async () => {
    const seeding = await inMidSeeding();
    const closed = seeding.store.closed();
    seeding.room._events.emit("dispose");
    await closed;
    seeding.goOn();
    await assert.rejects(seeding.creating, /closing/);
    await assertNextRoomFinishes(seeding);
  });

  it("is finished by the room that takes it", async () => {
    const seeding = await inMidSeeding();
    await force(seeding.store, "world:mine");
    seeding.goOn();
    await assert.rejects(seeding.creating, /could not be saved|spawner "gems" failed/);
    await assertNextRoomFinishes(seeding);
  });

  it("is finished at once by runSpawners, with no slot tried twice", async () => {
    const { room, creating, goOn } = await inMidSeeding();
    const { world } = room.plugins.inventory;
    world.runSpawners();
    assert.equal(world.worldItems().length, GEMS);
    goOn();
    assert.equal((await creating).world.worldItems().length, GEMS);
  });

  it("waits for the store, and is refused if that stays silent", async () => {
    const { store, start, rooms } = setUp();
    const { promise, resolve: proceed } = Promise.withResolvers();
    store.intercept("save", (call) => promise.then(call));
    await assert.rejects(start({ ...MINE, saving: { timeoutMs: 20 } }), /did not answer in time/);
    assert.ok(rooms[0].plugins.inventory.stats().items < GEMS / 2);
    proceed();
    takeLogs();
  });
});

describe("a large job", () => {
  it("of a module's gives its value, or a refusal once its changes are undone", async () => {
    const { store, start } = setUp();
    const { plugin, host } = await start();
    const { main } = value(await acquireVault({ host }));
    function* fill() {
      for (let made = 0; made < GEMS; made++) yield void plugin.add("gem", { parent: main });
      return "full";
    }
    assert.equal(value(await host.inSlices(fill())), "full");
    value(await plugin.saved());
    const stop = store.intercept("save", async () => ({ status: "rejected", reason: "the test says so" }));
    assert.equal((await host.inSlices(fill())).code, "store_unavailable");
    await plugin.saved();
    stop();
    assert.equal(plugin.itemCount(main), GEMS);
    takeLogs();
  });

  it("of saving is divided at awaits, and a rejected save undoes only itself and later ones", async () => {
    const { store, start, stored } = setUp();
    const game = await start();
    const { plugin } = game;
    const { main: parent } = value(await acquireVault(game));
    const first = store.calls("save");
    store.intercept("save", async (call) =>
      store.calls("save") === first + 2 ? { status: "rejected", reason: "the test says so" } : call(),
    );
    const outcomes = [];
    for (const quantities of [[1000], [1000, 1], [2000], [1]]) {
      for (const quantity of quantities) value(plugin.add("gem", { parent }, { quantity }));
      outcomes.push(plugin.saved().then(({ ok }) => ok));
      await undefined;
    }
    assert.deepEqual(await Promise.all(outcomes), [true, true, false, false]);
    assert.deepEqual(sortedIds(plugin.items(parent)), await stored("chest:vault"));
    assert.deepEqual([plugin.itemCount(parent), plugin.stats().backlog], [2001, 0]);
    takeLogs();
  });

  it("of despawning is spread over patches", async () => {
    const pass = stopClock();
    const { room, world } = await setUp().start();
    room.patchRate = PAUSED;
    for (let made = 0; made < 100; made++) value(world.addItem({ kind: "gem", position: FAR, despawnMs: 1 }));
    pass(1);
    room.broadcastPatch();
    assert.ok(world.worldItems().length > 0 && world.worldItems().length < 100);
    for (let patch = 0; patch < 3; patch++) room.broadcastPatch();
    assert.deepEqual(world.worldItems(), []);
  });

  it("of unloading is left out by a room that closes", async () => {
    const { start, store } = setUp();
    const { room, plugin } = await start(MINE);
    await Promise.all([store.closed(), room.disconnect()]);
    assert.equal(plugin.remove(plugin.world.worldItems()[0].id).code, "locked");
    assert.equal((await store.findHold("world:mine")).holder, null);
  });

  it("of unloading gives back all that a lease keeps in memory", async () => {
    const { plugin, host } = await setUp().start();
    const acquire = async () => value(await host.leases.acquire({ world: "attic" }, { storage: "memory" }));
    const lease = await acquire();
    for (let made = 0; made < 200; made++) {
      value(host.transact((tx) => tx.add("gem", { parent: host.createInventory(tx, "tiny", { lease }) })));
    }
    const contents = ({ inventories }) => sortedIds([...inventories].flatMap((id) => plugin.items(id)));
    const before = contents(lease);
    await host.leases.release(lease);
    assert.deepEqual([before.length, plugin.stats().items], [200, 0]);
    assert.deepEqual(contents(await acquire()), before);
  });
});
