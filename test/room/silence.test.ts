import assert from "node:assert/strict";
import { mock } from "node:test";
import { memoryStore } from "colyseus-inventory";
import { connectInventory } from "colyseus-inventory/client";
import { assertInSync, give, join, joinPlain, startGame, until, value } from "../support/game.ts";
import { PAUSED } from "../support/paused.ts";

const silenceMs = 90;
const next = (signal) => new Promise((done) => signal.once(done));

/** Resolves when the client has sent some more pings. */
function pings({ connection: { connection } }, count) {
  const send = connection.send.bind(connection);
  return new Promise((done) => {
    connection.send = (bytes) => {
      send(bytes);
      if (bytes.length === 1 && --count === 0) done();
    };
  });
}

describe("a connection that goes silent", () => {
  for (const lost of [["loseUp"], ["loseDown"], ["loseUp", "loseDown"]]) {
    it(`is replaced, and its request applied once, with ${lost.join(" and ")}`, async () => {
      const { room, plugin } = await startGame();
      const alice = await join(room, {}, { silenceMs });
      const coins = give(plugin, "coin", alice.own, { quantity: 10 });
      await alice.caughtUp();
      const statuses = [alice.inventory.status()];
      alice.inventory.subscribe(() => statuses.push(alice.inventory.status()));

      for (const flag of [...lost, "spareNew"]) alice.wire[flag] = true;
      const outcome = alice.inventory.split(coins.id, { quantity: 3 });
      await next(alice.connection.onDrop);
      // As the server's own pings would, after some seconds.
      alice.wire.cut();

      value(await outcome);
      assert.deepEqual(
        plugin.items(alice.own.parent).map(({ quantity }) => quantity),
        [7, 3],
      );
      assert.deepEqual([...new Set(statuses), statuses.at(-1)], ["connected", "silent", "reconnecting", "connected"]);
      await assertInSync(plugin, alice);
    });
  }

  const withoutOnDrop = (Game) => {
    delete Game.prototype.onDrop;
    return Game;
  };
  for (const [why, extend, reconnection] of [
    ["the room has no onDrop", withoutOnDrop, {}],
    ["the SDK's reconnection is off", undefined, { enabled: false }],
    ["the SDK finds it too early to reconnect", undefined, { minUptime: 60_000 }],
  ]) {
    it(`is reported and kept if ${why}`, async () => {
      const { room, plugin } = await startGame({}, extend);
      const { inventory, connection, own, caughtUp } = await join(room, {}, { silenceMs });
      const coins = give(plugin, "coin", own, { quantity: 10 });
      await caughtUp();
      Object.assign(connection.reconnection, reconnection);
      const { ref } = room.clients[0];
      ref.pause();
      room.patchRate = PAUSED;
      const outcome = inventory.split(coins.id, { quantity: 3 });
      await until(inventory, () => inventory.status() !== "connected");
      assert.equal(inventory.status(), "silent");

      ref.resume();
      room.patchRate = 5;
      value(await outcome);
      assert.equal(inventory.status(), "connected");
    });
  }

  it("is kept for as long as no other gets through, so a stall ends no session", async () => {
    const keepsNoSeat = (Game) =>
      class extends Game {
        onDrop() {}
      };
    const { room, plugin } = await startGame({}, keepsNoSeat);
    const { inventory, connection, wire, own, caughtUp } = await join(room, {}, { silenceMs });
    const coins = give(plugin, "coin", own, { quantity: 10 });
    await caughtUp();
    const resume = wire.stall();
    const outcome = inventory.split(coins.id, { quantity: 3 });
    const dropped = next(connection.onDrop);
    for (let probes = 0; probes < 3; probes++) await Promise.race([wire.nextConnection(), dropped]);
    assert.equal(inventory.status(), "silent");

    resume();
    value(await outcome);
    assert.equal(inventory.status(), "connected");
  });

  it("says which requests never left, if the SDK gives up", async () => {
    const { room } = await startGame();
    const alice = await join(room, {}, { silenceMs });
    alice.connection.reconnection.maxRetries = 2;
    alice.connection.onError(() => {});
    Object.assign(alice.wire, { loseUp: true, loseDown: true });
    const sent = alice.inventory.sort(alice.own);
    await until(alice.inventory, () => alice.inventory.status() === "silent");
    alice.wire.close();
    await until(alice.inventory, () => alice.inventory.status() === "reconnecting");
    const unsent = alice.inventory.sort(alice.own);

    const outcomes = await Promise.all([sent, unsent]);
    assert.deepEqual(
      outcomes.map(({ code, details }) => [code, details]),
      [
        ["disconnected", { sent: true }],
        ["disconnected", { sent: false }],
      ],
    );
    assert.equal(alice.inventory.status(), "closed");
  });

  it("is not one whose outcome waits for a slow save", async () => {
    const store = memoryStore();
    let slow: Promise<unknown> | undefined;
    const save = store.save.bind(store);
    store.save = async (...args) => (await slow) ?? save(...args);
    const { room, plugin } = await startGame({ store });
    const alice = await join(room, { user: "alice" }, { silenceMs });
    const coins = give(plugin, "coin", alice.own, { quantity: 10 });
    await alice.caughtUp();
    let drops = 0;
    alice.connection.onDrop(() => drops++);

    slow = pings(alice, 8);
    value(await alice.inventory.split(coins.id, { quantity: 3 }));
    assert.equal(drops, 0);
  });

  it("is not one whose own process was frozen", async () => {
    const alice = await join((await startGame()).room, {}, { silenceMs });
    let drops = 0;
    alice.connection.onDrop(() => drops++);
    await pings(alice, 1);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2 * silenceMs);
    await pings(alice, 1);
    assert.equal(drops, 0);
  });

  it("starts no timer for a room that has been left", async () => {
    const { connection } = await joinPlain((await startGame()).room);
    await connection.leave();
    const started = mock.method(globalThis, "setInterval");
    const connecting = connectInventory(connection);
    started.mock.restore();
    await assert.rejects(connecting, /has been left/);
    assert.equal(started.mock.callCount(), 0);
  });

  it("needs a silenceMs above 0", async () => {
    const { connection } = await joinPlain((await startGame()).room);
    await assert.rejects(connectInventory(connection, { silenceMs: 0 }), /silenceMs must be above 0/);
  });
});
