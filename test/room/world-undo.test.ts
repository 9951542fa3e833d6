import assert from "node:assert/strict";
import { catalogWith } from "../support/catalog.ts";
import { stopClock } from "../support/clock.ts";
import { give, HERE, join, startGame, until, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";
import { watchedStore } from "../support/watched-store.ts";

const catalog = catalogWith({
  spawners: [
    { id: "herb", position: HERE, kind: "gem", respawnMs: 1000 },
    { id: "box", position: HERE, chest: "crate", kind: "gem", restockMs: 1000 },
  ],
});

async function setUp() {
  const store = watchedStore();
  const start = () => startGame({ catalog, store, world: { save: "island" } });
  const game = await start();
  const alice = await join(game.room, { user: "alice" });
  /** Has the store reject the next save that holds some text, and resolves when the room has undone it. */
  const reject = (text, when?) =>
    new Promise((resolve) => {
      game.plugin.on("undone", () => resolve(takeLogs()));
      const stop = store.intercept("save", async (call, save) => {
        if (!JSON.stringify(save).includes(text)) return call();
        stop();
        await when;
        return { status: "rejected", reason: "the test says so" };
      });
    });
  return { ...game, start, alice, inventory: alice.inventory, reject };
}

describe("a saved world after an undone save", () => {
  it("still respawns and restocks", async () => {
    const pass = stopClock();
    const { plugin, world, alice, inventory, reject } = await setUp();
    // Or a take would share the save of the deadline that the next patch sets.
    plugin.on("moved", () => void plugin.saved());
    const parent = value(await inventory.open("box"));
    for (const take of [
      () => inventory.pickUp(world.worldItems()[0].id),
      () => inventory.moveAll({ parent }, alice.own),
    ]) {
      const undone = reject("refillAt");
      value(await take());
      await undone;
      // The room's first pause after a rejection.
      pass(2000);
      await alice.caughtUp();
      pass(1000);
      await alice.caughtUp();
      assert.deepEqual([inventory.worldItems().length, inventory.items(parent).length], [1, 1]);
      value(await inventory.sort(alice.own));
    }
  });

  it("does not restock for a take that was undone", async () => {
    const pass = stopClock();
    const { alice, inventory, reject } = await setUp();
    const parent = value(await inventory.open("box"));
    await Promise.all([reject("gem"), inventory.moveAll({ parent }, alice.own)]);
    await alice.caughtUp();
    pass(1000);
    await alice.caughtUp();
    assert.equal(inventory.items(parent).length, 1);
  });

  it("still saves where the game moved an item", async () => {
    const { room, world, start, reject } = await setUp();
    const [{ id }] = world.worldItems();
    await Promise.all([reject("777.5"), world.moveItem(id, { x: 777.5, y: 0 })]);
    await room.disconnect();
    assert.deepEqual((await start()).world.worldItem(id).position, { x: 777.5, y: 0 });
  });

  it("shows nobody into a bag that has gone back onto the pile of one that they opened", async () => {
    const { room, plugin, world, alice, reject } = await setUp();
    const bob = await join(room, { user: "bob" });
    const [first, second] = value(world.addItem({ kind: "bag", quantity: 2, position: HERE }));
    const gem = give(plugin, "gem", { parent: first.id }, { state: { mark: "HIDDEN-MARK" } });
    value(await plugin.saved());
    const bothOpen = Promise.all(
      [alice, bob].map(({ inventory }) => until(inventory, () => inventory.opened().length)),
    );
    const undone = reject(first.id, bothOpen);
    const opening = alice.inventory.open(first.id);
    await alice.caughtUp();
    await Promise.all([undone, opening, bob.inventory.open(second.id)]);
    assert.equal((await bob.inventory.move(gem.id, bob.own)).code, "not_found");
    assert.deepEqual([bob.wire.received().includes("HIDDEN-MARK"), bob.inventory.opened()], [false, []]);
  });
});
