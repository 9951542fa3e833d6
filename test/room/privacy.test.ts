import assert from "node:assert/strict";
import { assertInSync, give, HERE, join, startGame, value } from "../support/game.ts";

function assertNeverSent({ wire }, secrets) {
  for (const secret of secrets) assert.ok(!wire.received().includes(secret), `"${secret}" was sent`);
}

describe("what a client receives", () => {
  it("has no byte of another player's private items, owner id or bag contents", async () => {
    const { room, plugin, world } = await startGame();
    // Ids this long cannot turn up in other bytes by chance.
    for (let count = 0; count < 13; count++)
      value(world.addItem({ kind: "gem", quantity: 100, position: { x: 99, y: 99 } }));
    const early = await join(room);
    const alice = await join(room, { user: "ALICE-OWNER" });
    const bag = give(plugin, "bag", { ...alice.own, slot: "Backpack" });
    const secret = (mark, to) => give(plugin, "coin", to, { quantity: 9, state: { mark } });
    const [inPocket, inBag] = [secret("IN-POCKET", alice.own), secret("IN-BAG", { parent: bag.id })];
    const half = value(await alice.inventory.split(inPocket.id, { quantity: 4 }));
    value(await alice.inventory.move(half.id, { parent: bag.id }));
    value(await alice.inventory.drop(bag.id));
    value(await alice.inventory.pickUp(bag.id, { to: { ...alice.own, slot: "Backpack" } }));
    const late = await join(room);
    await (await early.drop())();

    const secrets = ["IN-POCKET", "IN-BAG", inPocket.id, inBag.id, half.id];
    for (const other of [early, late]) {
      await assertInSync(plugin, other);
      assert.deepEqual(other.inventory.equipmentOf(alice.sessionId), [plugin.item(bag.id)]);
      assertNeverSent(other, [...secrets, "ALICE-OWNER"]);
    }
    for (const mark of secrets) assert.ok(alice.wire.received().includes(mark), "the search can find such bytes");
  });

  it("has nothing of a chest before it is opened or after it is closed, nor of an item that was taken", async () => {
    const { room, plugin, world } = await startGame();
    const [alice, bob] = [await join(room), await join(room)];
    const chest = { parent: value(world.addChest({ id: "box", template: "crate", position: HERE })).inventory };
    const taken = give(plugin, "bag", chest, { state: { mark: "TAKEN-EARLY" } });
    value(await alice.inventory.open("box"));
    value(await alice.inventory.move(taken.id, alice.own));
    const shared = give(plugin, "bag", chest);
    value(await bob.inventory.open("box"));
    value(await alice.inventory.move(shared.id, alice.own));
    give(plugin, "gem", { parent: shared.id }, { state: { mark: "PUT-IN-TAKEN-BAG" } });
    value(await bob.inventory.close("box"));
    give(plugin, "gem", chest, { state: { mark: "AFTER-CLOSING" } });
    await assertInSync(plugin, alice, [chest.parent]);
    await assertInSync(plugin, bob);
    assertNeverSent(bob, ["TAKEN-EARLY", "PUT-IN-TAKEN-BAG", "AFTER-CLOSING"]);
  });

  it("has nothing of gear, world items or chests out of sight", async () => {
    const { room, plugin, world } = await startGame();
    const [alice, bob] = [await join(room), await join(room)];
    const far = { x: 30, y: 0 };
    room.positions.set(bob.sessionId, far);
    give(plugin, "helmet", { ...bob.own, slot: "Head" }, { state: { mark: "FAR-GEAR" } });
    value(world.addItem({ kind: "gem", position: far, state: { mark: "FAR-ITEM" } }));
    value(world.addChest({ id: "FAR-CHEST", template: "crate", position: far }));
    await alice.caughtUp();
    assertNeverSent(alice, ["FAR-GEAR", "FAR-ITEM", "FAR-CHEST"]);

    room.positions.set(alice.sessionId, { x: 25, y: 0 });
    await alice.caughtUp();
    const { inventory } = alice;
    assert.deepEqual(inventory.chests(), [{ id: "FAR-CHEST", template: "crate", position: far }]);
    assert.deepEqual(
      [...inventory.equipmentOf(bob.sessionId), ...inventory.worldItems()].map(({ state }) => state.mark),
      ["FAR-GEAR", "FAR-ITEM"],
    );
  });

  it("has everyone's public gear in a room with no world, until they take it off or leave", async () => {
    const { room, plugin } = await startGame({ world: false });
    const [alice, bob] = [await join(room), await join(room)];
    const [helmet, bag] = [
      give(plugin, "helmet", { ...bob.own, slot: "Head" }),
      give(plugin, "bag", { ...bob.own, slot: "Backpack" }),
    ];
    const seen = async () => (await alice.caughtUp()) ?? alice.inventory.equipmentOf(bob.sessionId);
    assert.deepEqual(await seen(), [helmet, bag]);
    value(await bob.inventory.move(helmet.id, bob.own));
    assert.deepEqual(await seen(), [bag]);
    await bob.connection.leave();
    assert.deepEqual(await seen(), []);
  });

  it("has no loot table, spawner, seed or private tag", async () => {
    const { room } = await startGame({ world: { map: "field", seed: "SECRET-SEED" } });
    const alice = await join(room, {}, { catalogCache: new Map() });
    assert.deepEqual(alice.inventory.catalog.definition("gem").tags, { "game/shown": "blue" });
    assert.ok(alice.wire.received().includes("Anvil"), "the catalog was sent");
    assertNeverSent(alice, ["SECRET-TABLE", "SECRET-SEED", "PRIVATE-TAG", "listed", "definitions[0]"]);
  });

  it("is nothing at all while the room is idle", async () => {
    const { room } = await startGame({ world: { map: "field" } });
    const alice = await join(room);
    alice.wire.forget();
    for (let patch = 0; patch < 5; patch++) room.broadcastPatch();
    await new Promise((done) => alice.connection.ping(done));
    assert.equal(alice.wire.received().length, 3, "only the answer to the ping");
  });
});
