import assert from "node:assert/strict";
import { LocalPresence } from "@colyseus/core";
import { InventoryPlugin, SavedInventories } from "colyseus-inventory";
import { catalog } from "../support/catalog.ts";
import { give, join, startGame, until, value } from "../support/game.ts";
import { PAUSED } from "../support/paused.ts";
import { watchedStore } from "../support/watched-store.ts";
import { savedItems } from "./support.ts";

const nextTurn = () => new Promise((resolve) => setImmediate(resolve));

/** A room that sends no patch by itself, and the number of saves since its player had 100 coins. */
async function setUp(saving = {}) {
  const store = watchedStore();
  const { room, plugin } = await startGame({ store, saving });
  const { own } = await join(room, { user: "alice" });
  room.patchRate = PAUSED;
  give(plugin, "coin", own, { quantity: 100 });
  value(await plugin.saved());
  const counted = { saves: 0 };
  store.intercept("save", (call) => {
    counted.saves++;
    return call();
  });
  return { store, room, plugin, counted, spend: () => value(plugin.spend("coin", own)) };
}

describe("when a room saves", () => {
  it("saves what nobody waits for with the next patch", async () => {
    const { store, room, counted, spend } = await setUp();
    for (let round = 0; round < 10; round++, await nextTurn()) spend();
    assert.equal(counted.saves, 0);
    room.broadcastPatch();
    await nextTurn();
    assert.equal(counted.saves, 1);
    assert.deepEqual(await savedItems(store, { owner: "alice" }), [["coin", 90]]);
  });

  it("saves at once for somebody who waits, and after the save in flight for a patch during it", async () => {
    const { store, room, plugin, counted, spend } = await setUp();
    const first = store.hold("save");
    spend();
    const saved = plugin.saved();
    await first.reached;
    spend();
    room.broadcastPatch();
    first.proceed();
    value(await saved);
    await nextTurn();
    assert.equal(counted.saves, 2);
    assert.deepEqual(await savedItems(store, { owner: "alice" }), [["coin", 98]]);
  });

  it("saves in a room that sends no patches", async () => {
    const { store, spend } = await setUp();
    const save = store.hold("save");
    spend();
    await save.reached;
    save.proceed();
    await nextTurn();
    assert.deepEqual(await savedItems(store, { owner: "alice" }), [["coin", 99]]);
  });

  it("does not run into maxBacklog by waiting for a patch", async () => {
    const { counted, spend } = await setUp({ maxBacklog: 4 });
    for (let round = 0; round < 20; round++, await nextTurn()) spend();
    assert.equal(counted.saves, 10);
  });
});

describe("the poll for grants", () => {
  it("is one query for all rooms, and each room claims its own", async () => {
    const store = watchedStore();
    const players = [];
    for (const user of ["alice", "bob", "carol"]) {
      players.push(await join((await startGame({ store, saving: { grantPollMs: 5 } })).room, { user }));
    }
    const { promise, resolve } = Promise.withResolvers();
    store.intercept("waitingGrants", (call, keys) => {
      if (keys.length === 3) resolve(keys);
      return call();
    });
    assert.deepEqual(await promise, ["player:alice", "player:bob", "player:carol"]);

    const unheard = new SavedInventories({ catalog, store, presence: new LocalPresence() });
    for (const owner of ["alice", "carol"]) value(await unheard.grant(owner, [{ kind: "gem" }], { key: "one" }));
    const gems = ({ inventory }) => inventory.count(inventory.id, "gem");
    await Promise.all([players[0], players[2]].map((player) => until(player.inventory, () => gems(player) > 0)));
    assert.deepEqual(players.map(gems), [1, 0, 1]);
  });
});

describe("historyExcludes", () => {
  it("leaves kinds out of history, and saves them all the same", async () => {
    const { store, plugin, spend } = await setUp({ historyExcludes: ["coin"] });
    spend();
    give(plugin, "gem", { parent: plugin.players()[0].inventory });
    value(await plugin.saved());
    const rows = await new SavedInventories({ catalog, store }).history({ owner: "alice" });
    assert.deepEqual(
      rows.map(({ kind }) => kind),
      ["gem"],
    );
    assert.deepEqual(await savedItems(store, { owner: "alice" }), [
      ["coin", 99],
      ["gem", 1],
    ]);
  });

  it("refuses a filter that matches no kind", () => {
    const options = { catalog, store: watchedStore(), template: "player", saving: { historyExcludes: ["coins"] } };
    assert.throws(() => new InventoryPlugin(options), /historyExcludes has "coins", which matches no kind/);
  });
});
