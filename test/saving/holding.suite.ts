import assert from "node:assert/strict";
import { CLOSED_BY_NEWER_LOGIN } from "colyseus-inventory";
import { catalog } from "../support/catalog.ts";
import { assertInSync, give, HERE, join, startGame, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";
import { closeOf, savedItems } from "./support.ts";

/** One room at a time has a saved inventory. */
export function holdingSuite(newStore) {
  it("brings back a player's items, limits and slots in another room, with starting items only once", async () => {
    const store = await newStore();
    const first = await startGame({ store, template: "starter" });
    const alice = await join(first.room, { user: "Ålice/1 🙂" });
    const bag = give(first.plugin, "bag", { ...alice.own, slot: 9 });
    give(
      first.plugin,
      "sword",
      { parent: bag.id, rot: 270 },
      { state: { name: "nul \u0000 half \ud83d ' \" \\", list: [1.5, null] } },
    );
    value(first.plugin.spend("coin", alice.own, { quantity: 10 }));
    value(first.plugin.setMaxWeight(alice.inventory.id, 0.5));
    value(first.plugin.setSlots(alice.own, 3));
    const [items, inventory] = [first.plugin.items(alice.inventory.id), first.plugin.inventoryOf(bag.id)];
    await alice.connection.leave();

    const second = await startGame({ store, template: "starter" });
    const again = await join(second.room, { user: "Ålice/1 🙂" });
    assert.deepEqual([second.plugin.items(again.inventory.id), second.plugin.inventoryOf(bag.id)], [items, inventory]);
    await assertInSync(second.plugin, again);
    assert.equal(first.plugin.inventoryOf(bag.id), undefined);
    assert.equal((await join(second.room, { user: "ålice/1 🙂" })).inventory.item(bag.id), undefined);
  });

  it("keeps one copy when a player deposits, leaves and joins another room at once, and the save is slow", async () => {
    const store = await newStore();
    const saving = { takeoverMs: 60 };
    const [town, raid] = [
      await startGame({ store, saving, world: { save: "town" } }),
      await startGame({ store, saving }),
    ];
    const chest = value(town.world.addChest({ id: "bank", template: "crate", position: HERE })).inventory;
    const alice = await join(town.room, { user: "alice" });
    const gem = give(town.plugin, "gem", alice.own);
    value(await town.plugin.saved());
    value(await alice.inventory.open("bank"));

    const save = store.hold("save");
    alice.inventory.move(gem.id, { parent: chest });
    await alice.connection.leave();
    // The holder keeps answering, so it is not forced, however many times the wait for silence passes.
    const asked = store.calls("findHold");
    store.intercept("findHold", (call) => (store.calls("findHold") > asked + 15 && save.proceed()) || call());
    const again = await join(raid.room, { user: "alice" });

    assert.deepEqual(again.inventory.items(again.inventory.id), []);
    assert.deepEqual(await savedItems(store, { world: "town" }), [["gem", 1]]);
    assert.deepEqual(await savedItems(store, { owner: "alice" }), []);
  });

  for (const where of ["another room", "the same room"]) {
    it(`gives an inventory to the newer login in ${where}, after answering the older, and tells it why`, async () => {
      const store = await newStore();
      const asked = Promise.withResolvers();
      const first = await startGame({ store, canTakeOver: () => asked.resolve() ?? true });
      const second = where === "the same room" ? first : await startGame({ store });
      const older = await join(first.room, { user: "alice" });
      const coins = give(first.plugin, "coin", older.own, { quantity: 10 });
      value(await older.inventory.sort(older.own));

      const save = store.hold("save");
      const split = older.inventory.split(coins.id, { quantity: 4 });
      await save.reached;
      const [closed, joining] = [closeOf(older), join(second.room, { user: "alice" })];
      await asked.promise;
      assert.equal((await older.inventory.drop(coins.id)).code, "disconnected");
      save.proceed();

      const newer = await joining;
      assert.deepEqual(newer.inventory.item(value(await split).id)?.quantity, 4);
      assert.deepEqual(await closed, [CLOSED_BY_NEWER_LOGIN, "This player has logged in somewhere else."]);
      await assertInSync(second.plugin, newer);
    });
  }

  it("leaves exactly one of many simultaneous logins with the inventory", async () => {
    const store = await newStore();
    const games = [await startGame({ store, template: "starter" }), await startGame({ store, template: "starter" })];
    const logins = await Promise.allSettled(
      [0, 1, 0, 1, 0, 1].map((index) => join(games[index].room, { user: "alice" })),
    );
    const joined = logins.flatMap(({ value: player }) => player ?? []);
    const outcomes = await Promise.all(joined.map(({ inventory, own }) => inventory.sort(own)));
    assert.equal(outcomes.filter(({ ok }) => ok).length, 1);
    assert.deepEqual(await savedItems(store, { owner: "alice" }), [["coin", 10]]);
    takeLogs();
  });

  it("does not let a dropped client back once its owner has logged in elsewhere", async () => {
    const store = await newStore();
    const { room } = await startGame({ store });
    const older = await join(room, { user: "alice" });
    const [reconnect, closed] = [await older.drop(), closeOf(older)];
    await join((await startGame({ store })).room, { user: "alice" });
    await reconnect();
    assert.equal((await closed)[0], CLOSED_BY_NEWER_LOGIN);
  });

  it("refuses a join whose load fails, and never saves an empty inventory over the real one", async () => {
    const store = await newStore();
    const { room, plugin } = await startGame({ store, template: "starter", saving: { timeoutMs: 1500 } });
    const alice = await join(room, { user: "alice" });
    give(plugin, "gem", alice.own);
    await alice.connection.leave();
    for (const method of ["findHold", "take", "load"]) {
      const stop = store.intercept(method, async (call) => {
        await call();
        throw new Error("SECRET-HOST is down");
      });
      await assert.rejects(
        join(room, { user: "alice" }),
        ({ message }) => message === "Inventory: It could not be loaded from the store. Try again.",
      );
      stop();
      assert.match(takeLogs(), /SECRET-HOST is down/);
    }
    const { inventory } = await join(room, { user: "alice" });
    assert.deepEqual(
      inventory.items(inventory.id).map(({ kind }) => kind),
      ["coin", "gem"],
    );
  });

  it("shares a stash between an account's characters, one at a time", async () => {
    const store = await newStore();
    const stashOf = async ({ room, plugin }, user) => {
      const player = await join(room, { user });
      const options = { name: "stash", template: "starter", owner: "account" };
      const [{ id }, twin] = (await Promise.all([1, 2].map(() => plugin.loadInventory(player.sessionId, options)))).map(
        value,
      );
      assert.equal(twin.id, id);
      value(plugin.show(player.sessionId, id, { access: "full" }));
      return { player, id };
    };
    const [first, second] = [await startGame({ store }), await startGame({ store })];
    const knight = await stashOf(first, "knight");
    value(await knight.player.inventory.move(give(first.plugin, "sword", knight.player.own).id, { parent: knight.id }));

    const mage = await stashOf(second, "mage");
    assert.deepEqual(value(await mage.player.inventory.moveAll({ parent: mage.id }, mage.player.own)), []);
    await assertInSync(first.plugin, knight.player);
    assert.deepEqual(await savedItems(store, { owner: "mage" }), [
      ["coin", 10],
      ["sword", 1],
    ]);
    assert.deepEqual(await savedItems(store, { owner: "account", name: "stash" }), []);
  });

  it("loads a saved chest when it is opened, rolls it once, and refuses it to a second room meanwhile", async () => {
    const store = await newStore();
    const games = [await startGame({ store }), await startGame({ store })];
    for (const { world } of games)
      value(world.addChest({ id: "vault", template: "crate", position: HERE, loot: "SECRET-TABLE", save: true }));
    assert.equal(games[0].world.chest("vault").inventory, undefined);
    const [alice, bob, carol] = [
      await join(games[0].room, { user: "a" }),
      await join(games[1].room, { user: "b" }),
      await join(games[0].room, { user: "c" }),
    ];

    const [id, same] = (await Promise.all([alice.inventory.open("vault"), carol.inventory.open("vault")])).map(value);
    assert.deepEqual([same, games[0].world.chest("vault").inventory], [id, id]);
    value(await alice.inventory.move(alice.inventory.items(id).find(({ kind }) => kind === "sword").id, alice.own));
    const left = alice.inventory.items(id);
    value(await alice.inventory.close("vault"));
    assert.deepEqual(await bob.inventory.open("vault"), {
      ok: false,
      code: "locked",
      message: "It is in use in another room.",
    });

    await Promise.all([store.released("chest:vault"), carol.connection.leave()]);
    assert.deepEqual(bob.inventory.items(value(await bob.inventory.open("vault"))), left);
  });

  it("brings back a saved world as it was left, seeds nothing twice, and refuses it to a second room", async () => {
    const store = await newStore();
    const open = (seed) =>
      startGame(
        { store, world: { save: "island", map: "field", reach: 9, seed } },
        (Game) =>
          class extends Game {
            onCreate() {
              this.plugins.inventory.world.addItem({ id: "welcome", kind: "bag", position: HERE });
              this.plugins.inventory.world.addChest({ id: "doomed", template: "starter", position: HERE });
            }
          },
      );
    const describeWorld = ({ plugin, world }) => ({
      items: world
        .worldItems()
        .map((item) => [item, plugin.items(item.id)])
        .sort(([a], [b]) => (a.id < b.id ? -1 : 1)),
      chests: world.chests().map((chest) => [chest, plugin.items(chest.inventory)]),
    });
    const first = await open(1);
    await assert.rejects(open(1), /The world "island" cannot be opened. It is in use in another room/);
    takeLogs();
    const { inventory, own } = await join(first.room, { user: "alice" });
    const bag = inventory.worldItems().find(({ kind }) => kind === "bag");
    for (const { id } of inventory.worldItems()) value(await inventory.pickUp(id));
    value(await inventory.moveAll({ parent: value(await inventory.open("boxed")) }, { parent: bag.id }));
    value(await inventory.drop(bag.id));
    value(first.world.removeChest("doomed"));
    const before = describeWorld(first);
    const hauled = first.plugin.items(own.parent);
    await first.room.disconnect();

    const second = await open(2);
    assert.deepEqual(describeWorld(second), before);
    assert.deepEqual([before.items.length, before.chests.length], [1, 1]);
    assert.deepEqual((await join(second.room, { user: "alice" })).inventory.items(own.parent), hauled);
  });

  it("takes the owner from the game or from auth, and never from the join options", async () => {
    const store = await newStore();
    const anonymous = await startGame({ store });
    const claiming = join(anonymous.room, { id: "alice", userId: "alice", owner: "alice" });
    if (store.durable) await assert.rejects(claiming, /Return \{ id \} from onAuth/);
    else await claiming;
    assert.equal((await store.findHold("player:alice")).epoch, 0);

    const owner = async (_, { character }) => (character === "mine" ? 42 : assert.fail("Not your character."));
    const choosing = await startGame({ store, catalog, owner, template: (_, { character }) => character && "starter" });
    await assert.rejects(join(choosing.room, { character: "theirs" }), /Not your character/);
    await join(choosing.room, { character: "mine" });
    assert.deepEqual(await savedItems(store, { owner: 42 }), [["coin", 10]]);
    takeLogs();
  });

  it("does not let an older login that was given up unseat a newer one", async () => {
    const store = await newStore();
    const [first, second] = [await startGame({ store }), await startGame({ store })];
    const slow = store.hold("findHold");
    const abandoned = assert.rejects(join(first.room, { user: "alice" }));
    await slow.reached;
    const [{ ref }] = first.room.clients;
    await new Promise((closed) => ref.once("close", closed).terminate());
    const alice = await join(second.room, { user: "alice" });
    const gone = new Promise((done) => Object.assign(first.room, { onDrop: done }));
    slow.proceed();
    await Promise.all([abandoned, gone]);
    value(await alice.inventory.sort(alice.own));
    assert.equal((await store.findHold("player:alice")).epoch, 1);
    takeLogs();
  });

  it("refuses a join that a newer login overtakes, before the room's onJoin", async () => {
    const store = await newStore();
    const { room } = await startGame({ store });
    room.onJoin = ((onJoin) => async (client, options) => {
      await onJoin(client, options);
      assert.fail("It was let in.");
    })(room.onJoin);
    const slow = store.hold("waitingGrants");
    const older = assert.rejects(join(room, { user: "alice" }), /logged in somewhere else/);
    await slow.reached;
    await join((await startGame({ store })).room, { user: "alice" });
    slow.proceed();
    await older;
    takeLogs();
  });

  it("keeps a saved chest that is opened during a slow onJoin", async () => {
    const { room, world } = await startGame(
      { store: await newStore() },
      (Game) =>
        class extends Game {
          async onJoin(client) {
            value(await this.plugins.inventory.player(client).open("vault"));
            for (let patch = 0; patch < 3; patch++) await this.waitForNextPatch();
          }
        },
    );
    value(world.addChest({ id: "vault", template: "starter", position: HERE, save: true }));
    const { inventory } = await join(room, { user: "alice" });
    assert.equal(inventory.count(inventory.opened()[0].id, "coin"), 10);
  });
}
