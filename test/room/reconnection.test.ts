import assert from "node:assert/strict";
import { connectInventory } from "colyseus-inventory/client";
import { assertInSync, give, HERE, join, joinPlain, startGame, value } from "../support/game.ts";

describe("joining late and reconnecting", () => {
  it("leaves both kinds of client equal to the server", async () => {
    const { room, plugin, world } = await startGame();
    const alice = await join(room);
    const chest = value(
      world.addChest({ id: "box", template: "crate", position: HERE, loot: "SECRET-TABLE" }),
    ).inventory;
    const [gone, moved, worn] = ["gem", "sword", "helmet"].map((kind) => give(plugin, kind, alice.own));
    const [lying] = value(world.addItem({ kind: "gem", position: HERE }));
    value(await alice.inventory.open("box"));

    const reconnect = await alice.drop();
    value(plugin.remove(gone.id));
    value(plugin.move(moved.id, { ...alice.own, container: "belt" }));
    value(plugin.move(worn.id, { ...alice.own, slot: "Head" }));
    const bob = await join(room);
    value(await bob.inventory.open("box"));
    value(await bob.inventory.move(plugin.items(chest)[0].id, bob.own));
    value(await bob.inventory.pickUp(lying.id));
    value(await bob.inventory.drop(lying.id));
    value(world.addItem({ kind: "coin", position: HERE }));
    await reconnect();

    for (const player of [alice, bob]) {
      await assertInSync(plugin, player, [chest]);
      assert.deepEqual(
        player.inventory.worldItems(),
        world.worldItems().sort((a, b) => (a.id < b.id ? -1 : 1)),
      );
      assert.deepEqual(player.inventory.equipmentOf(alice.sessionId), [plugin.item(worn.id)]);
    }
  });

  it("keeps a chest that was hidden and shown again while the client was away", async () => {
    const { room, plugin } = await startGame();
    const [alice, bob] = [await join(room), await join(room)];
    value(plugin.createInventory("shop", "starter"));
    for (const { sessionId } of [alice, bob]) value(plugin.show(sessionId, "shop"));
    await alice.caughtUp();
    const reconnect = await alice.drop();
    value(plugin.show(alice.sessionId, bob.inventory.id));
    plugin.hide(alice.sessionId, "shop");
    await bob.caughtUp();
    value(plugin.show(alice.sessionId, "shop"));
    plugin.hide(alice.sessionId, bob.inventory.id);
    await bob.caughtUp();
    await reconnect();
    await assertInSync(plugin, alice, ["shop"]);
  });

  for (const lost of ["loseUp", "loseDown"]) {
    it(`applies a request once, with its true outcome, when the ${lost === "loseUp" ? "request" : "reply"} is lost`, async () => {
      const { room, plugin } = await startGame();
      const alice = await join(room);
      const coins = give(plugin, "coin", alice.own, { quantity: 10 });
      await alice.caughtUp();

      alice.wire[lost] = true;
      const applied = new Promise((done) => plugin.on("added", done));
      const cutOff = alice.inventory.split(coins.id, { quantity: 6 });
      if (lost === "loseDown") await applied;
      const reconnect = await alice.drop();
      const whileAway = alice.inventory.split(coins.id, { quantity: 6 });
      assert.equal(alice.inventory.pending().length, 2);
      await reconnect();

      const half = value(await cutOff);
      assert.deepEqual(alice.inventory.item(half.id), half);
      assert.equal((await whileAway).code, "not_enough");
      assert.deepEqual(
        plugin.items(alice.inventory.id).map(({ quantity }) => quantity),
        [4, 6],
      );
      assert.deepEqual(alice.inventory.pending(), []);
    });
  }

  it("carries on in a new room object from client.reconnect()", async () => {
    const { room, plugin } = await startGame();
    const alice = await join(room);
    const coins = give(plugin, "coin", alice.own, { quantity: 10 });
    value(await alice.inventory.split(coins.id, { quantity: 1 }));
    alice.connection.reconnection.enabled = false;
    alice.wire.loseUp = true;
    const unanswered = alice.inventory.split(coins.id, { quantity: 2 });
    await alice.drop();
    alice.wire.barrier = undefined;
    assert.equal((await unanswered).code, "disconnected");
    assert.equal((await alice.inventory.sort(alice.own)).code, "disconnected");

    const connection = await alice.sdk.reconnect(alice.connection.reconnectionToken);
    const inventory = await connectInventory(connection);
    assert.equal(value(await inventory.split(coins.id, { quantity: 3 })).quantity, 3);
    assert.deepEqual(
      inventory.items(inventory.id).map(({ quantity }) => quantity),
      [6, 1, 3],
    );
    await connection.leave();
  });

  it("keeps its order and resumes, though the game listens with `once` and acts while the new socket opens", async () => {
    const { room, plugin } = await startGame();
    const { connection, wire } = await joinPlain(room);
    for (const signal of [connection.onReconnect, connection.onLeave]) signal.once(() => {});
    const inventory = await connectInventory(connection);
    const coins = give(plugin, "coin", { parent: inventory.id }, { quantity: 10 });
    wire.loseUp = true;
    const first = inventory.split(coins.id, { quantity: 1 });
    const second = new Promise((resolve) => {
      connection.connection.events.onopen = () => resolve(inventory.split(coins.id, { quantity: 2 }));
    });
    wire.cut();
    assert.deepEqual([value(await first).place.x, value(await second).place.x], [1, 2]);
    await connection.leave();
    assert.equal((await inventory.sort({ parent: inventory.id })).code, "disconnected");
  });
});
