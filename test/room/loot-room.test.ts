import assert from "node:assert/strict";
import { mock } from "node:test";
import { loadCatalog, SavedInventories } from "colyseus-inventory";
import { createLootRoom } from "colyseus-inventory/rooms";
import { controlledStore } from "colyseus-inventory/testing";
import { ashore } from "../../rooms/sample/island.ts";
import { join, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";
import { afterTest, createRoom } from "../support/server.ts";

const catalog = await loadCatalog("definitions");
const START = { x: 1, y: 1 };

/** Each room of one game has the same store, and everybody who joins is Alice. */
function newGame() {
  const store = controlledStore();
  const saved = new SavedInventories({ catalog, store });
  return {
    store,
    async open({ world = {}, ...options } = {}, roomOptions = {}) {
      const LootRoom = createLootRoom({
        ...{ catalog, store, template: "castaway", owner: () => "alice", start: () => START },
        world: { save: false, reach: 2, sight: 30, ...world },
        ...options,
      });
      return Object.assign(await createRoom(LootRoom, roomOptions), { autoDispose: false });
    },
    async stored() {
      const copy = await saved.read({ owner: "alice" });
      const [id] = copy.inventories;
      return { biscuits: copy.count(id, "food/biscuit"), ...copy.inventoryOf(id).state["$rooms/walkers"] };
    },
  };
}

async function enter(room) {
  const { inventory, sessionId, connection } = await join(room);
  const walker = room.state.walkers.get(sessionId);
  return {
    walker,
    shown: () => ({ x: walker.x, y: walker.y, health: walker.health }),
    eat: () => inventory.use(inventory.items(inventory.id).find(({ kind }) => kind === "food/biscuit").id),
    leave: () => connection.leave(),
  };
}

/** Where Alice begins in a second room, after the first has closed with her at a position. */
async function positionAfter(position, first, second) {
  const game = newGame();
  const room = await game.open(...first);
  (await enter(room)).walker.assign({ ...position, health: 45 });
  await room.disconnect();
  const { health, ...begins } = (await enter(await game.open(...second))).shown();
  assert.equal(health, 45);
  return begins;
}

describe("the ready-made room", () => {
  it("saves health together with the medicine that gave it", async () => {
    const game = newGame();
    const alice = await enter(await game.open());
    const saves = game.store.calls("save");
    assert.equal(value(await alice.eat()), 63);
    assert.equal(game.store.calls("save"), saves + 1);
    assert.partialDeepStrictEqual(await game.stored(), { biscuits: 2, health: 63 });
    alice.walker.health = 99;
    assert.equal(value(await alice.eat()), 100);
    assert.equal((await alice.eat()).message, "You are at full health.");
    assert.partialDeepStrictEqual(await game.stored(), { biscuits: 1, health: 100 });
  });

  it("heals what the game has dealt since, and takes back only the healing when a save is undone", async () => {
    const game = newGame();
    const alice = await enter(await game.open());
    value(await alice.eat());
    alice.walker.health -= 3;
    assert.equal(value(await alice.eat()), 63);

    game.store.rejectNextSave();
    const save = game.store.hold("save");
    const eating = alice.eat();
    await save.reached;
    const meanwhile = alice.walker.health;
    alice.walker.health -= 10;
    save.proceed();
    assert.equal((await eating).code, "store_unavailable");
    assert.deepEqual([meanwhile, alice.walker.health], [66, 53]);
    assert.partialDeepStrictEqual(await game.stored(), { biscuits: 1, health: 63 });
    takeLogs();
  });

  it("keeps health and position when a player leaves, and when a second login takes over", async () => {
    const game = newGame();
    const room = await game.open();
    const first = await enter(room);
    assert.deepEqual(first.shown(), { ...START, health: 60 });
    first.walker.assign({ x: 4, y: 5, health: 30 });
    await first.leave();
    const second = await enter(room);
    assert.deepEqual(second.shown(), { x: 4, y: 5, health: 30 });
    second.walker.assign({ x: 6, health: 20 });
    const third = await enter(room);
    assert.deepEqual(third.shown(), { x: 6, y: 5, health: 20 });
    third.walker.health = 10;
    assert.deepEqual((await enter(await game.open())).shown(), { ...START, health: 10 });
  });

  it("saves a player who stays at an interval, unless nothing has changed", async () => {
    const intervals = [];
    const { setTimeout } = globalThis;
    const timers = mock.method(globalThis, "setTimeout", (callback, ms, ...rest) => {
      if (ms === 5000) intervals.push(callback);
      return setTimeout(callback, ms, ...rest);
    });
    afterTest(() => timers.mock.restore());
    const game = newGame();
    const room = await game.open();
    const alice = await enter(room);
    const passInterval = async () => {
      for (const callback of intervals.splice(0)) await callback();
      value(await room.plugins.inventory.saved());
    };
    for (const x of [7, 8]) {
      alice.walker.x = x;
      await passInterval();
      assert.equal((await game.stored()).x, x);
    }
    const saves = game.store.calls("save");
    await passInterval();
    assert.equal(game.store.calls("save"), saves);
  });

  it("returns a player to their position only in the same world", async () => {
    const there = { x: 4, y: 5 };
    const world = { save: ({ name }) => name };
    const named = (name) => [{ world }, { name }];
    assert.deepEqual(await positionAfter(there, named("north"), named("north")), there);
    assert.deepEqual(await positionAfter(there, named("north"), named("south")), START);
    assert.deepEqual(await positionAfter(there, named("north"), named(false)), START);
    assert.deepEqual(await positionAfter(there, named(false), named(false)), START);
  });

  it("starts a player afresh whose position is no longer allowed, but not one on the very edge", async () => {
    const world = { save: "island" };
    const [before, after] = [[{ world }], [{ world, confine: ashore }]];
    assert.deepEqual(await positionAfter({ x: 90, y: 7 }, before, after), START);
    const coast = ashore({ x: 90, y: 7 });
    assert.deepEqual(await positionAfter(coast, before, after), coast);
  });

  it("starts a player afresh who left with no health", async () => {
    const room = await newGame().open();
    (await enter(room)).walker.assign({ x: 4, health: 0 });
    assert.deepEqual((await enter(room)).shown(), { ...START, health: 60 });
  });
});
