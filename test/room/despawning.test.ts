import assert from "node:assert/strict";
import { catalogWith } from "../support/catalog.ts";
import { stopClock } from "../support/clock.ts";
import { beforeNextPatch, give, HERE, join, startGame, until, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";
import { PAUSED } from "../support/paused.ts";
import { watchedStore } from "../support/watched-store.ts";

const [LIFE, OVERTIME, GRACE] = [1000, 300_000, 60_000];
const catalog = catalogWith({ lootTables: [{ id: "one-gem", guaranteed: [{ kind: "gem" }] }] });

async function setUp(options = {}) {
  const pass = stopClock();
  const start = () => startGame({ catalog, store, world: { save: "island", despawnMs: LIFE }, ...options });
  const store = watchedStore();
  const game = await start();
  const alice = await join(game.room, { user: "alice" });
  /** How many things are left in the world some time later. */
  const leftAfter = async (ms) => {
    pass(ms);
    await alice.caughtUp();
    return game.world.chests().length + game.world.worldItems().length;
  };
  const put = (parent) => alice.inventory.move(give(game.plugin, "coin", alice.own).id, { parent });
  return { ...game, ...alice, pass, start, store, leftAfter, put };
}

const chest =
  (rules) =>
  ({ world }) =>
    value(world.addChest({ id: "box", template: "crate", position: HERE, despawnMs: LIFE, ...rules })).id;
const bag = async ({ plugin, inventory, own }) => value(await inventory.drop(give(plugin, "bag", own).id)).id;

describe("despawning", () => {
  for (const [what, make] of Object.entries({
    "a dropped bag": bag,
    "a chest": chest({}),
    "a personal chest": chest({ personal: true }),
    "a saved chest": chest({ save: true }),
  })) {
    it(`spares ${what} while it is open, and gives what is put in the whole time`, async () => {
      const game = await setUp();
      const { inventory, leftAfter, put } = game;
      const id = await make(game);
      const parent = value(await inventory.open(id));
      assert.equal(await leftAfter(5 * LIFE), 1);
      value(await put(parent));
      value(await inventory.close(id));
      assert.deepEqual([await leftAfter(LIFE - 1), await leftAfter(1)], [1, 0]);
    });
  }

  it("spares a corpse until it is closed", async () => {
    const { plugin, world, inventory, own, sessionId, leftAfter } = await setUp();
    give(plugin, "gem", own, { quantity: 2 });
    const { id } = value(world.spill(sessionId, { despawnMs: LIFE }));
    const [gem] = inventory.items(value(await inventory.open(id)));
    assert.equal(await leftAfter(5 * LIFE), 1);
    value(await inventory.move(gem.id, own));
    value(await inventory.close(id));
    assert.equal(await leftAfter(0), 0);
  });

  it("lets a timed action on something inside finish", async () => {
    const [begun, waited] = [Promise.withResolvers(), Promise.withResolvers()];
    const wait = () => begun.resolve() ?? waited.promise;
    const game = await setUp({ actions: [{ id: "appraise", label: "Appraise", wait, handler: () => "priceless" }] });
    const parent = value(await game.inventory.open(await bag(game)));
    const acting = game.plugin.player(game.sessionId).act(give(game.plugin, "gem", { parent }).id, "appraise");
    await begun.promise;
    await game.leftAfter(5 * LIFE);
    waited.resolve();
    assert.equal(value(await acting), "priceless");
  });

  it("cannot be put off for ever, and takes nothing in that it would cut short", async () => {
    const game = await setUp();
    const { inventory, own, leftAfter, put } = game;
    const id = await bag(game);
    value(await inventory.open(id));
    await leftAfter(LIFE + OVERTIME - 1);
    value(await put(id));
    await leftAfter(1);
    assert.equal((await put(id)).code, "read_only");
    const coin = give(game.plugin, "coin", own);
    const [, reopened] = await beforeNextPatch(game.room, game, () => [
      inventory.open(id),
      inventory.move(coin.id, { parent: id }),
    ]);
    assert.equal(reopened.code, "read_only");
    value(await inventory.move(inventory.items(id)[0].id, own));
    assert.deepEqual([await leftAfter(LIFE + GRACE - 2), await leftAfter(1)], [1, 0]);
  });

  it("is not put off by a roll, a restock or tidying", async () => {
    const game = await setUp();
    const { inventory, own, leftAfter } = game;
    const id = chest({ loot: "one-gem", rollOnOpen: true, restockMs: 100 })(game);
    await leftAfter(100);
    const parent = value(await inventory.open(id));
    value(await inventory.moveAll({ parent }, own));
    await leftAfter(100);
    value(await inventory.move(inventory.items(parent)[0].id, { parent, x: 2, y: 2 }));
    value(await inventory.close(id));
    assert.equal(await leftAfter(LIFE - 200), 0);
  });

  it("keeps the new time when the room closes before its next patch", async () => {
    const game = await setUp();
    const { room, plugin, inventory, own, sessionId, pass, start } = game;
    const id = await bag(game);
    value(await inventory.open(id));
    room.patchRate = PAUSED;
    pass(LIFE - 1);
    value(await plugin.player(sessionId).move(give(plugin, "gem", own).id, { parent: id }));
    await room.disconnect();
    pass(LIFE - 1);
    assert.equal((await join((await start()).room)).inventory.worldItems().length, 1);
  });

  it("keeps the new time when its save is undone", async () => {
    const game = await setUp();
    const { plugin, inventory, store, pass, leftAfter, put } = game;
    const id = await bag(game);
    value(await inventory.open(id));
    const stop = store.intercept("save", async (call, save) => {
      if (!JSON.stringify(save).includes("overtimeEndsAt")) return call();
      stop();
      return { status: "rejected", reason: "the test says so" };
    });
    const undone = new Promise((resolve) => plugin.on("undone", resolve));
    pass(LIFE - 1);
    await Promise.all([put(id), undone]);
    assert.match(takeLogs(), /the test says so/);
    value(await inventory.close(id));
    assert.equal(await leftAfter(LIFE - 1), 1);
    // With the room's first pause after a rejection.
    pass(2000);
    await until(inventory, () => inventory.worldItems().length === 0);
  });
});
