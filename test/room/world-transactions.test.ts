import assert from "node:assert/strict";
import { defineVerb } from "colyseus-inventory";
import { force } from "../saving/support.ts";
import { catalogWith } from "../support/catalog.ts";
import { give, HERE, join, startGame, until, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";
import { watchedStore } from "../support/watched-store.ts";

const catalog = catalogWith({ lootTables: [{ id: "two-swords", guaranteed: [{ kind: "sword", quantity: 2 }] }] });
const crate = { template: "crate", position: HERE };
const gem = { kind: "gem", position: HERE };

/** A game whose one verb runs whichever steps a test gives it. */
async function setUp({ world = {}, ...options } = {}) {
  let steps = (_within, _tx) => {};
  const build = defineVerb({ name: "game/build", run: ({ tx, use }) => steps(use("world").within(tx), tx) });
  const store = watchedStore();
  const start = () => startGame({ catalog, store, verbs: [build], world: { save: "island", ...world }, ...options });
  const game = await start();
  const alice = await join(game.room, { user: "alice" });
  const perform = (next, player = alice) => {
    steps = next;
    return player.inventory.perform(build, {});
  };
  return { ...game, ...alice, store, start, perform };
}

describe("the world inside a transaction", () => {
  it("places a chest and spends its item in one step, or does neither", async () => {
    const { room, plugin, world, inventory, own, start, perform } = await setUp();
    const place = (within, tx) => {
      const chest = within.addChest({ ...crate, id: "camp" });
      tx.add("coin", { parent: chest.inventory });
      tx.spend("gem", own);
    };
    assert.equal((await perform(place)).ok, false);
    assert.deepEqual([world.chests(), world.chest("camp"), inventory.chests()], [[], undefined, []]);
    give(plugin, "gem", own);
    value(await perform(place));
    assert.deepEqual([inventory.chests().length, inventory.count(inventory.id, "gem")], [1, 0]);
    await room.disconnect();
    const next = await start();
    assert.equal(next.plugin.count(next.world.chest("camp").inventory, "coin"), 1);
  });

  it("is undone with the rest when the save fails", async () => {
    const { plugin, world, own, store, perform } = await setUp();
    give(plugin, "gem", own);
    value(await plugin.saved());
    const stop = store.intercept("save", async () => stop() ?? { status: "rejected", reason: "the test says so" });
    const place = (within, tx) => void [within.addChest({ ...crate, id: "camp" }), tx.spend("gem", own)];
    assert.equal((await perform(place)).ok, false);
    takeLogs();
    assert.deepEqual([world.chests(), plugin.count(own.parent, "gem")], [[], 1]);
    value(await perform(place));
  });

  it("leaves no trace of a dry run: no id, no event, and no change to later rolls", async () => {
    const rolls = async (dryRuns) => {
      const { plugin, world } = await startGame({ catalog, world: { seed: 1 } });
      const events = [];
      plugin.on("overflow", ({ id }) => events.push(id));
      const steps = (tx) => {
        world.within(tx).addChest({ id: "small", template: "tiny", position: HERE, loot: "two-swords" });
        const chests = [1, 2].map(() => world.within(tx).addChest({ ...crate, loot: "SECRET-TABLE" }));
        return chests.map(({ inventory }) => tx.items(inventory).map(({ kind, quantity }) => [kind, quantity]));
      };
      const trials = dryRuns ? [plugin.can(steps), value(plugin.transact((tx) => tx.can(steps)))] : [];
      assert.deepEqual([world.chests(), events], [[], []]);
      const real = plugin.transact(steps);
      for (const trial of trials) assert.deepEqual(trial, real);
      assert.deepEqual(events, ["small"]);
      assert.notDeepEqual(...real.value);
      return real;
    };
    assert.deepEqual(await rolls(true), await rolls(false));
  });

  for (const through of ["its own tx", "the outer one"]) {
    it(`has a nested dry run, through ${through}, roll what comes next and use up nothing`, async () => {
      const rolls = async (dryRuns) => {
        const { plugin, world } = await startGame({ catalog, world: { seed: 1, maxItems: 2 } });
        const events = [];
        plugin.on("overflow", ({ drops }) => events.push(drops));
        const step = (tx) => {
          world.within(tx).addChest({ template: "tiny", position: HERE, loot: "two-swords" });
          world.within(tx).addItem(gem);
          const { inventory } = world.within(tx).addChest({ ...crate, loot: "SECRET-TABLE" });
          return tx.items(inventory).map(({ kind, quantity }) => [kind, quantity]);
        };
        const steps = (tx) => {
          const tryStep = () => tx.can((trial) => step(through === "its own tx" ? trial : tx));
          const [first, trial, second] = [step(tx), dryRuns && tryStep(), step(tx)];
          if (trial) assert.deepEqual(value(trial), second);
          if (trial) assert.equal(tx.can((on) => world.within(on).addItem(gem)).code, "too_many_items");
          return [first, second];
        };
        const made = value(plugin.transact(steps));
        const { inventory } = value(world.addChest({ ...crate, loot: "SECRET-TABLE" }));
        return [made, events, plugin.items(inventory).map(({ kind, quantity }) => [kind, quantity])];
      };
      assert.deepEqual(await rolls(true), await rolls(false));
    });
  }

  it("reads what it has made and removed so far, and refuses one id twice", async () => {
    const { plugin, world, own } = await setUp();
    value(world.addChest({ ...crate, id: "old" }));
    const [taken] = value(world.addItem(gem));
    const ids = (list) => list.map(({ id }) => id);
    const steps = (tx) => {
      const within = world.within(tx);
      const [made] = within.addItem(gem);
      for (const id of ["new", "brief"]) within.addChest({ ...crate, id, personal: true });
      for (const id of ["old", "brief"]) within.removeChest(id);
      tx.move(taken.id, own);
      assert.deepEqual([ids(world.chests()), world.chest("new").id, world.chest("old")], [["new"], "new", undefined]);
      assert.deepEqual([world.worldItems(), world.worldItem(made.id)], [[made], made]);
    };
    value(plugin.transact(steps));
    assert.deepEqual([ids(world.chests()), world.worldItems().length], [["new"], 1]);

    const twice = (first, second) =>
      plugin.transact((tx) => [first, second].map((step) => step(world.within(tx)))).code;
    const [chest, item] = [(w) => w.addChest({ ...crate, id: "x" }), (w) => w.addItem({ ...gem, id: "x" })];
    const remove = (w) => w.removeChest("new");
    assert.deepEqual(
      [twice(chest, chest), twice(item, chest), twice(remove, remove)],
      ["already_seeded", "already_seeded", "not_found"],
    );
    value(world.addChest({ ...crate, id: "x" }));
  });

  it("commits nothing of a step that failed, even if the game catches that", async () => {
    const { plugin, world } = await setUp({ world: { lootContext: () => assert.fail("The game's bug") } });
    const steps = (tx) => assert.throws(() => world.within(tx).addChest({ ...crate, id: "x", loot: "two-swords" }));
    assert.throws(() => plugin.transact(steps), /The game's bug/);
    value(world.addChest({ ...crate, id: "x" }));
    assert.throws(() => value(plugin.transact((tx) => world.within(tx))).addItem(gem), /has ended/);
    assert.throws(() => world.within(plugin), /takes the `tx`/);
  });

  it("spills a player in an action's transaction, and lets no wait protect an item", async () => {
    const waiting = Promise.withResolvers();
    const actions = [
      { id: "die", label: "Die", transact: (tx, { client }) => void game.world.within(tx).spill(client) },
      { id: "hold", label: "Hold", wait: () => new Promise(waiting.resolve), handler() {} },
    ];
    const game = await setUp({ actions });
    const { room, plugin, world, inventory, own, sessionId, perform } = game;
    const { id } = give(plugin, "gem", own);
    const holding = inventory.act(id, "hold");
    const stopHolding = await waiting.promise;
    const bob = await join(room);
    assert.equal((await perform((within) => void within.spill(sessionId), bob)).code, "locked");
    stopHolding();
    value(await holding);
    value(await inventory.act(id, "die"));
    assert.equal(plugin.inventoryOf(id).id, world.chests()[0].inventory);
  });

  it("counts what a player's verb places against their share, across restarts, and the game's against its own", async () => {
    const { room, plugin, world, start, perform } = await setUp({ world: { maxItemsPerOwner: 3, maxItems: 6 } });
    const [chest, item] = [(w) => w.addChest(crate).id, (w) => void w.addItem(gem)];
    assert.equal((await perform((w) => [chest, item, chest, item].map((step) => step(w)))).code, "too_many_items");
    const id = value(await perform(chest));
    value(await perform((w) => void w.addItem({ ...gem, id: "takes-one-more" })));
    assert.deepEqual([(await perform(chest)).code, (await perform(item)).code], ["too_many_items", "too_many_items"]);
    const byGame = (count) =>
      plugin.transact((tx) => Array.from({ length: count }, () => world.within(tx).addItem(gem)));
    assert.deepEqual([byGame(4).code, byGame(3).ok], ["too_many_items", true]);
    await room.disconnect();

    const next = await start();
    const alice = await join(next.room, { user: "alice" });
    assert.equal((await perform(chest, alice)).code, "too_many_items");
    value(next.world.removeChest(id));
    value(await perform(chest, alice));
  });
});

describe("a chest's state", () => {
  for (const [what, rules] of Object.entries({ plain: {}, personal: { personal: true }, saved: { save: true } })) {
    it(`of a ${what} chest decides who opens it, is saved, and reaches no client`, async () => {
      const canOpen = (client, { state }) => state.owner === client.auth.id;
      const { room, world, inventory, wire, start, perform } = await setUp({ world: { canOpen } });
      const state = { owner: "alice", code: "HIDDEN-CODE" };
      const { id } = value(await perform((within) => within.addChest({ ...crate, id: "safe", state, ...rules })));
      const bob = await join(room, { user: "bob" });
      assert.equal((await bob.inventory.open(id)).code, "vetoed");
      value(await inventory.open(id));
      assert.deepEqual(value(world.setChestState(id, { owner: "bob" })).state, { ...state, owner: "bob" });
      await until(inventory, () => inventory.opened().length === 0);
      assert.ok(!wire.received().includes("HIDDEN-CODE"));
      await room.disconnect();
      assert.deepEqual((await start()).world.chest(id).state, { ...state, owner: "bob" });
    });
  }

  for (const lost of ["world:island", "chest:safe", "nothing"]) {
    it(`is saved with the items of a chest that has \`save\`, or neither is, when the room loses ${lost}`, async () => {
      const { room, plugin, world, inventory, store } = await setUp();
      value(world.addChest({ ...crate, id: "safe", save: true, state: { gems: 0 } }));
      const parent = value(await inventory.open("safe"));
      await force(store, lost);
      value(plugin.transact((tx) => [tx.add("gem", { parent }), world.within(tx).setChestState("safe", { gems: 1 })]));
      const gems = lost === "nothing" ? 1 : 0;
      assert.equal((await plugin.saved()).ok, gems === 1);
      await room.disconnect();
      const next = await startGame({ catalog, store, world: { save: "island" }, saving: { takeoverMs: 6 } });
      const stored = await store.load("chest:safe");
      assert.deepEqual([next.world.chest("safe").state, stored.items.length], [{ gems }, gems]);
      takeLogs();
    });
  }

  it("is checked as an inventory's is", async () => {
    const { world } = await startGame();
    assert.throws(() => world.addChest({ ...crate, state: { $world: 1 } }), /reserved/);
    assert.throws(() => world.addChest({ ...crate, state: 7 }), /must be an object/);
    assert.deepEqual([world.setChestState("none", {}).code, world.chests()], ["not_found", []]);
  });

  it("is not written where it would be lost while the chest's items are kept", async () => {
    const { world } = await startGame();
    value(world.addChest({ id: "safe", template: "crate", position: HERE, save: true }));
    assert.match(world.setChestState("safe", { owner: "alice" }).message, /outlasts its unsaved world/);
  });
});
