import assert from "node:assert/strict";
import { assertInSync, give, HERE, join, startGame, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";

describe("chests", () => {
  it("gives one item to one of two players who take it in one tick", async () => {
    const { room, plugin, world } = await startGame();
    const players = [await join(room), await join(room)];
    const chest = value(world.addChest({ id: "box", template: "crate", position: HERE })).inventory;
    const gem = give(plugin, "gem", { parent: chest });
    for (const { inventory } of players) assert.equal(value(await inventory.open("box")), chest);

    room.patchRate = null;
    const arrived = players.map(
      ({ sessionId }) => new Promise((done) => room.clients.get(sessionId).ref.once("message", done)),
    );
    const requests = players.map(({ inventory, own }) => inventory.move(gem.id, own));
    await Promise.all(arrived);
    room.patchRate = 4;

    const outcomes = await Promise.all(requests);
    assert.deepEqual(outcomes.map(({ code = "won" }) => code).sort(), ["not_found", "won"]);
    for (const [index, player] of players.entries()) {
      assert.equal(player.inventory.count(player.inventory.id, "gem"), Number(outcomes[index].ok));
      await assertInSync(plugin, player, [chest]);
    }
  });

  it("checks reach on every request, and closes out of sight", async () => {
    const { room, plugin, world } = await startGame();
    const alice = await join(room);
    const { inventory, own, sessionId } = alice;
    const chest = {
      parent: value(world.addChest({ id: "box", template: "crate", position: { x: 3, y: 0 } })).inventory,
    };
    const [coins, sword] = [give(plugin, "coin", chest, { quantity: 9 }), give(plugin, "sword", own)];
    assert.equal((await inventory.open("box")).code, "out_of_reach");
    room.positions.set(sessionId, { x: 1, y: 0 });
    assert.equal((await inventory.move(coins.id, own)).code, "not_found", "it must be opened first");
    value(await inventory.open("box"));
    assert.deepEqual(inventory.opened(), [{ id: chest.parent, readOnly: false, chest: "box" }]);

    room.positions.set(sessionId, { x: 1, y: 0, z: 0.1 });
    const refused = await Promise.all([
      inventory.move(coins.id, own),
      inventory.move(sword.id, chest),
      inventory.split(coins.id, { quantity: 1 }),
      inventory.swap(sword.id, coins.id),
      inventory.moveAll(chest, own),
      inventory.moveAll(own, chest),
      inventory.sort(chest),
      inventory.drop(coins.id),
    ]);
    assert.deepEqual(new Set(refused.map(({ code }) => code)), new Set(["out_of_reach"]));

    room.positions.set(sessionId, { x: 50, y: 0 });
    await assertInSync(plugin, alice);
    assert.equal((await inventory.open("box")).code, "not_found");
  });

  it("closes by either id, and when the game removes it", async () => {
    const { room, plugin, world } = await startGame();
    const alice = await join(room);
    const chest = value(world.addChest({ id: "constructor", template: "crate", position: HERE, loot: "SECRET-TABLE" }));
    for (const close of [
      () => alice.inventory.close(chest.id),
      () => alice.inventory.close(chest.inventory),
      () => ({ ok: !plugin.hide(alice.sessionId, chest.id) }),
      () => world.removeChest(chest.id),
    ]) {
      value(await alice.inventory.open("constructor"));
      await assertInSync(plugin, alice, [chest.inventory]);
      assert.equal(alice.inventory.count(chest.inventory, "sword"), 1);
      value(await close());
      await assertInSync(plugin, alice);
    }
    assert.deepEqual([alice.inventory.chests(), world.chests()], [[], []]);
  });

  it("reports loot that does not fit", async () => {
    const { plugin, world } = await startGame();
    const { inventory, overflow } = value(world.addChest({ template: "tiny", position: HERE, loot: "SECRET-TABLE" }));
    assert.deepEqual(overflow[0], { kind: "sword", quantity: 1 });
    assert.equal(plugin.items(inventory).length, 1);
  });
});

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
});

describe("seeding", () => {
  const mapOf = async (seed) => {
    const { plugin, world } = await startGame({ world: { map: "field", seed } });
    const chests = world.chests().map(({ inventory, ...chest }) => ({ ...chest, items: plugin.items(inventory) }));
    return { items: world.worldItems(), chests };
  };

  it("runs a fixed kind, a weighted list, a loot table and a chest", async () => {
    const { items, chests } = await mapOf("one");
    const kindsAt = (x) => items.filter(({ position }) => position.x === x).map(({ kind }) => kind);
    assert.deepEqual(kindsAt(1), ["coin"]);
    assert.match(kindsAt(2).join(), /^(gem|helmet)$/);
    assert.ok(kindsAt(3).includes("sword") && kindsAt(3).length > 1);
    assert.deepEqual(
      chests.map(({ id, items }) => [id, items[0].kind]),
      [["boxed", "sword"]],
    );
  });

  it("makes the same map for the same seed, and another for another or none", async () => {
    assert.deepEqual(await mapOf("one"), await mapOf(() => "one"));
    assert.notDeepEqual(await mapOf("one"), await mapOf("two"));
    const unseeded = await Promise.all([mapOf(), mapOf(), mapOf()]);
    assert.ok(new Set(unseeded.map((map) => JSON.stringify(map))).size > 1);
  });

  it("seeds each id once, and throws on a mistake", async () => {
    const { world } = await startGame();
    assert.deepEqual(world.worldItems(), [], "spawners of other maps do not run");
    value(world.addItem({ id: "welcome", kind: "gem", position: HERE }));
    assert.equal(world.addItem({ id: "welcome", kind: "gem", position: HERE }).code, "already_seeded");
    assert.throws(() => world.addItem({ kind: "gemm", position: HERE }), /Did you mean "gem"/);
    assert.throws(() => world.addItem({ kind: "gem", position: { x: 1 } }), /A position must be/);
    assert.throws(() => world.addItem({ kind: "gem", count: 2, position: HERE }), /"count"/);
    assert.throws(() => world.addChest({ template: "crates", position: HERE }), /Did you mean "crate"/);
    assert.throws(() => world.addChest({ template: "crate", position: HERE, loot: "none" }), /no loot table/);
    assert.equal(world.worldItems().length + world.chests().length, 1);
  });
});
