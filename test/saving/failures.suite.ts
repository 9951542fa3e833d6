import assert from "node:assert/strict";
import { matchMaker } from "@colyseus/core";
import { CLOSED_BY_NEWER_LOGIN } from "colyseus-inventory";
import { assertInSync, give, HERE, join, openTrade, startGame, until, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";
import { closeOf, force, savedItems } from "./support.ts";

/** A room whose holder is deaf to other rooms, so that they take from it by force. */
async function deafen(store, key) {
  await matchMaker.presence.unsubscribe(`inventory:${(await store.findHold(key)).holder}`);
}

/** What happens when saves are slow, fail, or meet a newer epoch. */
export function failuresSuite(newStore) {
  async function setUp(options = {}) {
    const store = options.store ?? (await newStore());
    const game = await startGame({ store, ...options });
    const [alice, bob] = [await join(game.room, { user: "alice" }), await join(game.room, { user: "bob" })];
    const coins = give(game.plugin, "coin", alice.own, { quantity: 10 });
    const chest = value(game.world.addChest({ id: "box", template: "starter", position: HERE })).inventory;
    value(await game.plugin.saved());
    for (const { inventory } of [alice, bob]) value(await inventory.open("box"));
    return { ...game, store, alice, bob, coins, chest };
  }

  it("says ok only when a request and all before it are saved, even if it touched nothing saved", async () => {
    const { store, plugin, alice, bob, chest } = await setUp();
    const save = store.hold("save");
    give(plugin, "gem", alice.own);
    const [inChest] = plugin.items(chest);
    const order = [];
    const request = bob.inventory.move(inChest.id, { parent: chest, slot: 5 }).then(({ ok }) => order.push(ok));
    await until(bob.inventory, () => bob.inventory.item(inChest.id).place.slot === 5);
    await bob.caughtUp();
    order.push("saving");
    save.proceed();
    await request;
    assert.deepEqual(order, ["saving", true]);
    assert.deepEqual(await savedItems(store, { owner: "alice" }), [
      ["coin", 10],
      ["gem", 1],
    ]);
  });

  it("undoes what a forced player passed on, and keeps all that bystanders were told", async () => {
    const { store, plugin, world, alice, bob, coins, chest } = await setUp();
    value(await bob.inventory.move(plugin.items(chest)[0].id, bob.own, { quantity: 3 }));
    const [inChest, undone, closed] = [plugin.items(chest), [], closeOf(alice)];
    plugin.on("undone", ({ changes }) => undone.push(changes.length));
    await force(store, "player:alice");

    const save = store.hold("save");
    const dropped = alice.inventory.drop(coins.id);
    await until(bob.inventory, () => bob.inventory.worldItems().length === 1);
    const pickedUp = bob.inventory.pickUp(coins.id, { to: { parent: chest } });
    await until(bob.inventory, () => bob.inventory.count(chest, "coin") === 17);
    give(plugin, "gem", bob.own);
    const saved = plugin.saved();
    save.proceed();

    for (const outcome of await Promise.all([dropped, pickedUp, saved]))
      assert.equal(outcome.code, "store_unavailable");
    assert.equal(undone.length, 1);
    assert.deepEqual([bob.inventory.items(chest), bob.inventory.worldItems(), world.worldItems()], [inChest, [], []]);
    assert.equal((await closed)[0], CLOSED_BY_NEWER_LOGIN);
    value(await bob.inventory.sort(bob.own));
    await assertInSync(plugin, bob, [chest]);
    assert.deepEqual(await savedItems(store, { owner: "alice" }), [["coin", 10]]);
    assert.deepEqual(await savedItems(store, { owner: "bob" }), [["coin", 3]]);
  });

  for (const forced of [false, true]) {
    it(forced ? "takes a whole trade back if one side cannot be saved" : "saves a trade in one save", async () => {
      const { store, plugin, alice, bob, coins } = await setUp({ trade: {} });
      const gem = give(plugin, "gem", bob.own);
      value(await plugin.saved());
      await openTrade(alice, bob, [coins], [gem]);
      value(await alice.inventory.trade.accept());
      if (forced) await force(store, "player:alice");
      const [saves, save] = [store.calls("save"), store.hold("save")];
      const accepted = bob.inventory.trade.accept();
      await until(bob.inventory, () => bob.inventory.trade.state().status === "saving");
      assert.equal((await bob.inventory.trade.cancel()).code, "busy");
      save.proceed();

      assert.equal((await accepted).code, forced ? "store_unavailable" : undefined);
      assert.equal(bob.inventory.trade.state().status, forced ? "cancelled" : "done");
      if (!forced) assert.equal(store.calls("save"), saves + 1);
      const stored = [await savedItems(store, { owner: "alice" }), await savedItems(store, { owner: "bob" })];
      assert.deepEqual(forced ? stored : stored.toReversed(), [[["coin", 10]], [["gem", 1]]]);
      assert.deepEqual(
        bob.inventory.items(bob.inventory.id).map(({ id }) => id),
        [forced ? gem.id : coins.id],
      );
    });
  }

  it("checks the epoch of the asker, though the request writes nothing of theirs", async () => {
    const { store, plugin, alice, chest } = await setUp();
    await force(store, "player:alice");
    assert.equal((await alice.inventory.drop(plugin.items(chest)[0].id)).code, "store_unavailable");
    assert.equal(plugin.count(chest, "coin"), 10);
  });

  for (const fate of ["still there", "destroyed but unsaved"]) {
    it(`loads an item whose stale copy is ${fate} in the same room, and keeps one`, async () => {
      const saving = { takeoverMs: 30 };
      const { store, room, plugin, alice, coins } = await setUp({ saving });
      await deafen(store, "player:alice");
      const other = await startGame({ store, saving });
      const [again, carol] = [await join(other.room, { user: "alice" }), await join(other.room, { user: "carol" })];
      value(await again.inventory.drop(coins.id));
      value(await carol.inventory.pickUp(coins.id));

      const closed = closeOf(alice);
      if (fate !== "still there") {
        store.intercept("load", (call) => {
          plugin.remove(coins.id);
          return call();
        });
      }
      const arrived = await join(room, { user: "carol" });
      assert.equal((await closed)[0], CLOSED_BY_NEWER_LOGIN);
      assert.deepEqual(
        plugin.items(arrived.inventory.id).map(({ id }) => id),
        [coins.id],
      );
      assert.deepEqual(await savedItems(store, { owner: "alice" }), []);
    });
  }

  it("closes a room whose saved world was taken by force", async () => {
    const { store, alice, bob, coins } = await setUp({ world: { save: "island" } });
    await force(store, "world:island");
    const closed = [closeOf(alice), closeOf(bob), store.closed()];
    assert.equal((await alice.inventory.drop(coins.id)).ok, false);
    await Promise.all(closed);
    assert.deepEqual(await savedItems(store, { owner: "alice" }), [["coin", 10]]);
    assert.match(takeLogs(), /has taken this room's world/);
  });

  it("undoes a save that the store rejects, and plays on", async () => {
    const { store, plugin, alice, coins, chest } = await setUp();
    const stop = store.intercept("save", async () => ({ status: "rejected", reason: "a constraint" }));
    assert.equal((await alice.inventory.move(coins.id, { parent: chest })).code, "store_unavailable");
    assert.equal(alice.inventory.item(coins.id).place.parent, alice.inventory.id);
    stop();
    value(await alice.inventory.move(coins.id, { parent: chest }, { quantity: 1 }));
    await assertInSync(plugin, alice, [chest]);
    assert.deepEqual(await savedItems(store, { owner: "alice" }), [["coin", 9]]);
    assert.match(takeLogs(), /a constraint/);
  });

  for (const takeover of [false, true]) {
    it(`counts a save whose acknowledgement was lost as saved${takeover ? ", though a takeover follows" : ""}`, async () => {
      const { store, plugin, alice, bob, coins, chest } = await setUp({ world: { save: "island" } });
      const stop = store.intercept("save", async (call) => {
        stop();
        await call();
        if (takeover) await force(store, "player:alice");
        throw new Error("connection reset");
      });
      value(await alice.inventory.move(coins.id, { parent: chest }, { quantity: 4 }));
      value(await bob.inventory.moveAll({ parent: chest }, bob.own));
      await assertInSync(plugin, bob, [chest]);
      assert.deepEqual(await savedItems(store, { owner: "alice" }), [["coin", 6]]);
      assert.deepEqual(await savedItems(store, { owner: "bob" }), [["coin", 14]]);
      assert.deepEqual(await savedItems(store, { world: "island" }), []);
      assert.match(takeLogs(), /connection reset/);
    });
  }

  it("is not harmed by a timed-out save that lands late", async () => {
    const { store, alice, coins } = await setUp({ saving: { timeoutMs: 1000 } });
    let land = async () => "never sent";
    const stop = store.intercept("save", (call) => {
      stop();
      land = call;
      return new Promise(() => {});
    });
    const half = value(await alice.inventory.split(coins.id, { quantity: 4 }));
    value(await alice.inventory.drop(half.id));
    assert.deepEqual(await land(), { status: "saved" });
    assert.deepEqual(await savedItems(store, { owner: "alice" }), [["coin", 6]]);
    assert.match(takeLogs(), /No answer came in 1000 ms/);
  });

  /** With the shortest timeout in which the store surely answers. */
  async function setUpImpatient() {
    const store = await newStore();
    return setUp({ store, saving: { timeoutMs: store.durable ? 1000 : 150 } });
  }

  const makesGem = (save) => save.items.inserted.some(({ kind }) => kind === "gem");

  for (const fault of ["throws", "never answers"]) {
    it(`undoes a save for which a working store always ${fault}, once no copy of it can land`, async () => {
      const { store, plugin, alice, coins } = await setUpImpatient();
      const copies = [];
      store.intercept("save", (call, save) => {
        if (!makesGem(save)) return call();
        copies.push(call);
        return fault === "throws" ? Promise.reject(new Error("too large")) : new Promise(() => {});
      });
      give(plugin, "gem", alice.own);
      assert.equal((await plugin.saved()).code, "store_unavailable");
      for (const land of copies) assert.equal((await land()).status, "lost");
      value(await alice.inventory.drop(coins.id, { quantity: 1 }));
      assert.equal(plugin.count(alice.inventory.id, "gem"), 0);
      assert.deepEqual(await savedItems(store, { owner: "alice" }), [["coin", 9]]);
      assert.match(takeLogs(), /failed every time, though the store is up/);
    });
  }

  for (const how of ["lands just before it is fenced off", "works again once the store can write"]) {
    it(`undoes nothing if a save that kept failing ${how}`, async () => {
      const { store, plugin, alice } = await setUpImpatient();
      let land = async () => {};
      const stop = store.intercept("save", (call, save) => {
        if (!makesGem(save)) return call();
        land = call;
        return Promise.reject(new Error("disk full"));
      });
      const stopTaking = store.intercept("take", async (call) => {
        stopTaking();
        await (how.startsWith("lands") ? land() : stop());
        await call();
        throw new Error("connection reset");
      });
      give(plugin, "gem", alice.own);
      value(await plugin.saved());
      value(
        await alice.inventory.drop(alice.inventory.items(alice.inventory.id).find(({ kind }) => kind === "coin").id),
      );
      assert.deepEqual(await savedItems(store, { owner: "alice" }), [["gem", 1]]);
      assert.match(takeLogs(), /disk full/);
    });
  }

  it("saves on a store whose every answer comes after the timeout", async () => {
    const { store, plugin, alice } = await setUpImpatient();
    let answerPrevious = () => {};
    const stop = store.intercept("save", (call) => {
      answerPrevious();
      const result = call();
      return new Promise((resolve) => {
        answerPrevious = () => resolve(result);
      });
    });
    give(plugin, "gem", alice.own);
    value(await plugin.saved());
    stop();
    assert.match(takeLogs(), /No answer came/);
  });

  it("refuses new verbs past the backlog while the store is down, undoes nothing, and recovers", async () => {
    const { store, plugin, alice, coins } = await setUp({ saving: { maxBacklog: 3 } });
    const stop = store.intercept("save", () => Promise.reject(new Error("down")));
    const splits = [1, 2, 3].map(() => alice.inventory.split(coins.id, { quantity: 1 }));
    assert.equal((await alice.inventory.split(coins.id, { quantity: 1 })).code, "store_unavailable");
    assert.equal(plugin.add("gem", alice.own).code, "store_unavailable");
    assert.equal(alice.inventory.pending().length, 3);
    stop();
    for (const split of splits) value(await split);
    value(await alice.inventory.drop(coins.id));
    assert.deepEqual(await savedItems(store, { owner: "alice" }), [["coin", 3]]);
    assert.match(takeLogs(), /down/);
  });

  it("refuses to create a room whose world is taken during onCreate", async () => {
    const store = await newStore();
    const creating = startGame(
      { store, world: { save: "island" } },
      (Game) =>
        class extends Game {
          async onCreate() {
            await force(store, "world:island");
            this.plugins.inventory.world.addItem({ kind: "gem", position: HERE });
            await this.plugins.inventory.saved();
          }
        },
    );
    await Promise.all([assert.rejects(creating, /could not be saved/), store.closed()]);
    takeLogs();
  });

  it("gives a newcomer their starting items once, and releases a leaver, though another's loss fails those saves", async () => {
    const { store, room, plugin, alice, bob, coins } = await setUp({ template: "starter" });
    await force(store, "player:alice");
    const [save, undone] = [store.hold("save"), []];
    plugin.on("undone", ({ changes }) => undone.push(changes.length));
    value(plugin.remove(coins.id, { quantity: 1 }));
    const loaded = new Promise((done) => store.intercept("load", (call) => call().finally(() => setImmediate(done))));
    const joining = join(room, { user: "carol" });
    await Promise.all([loaded, bob.connection.leave()]);
    const ends = [store.released("player:bob"), closeOf(alice)];
    save.proceed();
    const [{ inventory }] = await Promise.all([joining, ...ends]);
    assert.deepEqual([inventory.count(inventory.id, "coin"), undone], [10, [1]]);
    assert.deepEqual(await savedItems(store, { owner: "carol" }), [["coin", 10]]);
  });
}
