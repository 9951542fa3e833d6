import assert from "node:assert/strict";
import { mock } from "node:test";
import { InventoryPlugin, inventoryTotals, memoryStore, REFUSAL_CODES } from "colyseus-inventory";
import { catalog } from "../support/catalog.ts";
import { stopClock } from "../support/clock.ts";
import { give, join, joinPlain, startGame, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";
import { afterTest } from "../support/server.ts";
import { watchedStore } from "../support/watched-store.ts";

const refused = ({ refusals }) => Object.fromEntries(Object.entries(refusals).filter(([, count]) => count > 0));
const sender = (connection) => (message) => connection.request("inventory:request", message);

describe("a room's counters", () => {
  it("count players' requests and refusals, and not the server's own verbs", async () => {
    const { room, plugin } = await startGame();
    const { inventory, own, sessionId, connection } = await join(room);
    const before = plugin.stats();
    const gem = give(plugin, "gem", own);
    assert.equal(plugin.add("anvil", own).code, "too_heavy");
    value(await inventory.sort(own));
    await inventory.discard("nothing");
    await plugin.player(sessionId).discard("nothing");
    await sender(connection)("nonsense");
    value(await inventory.act(gem.id, "discard"));
    assert.deepEqual([plugin.stats().requests, refused(plugin.stats())], [5, { bad_request: 1, not_found: 2 }]);
    assert.deepEqual([before.requests, refused(before)], [0, {}]);
    assert.deepEqual(Object.keys(before.refusals), REFUSAL_CODES);
  });

  it("count a request once however often it is sent, one that came too fast included", async () => {
    const { room, plugin } = await startGame({ limits: { requestsPerSecond: 0.001 } });
    const send = sender((await joinPlain(room)).connection);
    const codes = [];
    for (const seq of [1, 1, 2, 2, 2, 4, 3]) codes.push((await send({ verb: "discard", item: "x", seq, ack: 1 })).code);
    assert.deepEqual(codes, ["not_found", "not_found", ...Array(4).fill("rate_limited"), "bad_request"]);
    assert.deepEqual(
      [plugin.stats().requests, refused(plugin.stats())],
      [4, { not_found: 1, rate_limited: 2, bad_request: 1 }],
    );
  });

  it("time saves, and follow the backlog, retries and failures", async () => {
    let now = Math.ceil(performance.now());
    const stopped = mock.method(performance, "now", () => now);
    afterTest(() => stopped.mock.restore());
    const store = watchedStore();
    const { room, plugin } = await startGame({ store });
    const { own } = await join(room, { user: "alice" });
    const { saves } = plugin.stats();
    for (const ms of [40, 15]) {
      const held = store.hold("save");
      for (let gems = 0; gems < 3; gems++) give(plugin, "gem", own);
      await held.reached;
      assert.equal(plugin.stats().backlog, 3);
      now += ms;
      held.proceed();
      value(await plugin.saved());
    }
    store.intercept("save", async () => {
      store.rejectNextSave();
      throw new Error("No route.");
    });
    give(plugin, "gem", own);
    assert.equal((await plugin.saved()).code, "store_unavailable");
    assert.match(takeLogs(), /colyseus-inventory: A save failed.*colyseus-inventory: The store rejected/s);
    const { requests, refusals, ...rest } = plugin.stats();
    const saving = { saves: saves + 2, failedSaves: 1, saveRetries: 1, saveMs: 55, longestSaveMs: 40, backlog: 0 };
    assert.deepEqual(rest, { ...saving, players: 1, inventories: 2, items: 6 });
  });

  it("add up in totals that do not fall when a room closes", async () => {
    const [totals, store] = [inventoryTotals(), watchedStore()];
    const games = [await startGame({ totals, store }), await startGame({ totals, store })];
    for (const [user, { room, plugin }] of games.entries()) {
      const { inventory, own } = await join(room, { user });
      await inventory.discard(give(plugin, "coin", own).id, { quantity: 2 });
    }
    const both = totals.stats();
    assert.deepEqual([both.rooms, both.players, both.items, both.requests], [2, 2, 2, 2]);
    await games[0].room.disconnect();
    const one = totals.stats();
    assert.deepEqual([one.rooms, one.players, one.items, one.requests, refused(one)], [1, 1, 1, 2, { not_enough: 2 }]);
    assert.equal(one.saves, store.calls("save"));
    assert.ok(one.saves > both.saves, "the room's last save is counted");
    const options = { catalog, store: memoryStore(), template: "player", totals: {} };
    assert.throws(() => new InventoryPlugin(options), /totals must be the result of `inventoryTotals\(\)`/);
  });
});

describe("a room's recent refusals", () => {
  it("are the last hundred, newest first, with a run of equal ones as one", async () => {
    const pass = stopClock(1000);
    const { room, plugin } = await startGame();
    const { inventory, sessionId } = await join(room);
    await Promise.all(Array.from({ length: 130 }, (_, index) => inventory.discard(`n${index}`)));
    pass(5);
    await Promise.all(Array.from({ length: 200 }, () => inventory.discard("n129")));
    const recent = plugin.recentRefusals();
    const message = 'There is nothing with the id "n129".';
    assert.deepEqual(recent[0], { at: 1005, sessionId, verb: "discard", code: "not_found", message, times: 201 });
    assert.deepEqual(
      recent.map((each) => Number(each.message.match(/\d+/))),
      Array.from({ length: 100 }, (_, index) => 129 - index),
    );
  });

  it("keep only so much of what a client or a game wrote", async () => {
    const { room, plugin } = await startGame({ veto: () => "no".repeat(5000) });
    const send = sender((await joinPlain(room)).connection);
    for (const message of [{ verb: "v".repeat(2000) }, { verb: { a: 1 } }, null, { verb: "cancel" }])
      await send(message);
    const recent = plugin.recentRefusals();
    assert.deepEqual(
      recent.map(({ verb }) => verb),
      ["cancel", "", "", "v".repeat(32)],
    );
    assert.equal(recent[0].message, "no".repeat(150));
  });
});

describe("a room's lists", () => {
  it("have its players, connected or not, and its inventories", async () => {
    const { room, plugin } = await startGame({ world: false });
    const players = [await join(room, { user: "alice" }), await join(room)];
    const shop = value(plugin.createInventory("shop", "crate"));
    const expected = players.map(({ sessionId, inventory }, index) => ({
      sessionId,
      owner: ["alice", undefined][index],
      inventory: inventory.id,
      inbox: inventory.inbox().id,
      connected: true,
    }));
    const reconnect = await players[0].drop();
    assert.deepEqual(plugin.players(), [{ ...expected[0], connected: false }, expected[1]]);
    await reconnect();
    assert.deepEqual(plugin.players(), expected);
    assert.deepEqual(
      new Set(plugin.inventories()),
      new Set([shop, ...expected.flatMap(({ inventory, inbox }) => [inventory, inbox].map(plugin.inventoryOf))]),
    );
  });
});
