import assert from "node:assert/strict";
import { memoryStore } from "colyseus-inventory";
import { catalogWith } from "../support/catalog.ts";
import { stopClock } from "../support/clock.ts";
import { assertInSync, beforeNextPatch, give, HERE, join, startGame, until, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";
import { PAUSED } from "../support/paused.ts";

const kinds = (items) => items.map(({ kind }) => kind).sort();
const catalog = catalogWith({
  lootTables: [
    { id: "one-gem", guaranteed: [{ kind: "gem" }] },
    { id: "by-class", guaranteed: [{ kind: "gem" }, { kind: "sword", when: { class: "knight" } }] },
    { id: "coins", guaranteed: [{ kind: "coin", quantity: 101 }] },
    { id: "knights-only", guaranteed: [{ kind: "sword", when: { class: "knight" } }] },
    { id: "purse", guaranteed: [{ kind: "bag", contents: [{ kind: "coin", quantity: 150 }, { table: "one-gem" }] }] },
  ],
});

describe("chests", () => {
  it("gives one item to one of two players who take it in one tick", async () => {
    const { room, plugin, world } = await startGame();
    const players = [await join(room), await join(room)];
    const chest = value(world.addChest({ id: "box", template: "crate", position: HERE })).inventory;
    const gem = give(plugin, "gem", { parent: chest });
    for (const { inventory } of players) assert.equal(value(await inventory.open("box")), chest);

    room.patchRate = PAUSED;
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

  it("checks reach on every request, and closes out of reach", async () => {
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
    assert.deepEqual(inventory.opened(), [{ id: chest.parent, ...chest, access: "full", chest: "box" }]);

    room.positions.set(sessionId, { x: 1, y: 0, z: 0.1 });
    const refused = await beforeNextPatch(room, alice, () => [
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
    await assertInSync(plugin, alice);

    room.positions.set(sessionId, { x: 50, y: 0 });
    await alice.caughtUp();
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

  it("refuses a take from a chest that the game has removed", async () => {
    const { room, plugin, world } = await startGame({ catalog });
    const alice = await join(room);
    value(world.addChest({ id: "box", template: "crate", position: HERE, loot: "one-gem" }));
    const [gem] = alice.inventory.items(value(await alice.inventory.open("box")));

    const [take] = await beforeNextPatch(room, alice, () => {
      value(world.removeChest("box"));
      return [alice.inventory.move(gem.id, alice.own)];
    });
    assert.equal(take.code, "not_found");
    assert.deepEqual([plugin.item(gem.id), alice.inventory.item(gem.id)], [undefined, undefined]);
    await assertInSync(plugin, alice);
  });

  it("asks the game's rule on every request, and shuts when it changes its mind", async () => {
    let rule = () => "It needs a key.";
    const { room, plugin, world } = await startGame({ catalog, world: { canOpen: (...all) => rule(...all) } });
    const [alice, bob] = [await join(room), await join(room)];
    value(world.addChest({ id: "box", template: "crate", position: HERE, loot: "one-gem" }));
    assert.deepEqual(await alice.inventory.open("box"), { ok: false, code: "vetoed", message: "It needs a key." });

    rule = ({ sessionId }, { id }) => sessionId === alice.sessionId && id === "box";
    assert.equal((await bob.inventory.open("box")).code, "vetoed");
    const [gem] = alice.inventory.items(value(await alice.inventory.open("box")));
    const [take] = await beforeNextPatch(room, alice, () => {
      rule = () => false;
      return [alice.inventory.move(gem.id, alice.own)];
    });
    assert.equal(take.code, "vetoed");
    await assertInSync(plugin, alice);

    for (rule of [async () => true, () => "yes" && 1, () => assert.fail("broken")]) {
      assert.equal((await alice.inventory.open("box")).code, "vetoed");
    }
    assert.match(takeLogs(), /world.canOpen failed/);
  });

  it("rolls on the first opening, with the context of whoever opens it", async () => {
    const asked = [];
    const lootContext = ({ id, client }) => asked.push([id, client.sessionId]) && { class: "knight" };
    const { room, plugin, world } = await startGame({ catalog, world: { lootContext } });
    const [alice, bob] = [await join(room), await join(room)];
    const options = { id: "box", template: "crate", position: HERE, loot: "by-class", rollOnOpen: true };
    const { inventory } = value(world.addChest(options));
    assert.deepEqual(plugin.items(inventory), []);

    value(await bob.inventory.open("box"));
    assert.deepEqual(kinds(bob.inventory.items(inventory)), ["gem", "sword"]);
    value(await bob.inventory.moveAll({ parent: inventory }, bob.own));
    value(await alice.inventory.open("box"));
    assert.deepEqual([alice.inventory.items(inventory), asked], [[], [["box", bob.sessionId]]]);
  });

  it("gives each player loot of their own, once, across rejoins and restarts", async () => {
    const options = { catalog, store: memoryStore(), world: { save: "island" } };
    const visit = async ({ room }, user) => {
      const player = await join(room, { user });
      const parent = value(await player.inventory.open("box"));
      return { ...player, parent, found: player.inventory.items(parent) };
    };
    const first = await startGame(options);
    value(first.world.addChest({ id: "box", template: "crate", position: HERE, loot: "one-gem", personal: true }));
    const [alice, bob] = [await visit(first, "alice"), await visit(first, "bob")];
    assert.deepEqual([kinds(alice.found), kinds(bob.found)], [["gem"], ["gem"]]);
    assert.equal((await alice.inventory.move(bob.found[0].id, alice.own)).code, "not_found");
    value(await alice.inventory.move(alice.found[0].id, alice.own));
    await assertInSync(first.plugin, alice, [alice.parent]);
    await first.room.disconnect();

    const second = await startGame(options);
    assert.deepEqual([(await visit(second, "alice")).found, (await visit(second, "bob")).found], [[], bob.found]);
    value(second.world.removeChest("box"));
    assert.equal(second.plugin.item(bob.found[0].id), undefined);
  });

  it("lets nothing into a take-only chest, or a bag in it", async () => {
    const { room, plugin, world } = await startGame({ catalog });
    const { inventory, own } = await join(room);
    value(world.addChest({ id: "box", template: "crate", position: HERE, loot: "purse", takeOnly: true }));
    const chest = { parent: value(await inventory.open("box")) };
    const [[bag], sword] = [inventory.itemsIn(chest), give(plugin, "sword", own)];
    const coins = inventory.items(bag.id).find(({ kind }) => kind === "coin");
    value(await inventory.move(coins.id, own, { quantity: 1 }));
    const refused = await Promise.all([
      inventory.move(sword.id, chest),
      inventory.move(sword.id, { parent: bag.id }),
      inventory.swap(sword.id, coins.id),
      inventory.moveAll(own, chest),
    ]);
    assert.deepEqual(new Set(refused.map(({ code }) => code)), new Set(["read_only"]));
    assert.equal(inventory.can((tx) => tx.move(sword.id, chest)).code, "read_only");
    value(await inventory.move(bag.id, own));
    assert.deepEqual([inventory.count(inventory.id, "coin"), inventory.count(inventory.id, "gem")], [150, 1]);
  });

  it("restocks a while after a take, and keeps what a player left", async () => {
    const pass = stopClock();
    const { room, plugin, world } = await startGame({ catalog });
    const { inventory, own, caughtUp } = await join(room);
    value(world.addChest({ id: "box", template: "crate", position: HERE, loot: "one-gem", restockMs: 1000 }));
    const parent = value(await inventory.open("box"));
    const after = async (ms) => {
      pass(ms);
      await caughtUp();
      return kinds(inventory.items(parent));
    };
    assert.deepEqual(await after(5000), ["gem"]);
    value(await inventory.moveAll({ parent }, own));
    value(await inventory.move(give(plugin, "sword", own).id, { parent }));
    assert.deepEqual(
      [await after(999), await after(1), await after(5000)],
      [["sword"], ["gem", "sword"], ["gem", "sword"]],
    );
  });

  it("restocks after a roll that gave nothing, and not after mere tidying", async () => {
    const pass = stopClock();
    const context = {};
    const { room, world } = await startGame({ catalog, world: { lootContext: () => ({ ...context }) } });
    const { inventory, caughtUp } = await join(room);
    const rules = { template: "crate", position: HERE, restockMs: 1000, rollOnOpen: true };
    for (const loot of ["knights-only", "coins"]) value(world.addChest({ id: loot, loot, ...rules }));
    const [empty, full] = [value(await inventory.open("knights-only")), value(await inventory.open("coins"))];
    value(await inventory.split(inventory.items(full)[0].id, { quantity: 5 }));
    value(await inventory.sort({ parent: full }));
    context.class = "knight";
    pass(1000);
    await caughtUp();
    assert.deepEqual([inventory.count(empty, "sword"), inventory.count(full, "coin")], [1, 101]);
  });

  for (const rule of ["rollOnOpen", "personal", "save"]) {
    it(`makes what fits, and tells the game of the rest, when a chest with ${rule} is opened`, async () => {
      const { room, plugin, world } = await startGame({ catalog });
      const events = [];
      plugin.on("overflow", (event) => events.push(event));
      value(world.addChest({ id: "box", template: "tiny", position: HERE, loot: "coins", [rule]: true }));
      const parent = value(await (await join(room)).inventory.open("box"));
      assert.deepEqual(
        [plugin.count(parent, "coin"), events],
        [100, [{ id: "box", drops: [{ kind: "coin", quantity: 1 }] }]],
      );
    });
  }
});

describe("spilling", () => {
  it("moves all but what the game keeps into a corpse, which goes when it is empty", async () => {
    const { room, plugin, world } = await startGame();
    const [alice, bob] = [await join(room), await join(room)];
    const bag = give(plugin, "bag", { ...alice.own, container: "equipment" });
    give(plugin, "coin", { parent: bag.id }, { quantity: 40 });
    give(plugin, "helmet", { ...alice.own, container: "equipment" });
    give(plugin, "gem", { ...alice.own, container: "belt" });
    give(plugin, "sword", { ...alice.own, container: "pockets" });
    assert.throws(() => world.spill(alice.sessionId, { keep: ["belts"] }), /Did you mean "belt"/);
    assert.deepEqual([plugin.items(alice.inventory.id).length, world.chests()], [5, []]);

    const corpse = value(world.spill(alice.sessionId, { keep: ["belt", "Head"] }));
    assert.deepEqual(kinds(plugin.items(alice.inventory.id)), ["gem", "helmet"]);
    const parent = value(await bob.inventory.open(corpse.id));
    assert.deepEqual(kinds(bob.inventory.items(parent)), ["bag", "coin", "sword"]);
    assert.deepEqual(value(await bob.inventory.moveAll({ parent }, bob.own)), []);
    await until(bob.inventory, () => bob.inventory.chests().length === 0);
    assert.equal(bob.inventory.count(bob.inventory.id, "coin"), 40);
  });

  it("needs a position for a player who has none, and can give the corpse a time", async () => {
    const pass = stopClock();
    const { room, plugin, world } = await startGame();
    const alice = await join(room);
    const gem = give(plugin, "gem", alice.own);
    room.positions.set(alice.sessionId, undefined);
    assert.equal(world.spill(alice.sessionId).code, "out_of_reach");
    const corpse = value(world.spill(alice.sessionId, { position: { x: 7, y: 7 }, despawnMs: 500 }));
    assert.deepEqual([corpse.position, plugin.inventoryOf(gem.id).id], [{ x: 7, y: 7 }, corpse.inventory]);
    pass(500);
    await alice.caughtUp();
    assert.deepEqual([world.chests(), plugin.item(gem.id)], [[], undefined]);
  });
});
