import assert from "node:assert/strict";
import { defineModule, LIMITS, memoryStore, SavedInventories } from "colyseus-inventory";
import { controlledStore } from "colyseus-inventory/testing";
import { catalog } from "../support/catalog.ts";
import { give, HERE, join, openTrade, startGame, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";

const FULL = { pad: "x".repeat(LIMITS.inventoryStateBytes - '{"pad":""}'.length) };

function ownFields({ state }) {
  return Object.fromEntries(Object.entries(state).filter(([field]) => !field.startsWith("$")));
}

function ping({ connection }) {
  return new Promise((done) => connection.ping(done));
}

describe("an inventory's state in a room", () => {
  it("is saved, read from outside, and loaded by another room", async () => {
    const store = memoryStore();
    const first = await startGame({ store });
    const { own } = await join(first.room, { user: "alice" });
    const state = { xp: 10, quests: { rats: "done\u0000é" } };
    value(first.plugin.setInventoryState(own.parent, state));
    value(await first.plugin.saved());
    const copy = await new SavedInventories({ catalog, store }).read({ owner: "alice" });
    assert.deepEqual(ownFields(copy.inventoryOf(own.parent)), state);

    const second = await startGame({ store });
    const { inventory } = await join(second.room, { user: "alice" });
    assert.deepEqual(ownFields(second.plugin.inventoryOf(own.parent)), state);
    assert.deepEqual(inventory.inventoryOf(own.parent).state, {});
    assert.equal(second.plugin.setInventoryState(own.parent, FULL).code, "bad_request");
    value(second.plugin.setInventoryState(own.parent, { ...FULL, xp: undefined, quests: undefined }));
  });

  it("is told to the game from join to leave, an undo included, without the plugin's fields", async () => {
    const store = controlledStore();
    await new SavedInventories({ catalog, store }).import("alice", { template: "player", state: { xp: 10 } });
    const module = defineModule({
      name: "game/marks",
      setup: (host) => ({ mark: (id) => host.transact((tx) => host.setState(tx, id, { marked: true })) }),
    });
    const { room, plugin } = await startGame({ store, modules: [module] });
    const told = [];
    plugin.on("inventoryState", ({ client, before, after }) => told.push([client.sessionId, before, after]));
    const { own, sessionId } = await join(room, { user: "alice" });
    assert.equal(plugin.player(sessionId).owner, "alice");

    value(plugin.module(module).mark(own.parent));
    value(plugin.setMaxWeight(own.parent, 5000));
    value(await plugin.saved());
    store.rejectNextSave();
    value(plugin.setInventoryState(own.parent, { xp: 20 }));
    assert.equal((await plugin.saved()).code, "store_unavailable");
    takeLogs();
    await room.disconnect();
    const [ten, twenty] = [{ xp: 10 }, { xp: 20 }];
    assert.deepEqual(told, [
      [sessionId, {}, ten],
      [sessionId, ten, twenty],
      [sessionId, twenty, ten],
      [sessionId, ten, {}],
    ]);
  });

  it("can fill its limit on a chest, beside the world's own fields", async () => {
    const options = { store: memoryStore(), world: { save: "island" } };
    const first = await startGame(options);
    const { inventory } = value(first.world.addChest({ id: "box", template: "crate", position: HERE }));
    value(first.plugin.setInventoryState(inventory, FULL));
    await first.room.disconnect();
    const { plugin, world } = await startGame(options);
    assert.equal(world.chests()[0].inventory, inventory);
    assert.deepEqual(ownFields(plugin.inventoryOf(inventory)), FULL);
  });

  it("keeps a stored field of the game's that starts with $", async () => {
    const store = memoryStore();
    const holder = await store.openRoom();
    await store.take("player:alice", 0, holder);
    const data = JSON.stringify({ format: 1, template: "player", state: { $gold: 3 } });
    await store.save({
      room: holder,
      number: 1,
      at: 0,
      holds: [{ key: "player:alice", epoch: 1, release: true }],
      inventories: { put: [{ id: "old.0", key: "player:alice", data }], deleted: [] },
      items: { inserted: [], updated: [], deleted: [] },
      claims: [],
      history: [],
    });
    const { room, plugin } = await startGame({ store });
    await join(room, { user: "alice" });
    value(plugin.setInventoryState("old.0", { xp: 1 }));
    value(await plugin.saved());
    const { state } = (await new SavedInventories({ catalog, store }).read({ owner: "alice" })).inventoryOf("old.0");
    assert.deepEqual([state.$gold, state.xp], [3, 1]);
  });

  it("sends clients nothing, and voids no acceptance of a trade", async () => {
    const { room, plugin } = await startGame({ trade: {} });
    const players = [await join(room, { user: "alice" }), await join(room, { user: "bob" })];
    const [alice, bob] = players;
    await openTrade(alice, bob, [give(plugin, "sword", alice.own)]);
    value(await bob.inventory.trade.accept());
    await Promise.all(players.map(({ caughtUp }) => caughtUp()));
    const received = async (change) => {
      for (const { wire } of players) wire.forget();
      change();
      value(await plugin.saved());
      room.broadcastPatch();
      await Promise.all(players.map(ping));
      return players.map(({ wire }) => wire.received().length);
    };
    const quiet = await received(() => {});
    const write = () => players.map(({ own }) => value(plugin.setInventoryState(own.parent, { xp: 7 })));
    assert.deepEqual(await received(write), quiet);
    value(await alice.inventory.trade.accept());
    assert.equal(plugin.count(bob.own.parent, "sword"), 1);
  });
});
