import assert from "node:assert/strict";
import { memoryStore } from "colyseus-inventory";
import { controlledStore } from "colyseus-inventory/testing";
import { catalogWith } from "../support/catalog.ts";
import { assertInSync, HERE, join, joinPlain, startGame, value } from "../support/game.ts";
import { passed, patchesUntil, stopMonotonicClock, watch } from "./rates.ts";

const ALICE = { user: "alice" };
/** A burst is 50 requests, or 1,000 items. */
const SLOW = { template: "warehouse", limits: { requestsPerSecond: 10 } };

const spend = ({ inventory }) => passed(60, () => inventory.close("nothing"));

/** Has Alice come and go as often as she may at once, and checks that her next join waits for this long. */
async function assertSeventhJoinWaits(room, pass, ms) {
  for (let joins = 0; joins < 6; joins++) {
    const alice = await join(room, ALICE);
    value(await alice.inventory.close("nothing"));
    await alice.connection.leave();
  }
  const joining = watch(join(room, ALICE));
  await patchesUntil(room, () => room.clients.length > 0);
  pass(ms - 100);
  assert.equal(await joining.settlesSoon(room), false);
  pass(200);
  value(await (await joining.promise).inventory.close("nothing"));
}

describe("an owner's rate", () => {
  it("lasts over joins and across rooms, and is nobody else's", async () => {
    const pass = stopMonotonicClock();
    const options = { ...SLOW, store: memoryStore() };
    const { room } = await startGame(options);
    const bob = await join(room, { user: "bob" });
    const first = await join(room, ALICE);
    assert.equal(await spend(first), 50);
    await first.connection.leave();
    pass(1000);
    const second = await join(room, ALICE);
    assert.equal(await spend(second), 10);
    await second.connection.leave();
    pass(500);
    assert.equal(await spend(await join((await startGame(options)).room, ALICE)), 5);
    assert.equal(await spend(bob), 50);
  });

  it("is not forgotten while they are in a room or in debt, however many others come", async () => {
    const pass = stopMonotonicClock();
    const { room } = await startGame(SLOW);
    const othersCome = async () => {
      for (const user of ["a", "b", "c"]) await (await join(room, { user })).connection.leave();
    };
    const alice = await join(room, ALICE);
    pass(60_000);
    await othersCome();
    assert.equal(await spend(alice), 50);
    await alice.connection.leave();
    await othersCome();
    assert.equal(await spend(await join(room, ALICE)), 0);
  });

  it("starts afresh in each of a game's tests, which share a store and an owner", async () => {
    stopMonotonicClock();
    const store = memoryStore();
    for (let test = 0; test < 12; test++) {
      const { room } = await startGame({ ...SLOW, store });
      assert.equal(await spend(await join(room, ALICE)), 50);
      await room.disconnect();
    }
  });

  it("lets six joins of a large inventory through at once, able to act, and has the next wait before it loads", async () => {
    const pass = stopMonotonicClock();
    const store = controlledStore();
    const { room, plugin } = await startGame({ ...SLOW, store });
    const alice = await join(room, ALICE);
    value(plugin.add("gem", alice.own, { quantity: 1100 }));
    await alice.connection.leave();
    pass(60_000);
    const loads = store.calls("load");
    await assertSeventhJoinWaits(room, (ms) => assert.equal(store.calls("load"), loads + 6) ?? pass(ms), 6000);
  });

  it("counts a stash that onJoin loads, and the ground in sight", async () => {
    const pass = stopMonotonicClock();
    const withStash = (Game) =>
      class extends Game {
        async onJoin(client) {
          const { inventory } = this.plugins;
          const { id } = value(await inventory.loadInventory(client, { name: "stash", template: "warehouse" }));
          if (inventory.count(id, "gem") === 0) value(inventory.add("gem", { parent: id }, { quantity: 200 }));
        }
      };
    const { room, world } = await startGame(SLOW, withStash);
    value(world.addItem({ kind: "gem", quantity: 100, position: HERE }));
    await assertSeventhJoinWaits(room, pass, 2000);
  });

  it("lets 16 joins wait and refuses the next, and neither they nor their leaving disturb the player", async () => {
    stopMonotonicClock();
    const { room, plugin } = await startGame(SLOW);
    for (let joins = 0; joins < 9; joins++) await (await join(room, ALICE)).connection.leave();
    const alice = await join(room, ALICE);
    const waiting = Array.from({ length: 16 }, () => joinPlain(room, ALICE).catch(() => "left"));
    await patchesUntil(room, () => room.clients.length === 17);
    await assert.rejects(joinPlain(room, ALICE), /joining too often/);
    for (const client of room.clients.slice(1)) client.ref.terminate();
    assert.deepEqual(new Set(await Promise.all(waiting)), new Set(["left"]));
    await patchesUntil(room, () => room.clients.length === 1);
    await assertInSync(plugin, alice);
  });

  it("counts each reconnection by its full state, and has the one too many wait", async () => {
    const pass = stopMonotonicClock();
    const { room, plugin } = await startGame(SLOW);
    const alice = await join(room, ALICE);
    value(plugin.add("gem", alice.own, { quantity: 300 }));
    pass(60_000);
    const reconnect = async () => (await alice.drop())();
    for (let times = 0; times < 6; times++) await reconnect().then(alice.caughtUp);
    const reconnecting = watch((await alice.drop())());
    await patchesUntil(room, () => room.clients.length > 0);
    assert.equal(await reconnecting.settlesSoon(room), false);
    pass(2001);
    await reconnecting.promise;
    await assertInSync(plugin, alice);
  });

  it("counts the catalog on each connection, and leaves the player able to act", async () => {
    const pass = stopMonotonicClock();
    const items = Array.from({ length: 600 }, (_, index) => ({ kind: `junk/${index}`, name: "Junk" }));
    const { room } = await startGame({ ...SLOW, catalog: catalogWith({ items }) });
    for (let joins = 0; joins < 6; joins++) {
      const alice = await joinPlain(room, ALICE);
      value(await alice.connection.request("inventory:catalog"));
      value(await alice.connection.request("inventory:request", { verb: "close", id: "nothing" }));
      await alice.connection.leave();
    }
    const { connection } = await joinPlain(room, ALICE);
    const fetching = watch(connection.request("inventory:catalog"));
    value(await connection.request("inventory:hello"));
    assert.equal(await fetching.settlesSoon(room), false);
    pass(60_000);
    assert.match(value(await fetching.promise), /junk\/599/);
  });

  it("counts hellos after a connection's third, and malformed requests", async () => {
    stopMonotonicClock();
    const { room } = await startGame(SLOW);
    const { connection } = await joinPlain(room, ALICE);
    for (let sent = 0; sent < 20; sent++) connection.send("inventory:request", "nonsense");
    assert.equal(await passed(100, () => connection.request("inventory:hello")), 3 + 30);
  });
});
