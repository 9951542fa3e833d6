import assert from "node:assert/strict";
import { memoryStore } from "colyseus-inventory";
import { stopClock } from "../support/clock.ts";
import { assertInSync, beforeNextPatch, give, HERE, join, startGame, until, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";
import { startWithAlice } from "./behaviour.ts";

describe("world items", () => {
  it("keep their id and contents from one player to the ground to another", async () => {
    const { room, plugin, world } = await startGame();
    const [alice, bob] = [await join(room), await join(room)];
    const bag = give(plugin, "bag", alice.own, { state: { dye: "red" } });
    give(plugin, "coin", { parent: bag.id }, { quantity: 40 });
    const contents = plugin.items(bag.id);
    room.positions.set(alice.sessionId, { x: 0.1, y: 1.5 });

    const dropped = value(await alice.inventory.drop(bag.id));
    assert.deepEqual(dropped, {
      id: bag.id,
      kind: "bag",
      quantity: 1,
      state: { dye: "red" },
      position: { x: 0.1, y: 1.5 },
    });
    await bob.caughtUp();
    for (const source of [alice.inventory, bob.inventory, world]) assert.deepEqual(source.worldItems(), [dropped]);
    assert.equal(alice.inventory.weight(alice.inventory.id), 0);
    assert.equal((await bob.inventory.move(contents[0].id, bob.own)).code, "not_found");
    assert.equal((await bob.inventory.pickUp(contents[0].id)).code, "not_found");

    const outcomes = await Promise.all([bob.inventory.pickUp(bag.id), bob.inventory.pickUp(bag.id)]);
    assert.deepEqual(
      outcomes.map(({ code }) => code),
      [undefined, "not_found"],
    );
    assert.deepEqual(bob.inventory.items(bag.id), contents);
    assert.deepEqual([bob.inventory.worldItems(), world.worldItems()], [[], []]);
  });

  it("can be dropped and picked up in part, and stay when they do not fit", async () => {
    const { room, plugin, world } = await startGame();
    const { inventory, own } = await join(room);
    const coins = give(plugin, "coin", own, { quantity: 50 });
    const { id } = value(await inventory.drop(coins.id, { quantity: 20 }));
    value(await inventory.pickUp(id, { quantity: 5 }));
    assert.deepEqual([inventory.item(coins.id).quantity, inventory.worldItems()[0].quantity], [35, 15]);
    const [anvil] = value(world.addItem({ kind: "anvil", position: HERE }));
    assert.equal((await inventory.pickUp(anvil.id)).code, "too_heavy");
    assert.deepEqual(world.worldItem(anvil.id), anvil);
  });

  it("leave nothing behind when the server takes them", async () => {
    const { room, plugin, world } = await startGame();
    const alice = await join(room);
    const stacks = value(world.addItem({ kind: "coin", quantity: 150, position: HERE }));
    assert.deepEqual(
      stacks.map(({ quantity }) => quantity),
      [100, 50],
    );
    const pile = plugin.inventoryOf(stacks[0].id).id;
    value(plugin.remove(stacks[0].id));
    value(plugin.move(stacks[1].id, alice.own));
    await alice.caughtUp();
    assert.deepEqual([alice.inventory.worldItems(), plugin.inventoryOf(pile)], [[], undefined]);
  });

  it("come into sight, and leave it only a little farther on", async () => {
    const { room, world } = await startGame();
    const alice = await join(room);
    const [gem] = value(world.addItem({ kind: "gem", position: { x: -20, y: 0 } }));
    const seen = [];
    for (const x of [-9.5, -10, -9.5, -8.9, -9.5]) {
      room.positions.set(alice.sessionId, { x, y: 0 });
      const { code } = await alice.inventory.pickUp(gem.id);
      seen.push([alice.inventory.worldItems().length, code]);
    }
    const [hidden, shown] = [
      [0, "not_found"],
      [1, "out_of_reach"],
    ];
    assert.deepEqual(
      seen.map(([count]) => count),
      [0, 1, 1, 0, 0],
    );
    assert.deepEqual([seen[0], seen[2], seen[4]], [hidden, shown, hidden]);
  });

  it("are all in sight when sight is infinite", async () => {
    const { room, world } = await startGame({ world: { sight: Infinity } });
    for (const x of [-1e12, 0, 1e12]) value(world.addItem({ kind: "gem", position: { x, y: -x, z: x } }));
    assert.equal((await join(room)).inventory.worldItems().length, 3);
  });

  it("are out of reach of a player who is nowhere, or whose position cannot be read", async () => {
    const { room, plugin, world } = await startGame();
    const { inventory, own, sessionId } = await join(room);
    const [[gem], sword] = [value(world.addItem({ kind: "gem", position: HERE })), give(plugin, "sword", own)];
    for (const position of [undefined, { x: Number.NaN, y: 0 }]) {
      room.positions.set(sessionId, position);
      assert.equal((await inventory.pickUp(gem.id)).code, "not_found");
      assert.equal((await inventory.drop(sword.id)).code, "out_of_reach");
      assert.deepEqual(inventory.worldItems(), []);
    }
    assert.match(takeLogs(), /world.position failed/);
  });

  it("are in no frame of a far client, and a bag's contents in none until it is opened", async () => {
    const { room, plugin } = await startGame();
    const [alice, near, far] = [await join(room), await join(room), await join(room)];
    room.positions.set(far.sessionId, { x: 11.5, y: 0 });
    const bag = give(plugin, "bag", { ...alice.own, container: "pockets" }, { state: { mark: "OUTSIDE-MARK" } });
    const gem = give(plugin, "gem", { parent: bag.id }, { state: { mark: "INSIDE-MARK" } });
    await far.caughtUp();
    far.wire.forget();
    const secrets = [bag.id, "OUTSIDE-MARK", gem.id, "INSIDE-MARK"];
    const learned = async (player) => {
      await player.caughtUp();
      return secrets.filter((secret) => player.wire.received().includes(secret));
    };

    value(await alice.inventory.drop(bag.id));
    assert.deepEqual(await learned(near), [bag.id, "OUTSIDE-MARK"]);
    value(await near.inventory.open(bag.id));
    assert.deepEqual(await learned(near), secrets);
    value(await near.inventory.pickUp(bag.id, { to: { ...near.own, container: "pockets" } }));
    assert.deepEqual(await learned(far), []);
  });

  it("can be opened, until another player picks the bag up", async () => {
    const { room, plugin, world } = await startGame();
    const [alice, bob] = [await join(room), await join(room)];
    const [bag] = value(world.addItem({ kind: "bag", position: HERE }));
    const coins = give(plugin, "coin", { parent: bag.id }, { quantity: 40 });
    assert.equal(value(await alice.inventory.open(bag.id)), bag.id);
    value(await alice.inventory.move(coins.id, alice.own, { quantity: 10 }));
    assert.equal((await alice.inventory.move(bag.id, alice.own)).code, "not_found", "only pickUp takes the bag");

    const [take] = await beforeNextPatch(room, alice, () => {
      void plugin.player(bob.sessionId).pickUp(bag.id, { to: { ...bob.own, container: "pockets" } });
      return [alice.inventory.move(coins.id, alice.own)];
    });
    assert.equal(take.code, "not_found");
    await assertInSync(plugin, alice);
    assert.deepEqual([alice.inventory.item(coins.id), alice.inventory.worldItems()], [undefined, []]);
    give(plugin, "gem", { parent: bag.id }, { state: { mark: "LATER-MARK" } });
    await Promise.all([alice.caughtUp(), bob.caughtUp()]);
    assert.deepEqual(
      [alice, bob].map(({ wire }) => wire.received().includes("LATER-MARK")),
      [false, true],
    );
    assert.equal(bob.inventory.count(bag.id, "coin"), 30);
  });

  it("are never made by using or splitting a stack in a full bag on the ground", async () => {
    const { plugin, world, inventory } = await startWithAlice();
    const [bag] = value(world.addItem({ kind: "bag", position: HERE }));
    const flasks = give(plugin, "flask", { parent: bag.id }, { quantity: 5 });
    value(plugin.add("gem", { parent: bag.id }, { quantity: 15 }));
    value(await inventory.open(bag.id));
    assert.equal((await inventory.use(flasks.id)).code, "no_space");
    assert.equal((await inventory.split(flasks.id, { quantity: 1 })).code, "no_space");
    assert.deepEqual(world.worldItems(), [bag]);
  });

  it("are picked up as far as they fit", async () => {
    const { room, plugin, world } = await startGame({ template: "tiny" });
    const { inventory, own } = await join(room);
    give(plugin, "coin", own, { quantity: 63 });
    const [{ id }] = value(world.addItem({ kind: "coin", quantity: 90, position: HERE }));
    assert.equal((await inventory.pickUp(id, { quantity: 38 })).code, "no_space", "a quantity is all or nothing");
    value(await inventory.pickUp(id));
    assert.deepEqual([inventory.count(inventory.id, "coin"), inventory.worldItems()[0].quantity], [100, 53]);
    assert.equal((await inventory.pickUp(id)).code, "no_space");
  });

  it("despawn only if given a time", async () => {
    const pass = stopClock();
    const { room, plugin, world } = await startGame({ world: { despawnMs: 1000 } });
    const { inventory, own, caughtUp } = await join(room);
    const removed = [];
    plugin.on("removed", ({ item, reason }) => removed.push([item.kind, reason]));
    value(world.addItem({ kind: "gem", position: HERE }));
    value(world.addItem({ kind: "helmet", position: HERE, despawnMs: 2000 }));
    value(await inventory.drop(give(plugin, "sword", own).id));
    const left = [];
    for (const ms of [999, 1, 1000, 1e9]) {
      pass(ms);
      await caughtUp();
      left.push(inventory.worldItems().length);
    }
    assert.deepEqual(left, [3, 2, 1, 1]);
    assert.deepEqual(removed, [
      ["sword", "despawn"],
      ["helmet", "despawn"],
    ]);
  });

  it("are refused at the cap, and none is destroyed", async () => {
    const { room, plugin, world } = await startGame({ world: { maxItems: 2 } });
    const { inventory, own } = await join(room);
    const sword = give(plugin, "sword", own);
    assert.equal(world.addItem({ kind: "gem", quantity: 3, position: HERE }).code, "too_many_items");
    const gems = value(world.addItem({ kind: "gem", quantity: 2, position: HERE }));
    assert.equal((await inventory.drop(sword.id)).code, "too_many_items");
    assert.deepEqual([world.worldItems(), inventory.item(sword.id)], [gems, sword]);
    value(await inventory.pickUp(gems[0].id));
    value(await inventory.drop(sword.id));
  });

  it("are moved one by one by the game, rest on its ground, and are saved where they end", async () => {
    const options = { store: memoryStore(), world: { save: "island", ground: ({ x, y }) => ({ x, y, z: -1 }) } };
    const { room, plugin, world } = await startGame(options);
    const { inventory, own, caughtUp } = await join(room, { user: "alice" });
    const [rolling] = value(world.addItem({ kind: "gem", quantity: 2, position: HERE }));
    value(await inventory.drop(give(plugin, "sword", own).id));
    const xs = async (x) => {
      value(world.moveItem(rolling.id, { x, y: 0 }));
      await caughtUp();
      return inventory.worldItems().map(({ position }) => position.x);
    };
    assert.deepEqual(
      [await xs(5), await xs(500), await xs(3)],
      [
        [5, 0, 0],
        [0, 0],
        [3, 0, 0],
      ],
    );
    assert.equal(world.moveItem("none", HERE).code, "not_found");
    await room.disconnect();

    const again = (await startGame(options)).world.worldItems().toSorted((a, b) => (a.id < b.id ? -1 : 1));
    assert.deepEqual(
      again.map(({ position }) => position),
      [{ x: 3, y: 0 }, HERE, { x: 0, y: 0, z: -1 }],
    );
  });
});

describe("a hauled world item", () => {
  const setUp = async (item = {}) => {
    const game = await startGame();
    const [alice, bob] = [await join(game.room), await join(game.room)];
    const [anvil] = value(game.world.addItem({ kind: "anvil", position: HERE, ...item }));
    value(await alice.inventory.haul(anvil.id));
    return { ...game, alice, bob, anvil };
  };

  it("follows its player without being taken in, and is nobody else's to touch", async () => {
    const { room, world, alice, bob, anvil } = await setUp();
    assert.deepEqual(alice.inventory.items(alice.inventory.id), []);
    for (const verb of ["pickUp", "haul", "open"]) assert.equal((await bob.inventory[verb](anvil.id)).code, "locked");
    const [gem] = value(world.addItem({ kind: "gem", position: HERE }));
    assert.equal((await alice.inventory.haul(gem.id)).code, "busy");

    const position = { x: 6, y: 0 };
    room.positions.set(alice.sessionId, position);
    await bob.caughtUp();
    assert.deepEqual(bob.inventory.worldItems()[0], { ...anvil, position, hauledBy: alice.sessionId });
    value(await alice.inventory.putDown());
    room.positions.set(alice.sessionId, HERE);
    await bob.caughtUp();
    assert.deepEqual(bob.inventory.worldItems()[0], { ...anvil, position });
  });

  it("falls where its player leaves", async () => {
    const { room, alice, bob, anvil } = await setUp();
    room.positions.set(alice.sessionId, { x: 1, y: 1 });
    await bob.caughtUp();
    await alice.connection.leave();
    await until(bob.inventory, () => !bob.inventory.worldItems()[0].hauledBy);
    assert.deepEqual(bob.inventory.worldItems(), [{ ...anvil, position: { x: 1, y: 1 } }]);
    value(await bob.inventory.haul(anvil.id));
  });

  it("does not despawn in the hands", async () => {
    const pass = stopClock();
    const { world, alice } = await setUp({ despawnMs: 100 });
    pass(100);
    await alice.caughtUp();
    value(await alice.inventory.putDown());
    assert.equal(world.worldItems().length, 1);
    pass(100);
    await until(alice.inventory, () => alice.inventory.worldItems().length === 0);
  });
});
