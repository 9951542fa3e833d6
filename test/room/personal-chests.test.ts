import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createCatalog, SavedInventories, STORED_FORMAT } from "colyseus-inventory";
import { force } from "../saving/support.ts";
import { definitions } from "../support/catalog.ts";
import { stopClock } from "../support/clock.ts";
import { assertInSync, give, HERE, join, startGame, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";
import { watchedStore } from "../support/watched-store.ts";

const IDLE_MS = 10_000;
const [WORLD, ALICES] = ["world:island", "world:island/player:alice"];
const lootTables = [{ id: "one-gem", guaranteed: [{ kind: "gem" }] }];
const shrine = { id: "shrine", position: HERE, chest: "crate", loot: "one-gem", personal: true };
const kinds = (items) => items.map(({ kind }) => kind).sort();

function setUp(more = {}, world = {}) {
  const store = watchedStore();
  const start = async (changed = more, options = {}) => {
    const catalog = createCatalog([definitions, { lootTables, spawners: [shrine], ...changed }], options);
    const game = await startGame({ catalog, store, world: { save: "island", ...world } });
    const enter = async (user?) => {
      const player = await join(game.room, { user });
      const look = async (id = "shrine") => player.inventory.items(value(await player.inventory.open(id)));
      return { ...player, look };
    };
    /** Resolves when an item has been unloaded. */
    const unloaded = async (observer, { id }) => {
      while (game.plugin.item(id)) await observer.caughtUp();
    };
    return { ...game, catalog, enter, unloaded };
  };
  return { store, start };
}

describe("personal chests", () => {
  it("are loaded only for those who open them, and are the world's to history", async () => {
    const { store, start } = setUp();
    const first = await start();
    const empty = first.plugin.stats().inventories;
    const [gem] = await (await first.enter("alice")).look();
    await (await first.enter("bob")).look();
    await first.room.disconnect();

    const { plugin, catalog, enter } = await start();
    assert.equal(plugin.stats().inventories, empty);
    const alice = await enter("alice");
    assert.equal(plugin.item(gem.id), undefined);
    assert.deepEqual(await alice.look(), [gem]);
    const saved = new SavedInventories({ catalog, store });
    assert.deepEqual((await saved.read({ world: "island", owner: "alice" })).item(gem.id), gem);
    value(await alice.inventory.move(gem.id, alice.own));
    const history = await saved.history({ item: gem.id });
    assert.deepEqual(
      history.map(({ from, to }) => [from, to]),
      [
        [WORLD, "player:alice"],
        [null, WORLD],
      ],
    );
  });

  for (const save of ["island", false]) {
    const where = save ? "a saved world" : "an unsaved world";

    it(`are let go when idle or left, and come back as they were, in ${where}`, async () => {
      const pass = stopClock();
      const { plugin, enter, unloaded } = await setUp({}, { save }).start();
      const [alice, bob] = [await enter("alice"), await enter("bob")];
      const parent = value(await alice.inventory.open("shrine"));
      const bag = give(plugin, "bag", alice.own);
      give(plugin, "sword", { parent: bag.id }, { state: { engraving: "Ünï" } });
      value(await alice.inventory.move(bag.id, { parent }));
      const contents = plugin.items(parent);
      pass(2 * IDLE_MS);
      await assertInSync(plugin, alice, [parent]);

      value(await alice.inventory.close("shrine"));
      pass(IDLE_MS);
      await unloaded(bob, bag);
      assert.deepEqual(await alice.look(), contents);
      await alice.connection.leave();
      await unloaded(bob, bag);
      assert.deepEqual(await (await enter("alice")).look(), contents);
    });

    it(`stay with a player who has no owner id until they leave, in ${where}`, async () => {
      const pass = stopClock();
      const { store, start } = setUp({}, { save });
      const { enter, unloaded } = await start();
      const [guest, bob] = [await enter(), await enter("bob")];
      const [gem] = await guest.look();
      value(await guest.inventory.close("shrine"));
      pass(2 * IDLE_MS);
      await guest.caughtUp();
      assert.deepEqual(await guest.look(), [gem]);
      await guest.connection.leave();
      await unloaded(bob, gem);
      assert.deepEqual(
        (await store.keys("", 10)).filter((key) => key.includes("/")),
        [],
      );
    });

    it(`start afresh when the chest respawns, and keep nothing of the last one, in ${where}`, async () => {
      const pass = stopClock();
      const { store, start } = setUp({ spawners: [{ ...shrine, respawnMs: 100 }] }, { save });
      const { plugin, world, enter, unloaded } = await start();
      const bob = await enter("bob");
      const seen = new Set();
      for (let round = 0; round < 3; round++) {
        const alice = await enter("alice");
        const [gem, ...others] = await alice.look();
        assert.deepEqual([others, [...seen].filter((id) => id === gem.id || plugin.item(id))], [[], []]);
        seen.add(gem.id);
        await alice.connection.leave();
        await unloaded(bob, gem);
        value(world.removeChest("shrine"));
        await bob.caughtUp();
        pass(100);
        await bob.caughtUp();
      }
      const { inventories, items } = await store.load(ALICES);
      assert.deepEqual([inventories.length, items.length], save ? [1, 1] : [0, 0]);
    });
  }

  it("undo a take together with the player's side, and roll once however the opening went", async () => {
    const { store, start } = setUp();
    const { enter } = await start();
    const alice = await enter("alice");
    store.rejectNextSave();
    assert.equal((await alice.inventory.open("shrine")).code, "store_unavailable");
    const [[gem], again] = await Promise.all([alice.look(), alice.look()]);
    store.rejectNextSave();
    assert.equal((await alice.inventory.move(gem.id, alice.own)).code, "store_unavailable");
    assert.deepEqual([again, await alice.look(), alice.inventory.items(alice.inventory.id)], [[gem], [gem], []]);
    assert.match(takeLogs(), /rejected a save/);
  });

  it("can be removed while an owner's contents are being let go", async () => {
    const pass = stopClock();
    const { store, start } = setUp();
    const { world, enter } = await start();
    const alice = await enter("alice");
    await alice.look();
    value(await alice.inventory.close("shrine"));
    const slow = store.hold("save");
    pass(IDLE_MS);
    await slow.reached;
    value(world.removeChest("shrine"));
  });

  it("are not cleared away by a room that has lost the world and does not know it", async () => {
    const { store, start } = setUp();
    const { world, plugin, enter, unloaded } = await start();
    value(world.addChest({ id: "box", template: "crate", position: HERE, loot: "one-gem", personal: true }));
    const [alice, bob] = [await enter("alice"), await enter("bob")];
    const [gem] = await alice.look("box");
    await alice.connection.leave();
    await unloaded(bob, gem);
    value(world.removeChest("box"));
    value(await plugin.saved());
    const { sessionId } = await enter("alice");
    await force(store, WORLD);
    const closed = store.closed();
    assert.equal((await plugin.player(sessionId).open("shrine")).ok, false);
    await closed;
    assert.deepEqual(
      (await store.load(ALICES)).items.map(({ id }) => id),
      [gem.id],
    );
    assert.match(takeLogs(), /Another room has taken this room's world/);
  });
});

describe("a chest that is still loading", () => {
  for (const [rule, key] of Object.entries({ personal: "world:island/player:alice", save: "chest:box" })) {
    const opening = async (method) => {
      const { store, start } = setUp();
      const game = await start();
      value(game.world.addChest({ id: "box", template: "crate", position: HERE, loot: "one-gem", [rule]: true }));
      const [alice, bob] = [await game.enter("alice"), await game.enter("bob")];
      const slow = store.hold(method);
      const outcome = game.plugin.player(alice.sessionId).open("box");
      await slow.reached;
      return { ...game, store, alice, bob, outcome, proceed: slow.proceed };
    };

    it(`is not taken for a player who has left, with ${rule}`, async () => {
      const { store, alice, outcome, proceed } = await opening("findHold");
      await Promise.all([store.released("player:alice"), alice.connection.leave()]);
      proceed();
      assert.equal((await outcome).code, "disconnected");
      assert.equal((await store.findHold(key)).epoch, 0);
    });

    it(`is released when its player has left, with ${rule}`, async () => {
      const { store, alice, outcome, proceed } = await opening("load");
      await Promise.all([store.released("player:alice"), alice.connection.leave()]);
      await Promise.all([store.released(key), proceed()]);
      assert.equal((await outcome).code, "disconnected");
    });

    it(`is released when the game has removed it, with ${rule}`, async () => {
      const pass = stopClock();
      const { store, world, outcome, proceed } = await opening("load");
      value(world.removeChest("box"));
      const released = store.released(key);
      proceed();
      assert.equal((await outcome).code, "not_found");
      pass(IDLE_MS);
      await released;
    });

    it(`is released, and not filled, when its room closes, with ${rule}`, async () => {
      const { room, store, outcome, proceed } = await opening("load");
      const [left, closing] = [store.released("player:alice"), room.disconnect()];
      await Promise.all([left, store.released(WORLD)]);
      proceed();
      await closing;
      assert.equal((await outcome).ok, false);
      assert.deepEqual([(await store.findHold(key)).holder, (await store.load(key)).items], [null, []]);
    });
  }
});

describe("a world of format 1", () => {
  // Release 0.1.0 saved these rows. Alice has emptied the shrine and left a bag in "box", Bob has only looked, Carol
  // has left a relic in the shrine, and Bob's coins fill a `maxItems` of 8.
  const rows = readFileSync(new URL("fixtures/format-1-world.jsonl", import.meta.url), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const [put, inserted] = [rows.filter(({ data }) => data), rows.filter(({ kind }) => kind)];
  const withRelic = { items: [{ kind: "relic", name: "Relic" }] };

  async function stored(more = { put: [], inserted: [] }) {
    const { store, start } = setUp(withRelic, { maxItems: 8 });
    const room = await store.openRoom();
    await store.take(WORLD, 0, room);
    const holds = [{ key: WORLD, epoch: 1, release: true }];
    const [inventories, items] = [
      { put: [...put, ...more.put], deleted: [] },
      { inserted: [...inserted, ...more.inserted], updated: [], deleted: [] },
    ];
    await store.save({ room, number: 1, at: 0, holds, inventories, items, claims: [], history: [] });
    const copiesInWorld = async () =>
      (await store.load(WORLD)).inventories.filter(({ data }) => data.includes('"copy"')).length;
    const migrated = (...owners) => Promise.all(owners.map((owner) => store.released(`${WORLD}/player:${owner}`)));
    return { store, start, copiesInWorld, migrated };
  }

  async function assertWhole({ enter }) {
    const [alice, bob, carol] = [await enter("alice"), await enter("bob"), await enter("carol")];
    const found = [await alice.look(), await alice.look("box"), await bob.look(), await carol.look()];
    assert.deepEqual(found.map(kinds), [[], ["bag", "coin", "gem", "sword"], ["gem"], ["gem", "relic"]]);
    for (const { id, quantity, place, state } of found.flat()) {
      const row = inserted.find((each) => each.id === id);
      const { x, y, slot } = JSON.parse(row.place);
      assert.deepEqual([quantity, place.x, place.y, place.slot], [row.quantity, x, y, slot]);
      assert.deepEqual(state, JSON.parse(row.state || "{}"));
    }
  }

  it("moves its personal chests out by itself", async () => {
    const { start, copiesInWorld, migrated } = await stored();
    const [{ room }] = await Promise.all([start(), migrated("alice", "bob", "carol")]);
    assert.equal(await copiesInWorld(), 0);
    await room.disconnect();
    await assertWhole(await start());
  });

  it("can be played before they have been moved", async () => {
    const { store, start, copiesInWorld } = await stored();
    const stop = store.intercept("take", (call, key) =>
      key.includes("/") ? Promise.reject(new Error("Down.")) : call(),
    );
    stopClock();
    const game = await start();
    await (await game.enter("dave")).caughtUp();
    assert.match(takeLogs(), /player:alice" could not be loaded/);
    stop();
    assert.equal(await copiesInWorld(), 4);
    await assertWhole(game);
    assert.equal(await copiesInWorld(), 0);
  });

  it("loses nothing when the move is undone, and the next room finishes it", async () => {
    const { store, start, copiesInWorld, migrated } = await stored();
    const stop = store.intercept("save", async (call, save) =>
      save.inventories.deleted.length > 0 ? { status: "rejected", reason: "the test says so" } : call(),
    );
    const [first] = await Promise.all([start(), migrated("alice", "bob", "carol")]);
    assert.equal(await copiesInWorld(), 4);
    await first.room.disconnect();
    stop();
    assert.match(takeLogs(), /the test says so/);
    await assertWhole(await start());
    assert.equal(await copiesInWorld(), 0);
  });

  it("loses nothing when the room closes half way", async () => {
    const { store, start, copiesInWorld, migrated } = await stored();
    const { promise, resolve } = Promise.withResolvers();
    store.intercept("load", async (call, key) => (key === ALICES ? promise.then(call) : call()));
    const [first] = await Promise.all([start(), migrated("bob", "carol")]);
    await Promise.all([first.room.disconnect(), store.released(WORLD).then(resolve)]);
    assert.equal(await copiesInWorld(), 2);
    await assertWhole(await start());
  });

  it("leaves contents where they are while the catalog cannot make one of their items", async () => {
    const { start, copiesInWorld, migrated } = await stored();
    const [first] = await Promise.all([start({}), migrated("alice", "bob", "carol")]);
    assert.deepEqual([kinds(await (await first.enter("carol")).look()), await copiesInWorld()], [["gem"], 1]);
    await first.room.disconnect();
    await assertWhole(await start());
    assert.equal(await copiesInWorld(), 0);
  });

  it("gets one row of today's format before anything moves, which outlasts all that a game can remove", async () => {
    const { store, start, migrated } = await stored();
    const current = async () =>
      (await store.load(WORLD)).inventories.filter(({ data }) => JSON.parse(data).format === STORED_FORMAT);
    const firstSave = new Promise((resolve) => {
      const stop = store.intercept("save", (call, save) => {
        stop();
        resolve(save);
        return call();
      });
    });
    const [first] = await Promise.all([start(), migrated("alice", "bob", "carol")]);
    const stamps = await current();
    assert.deepEqual([stamps.length, (await firstSave).inventories], [1, { put: stamps, deleted: [] }]);
    for (const { id } of first.world.chests()) value(first.world.removeChest(id));
    for (const { id } of first.world.worldItems()) value(first.plugin.remove(id));
    await first.room.disconnect();
    await (await start()).room.disconnect();
    assert.deepEqual(await current(), stamps);
  });

  it("keeps contents that have not moved yet when their chest's spawner is renamed", async () => {
    const { start, migrated } = await stored();
    const spawners = [{ ...shrine, id: "altar" }];
    // Carol's relic keeps her contents under the world's key.
    const renaming = start({ spawners }, { renamedSpawners: { shrine: "altar" } });
    const [first] = await Promise.all([renaming, migrated("alice", "bob", "carol")]);
    await first.room.disconnect();
    const { enter } = await start({ ...withRelic, spawners });
    assert.deepEqual(kinds(await (await enter("carol")).look("altar")), ["gem", "relic"]);
  });

  it("merges an owner's two copies of one chest, and shows what did not fit once there is room", async () => {
    const bobs = put.find(({ data }) => data.includes("player:bob"));
    const gem = inserted.find(({ inventory }) => inventory === bobs.id);
    // They fill a crate.
    const gems = Array.from({ length: 25 }, (_, index) => {
      const place = { ...JSON.parse(gem.place), parent: "twin", x: index % 5, y: Math.floor(index / 5) };
      return { ...gem, id: `twin.${index}`, inventory: "twin", place: JSON.stringify(place) };
    });
    const { store, start } = await stored({ put: [{ ...bobs, id: "twin" }], inserted: gems });
    const { plugin, enter } = await start();
    const bob = await enter("bob");
    const first = await bob.look();
    for (const { id } of first) value(plugin.remove(id));
    const second = await bob.look();
    assert.deepEqual([first.length, second.length], [gems.length, 1]);
    assert.equal((await store.load(`${WORLD}/player:bob`)).inventories.length, 1);
  });

  it("has room for players and the game, though its ground was full", async () => {
    const { plugin, world, enter } = await (await stored()).start();
    const alice = await enter("alice");
    value(await alice.inventory.drop(give(plugin, "gem", alice.own).id));
    value(world.addItem({ kind: "gem", quantity: 4, position: HERE }));
    assert.equal(world.worldItems().length, 13);
  });
});
