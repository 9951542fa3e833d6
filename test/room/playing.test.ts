import assert from "node:assert/strict";
import { Client as AliasClient } from "colyseus.js";
import { connectInventory } from "colyseus-inventory/client";
import { assertInSync, give, HERE, join, joinPlain, startGame, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";
import { testServer } from "../support/server.ts";

describe("a player in a room", () => {
  it("has what onJoin added as soon as connectInventory resolves", async () => {
    const { room } = await startGame(
      {},
      (Game) =>
        class extends Game {
          async onJoin(client) {
            await this.plugins.inventory.saved();
            give(this.plugins.inventory, "coin", { parent: this.plugins.inventory.player(client).id }, { quantity: 7 });
          }
        },
    );
    const inventory = await connectInventory(await (await testServer()).connectTo(room));
    assert.equal(inventory.count(inventory.id, "coin"), 7);
  });

  it("sees each verb's result when its outcome arrives", async () => {
    const { room, plugin } = await startGame();
    const alice = await join(room);
    const { inventory, own } = alice;
    const [coins, sword, bag] = [
      give(plugin, "coin", own, { quantity: 30 }),
      give(plugin, "sword", own),
      give(plugin, "bag", own),
    ];
    await alice.caughtUp();

    value(await inventory.move(bag.id, { ...own, slot: "Backpack" }));
    assert.deepEqual(inventory.item(bag.id).place, { ...own, container: "equipment", slot: "Backpack" });
    const [moved] = value(await inventory.move(sword.id, { parent: bag.id, x: 1, y: 2, rot: 270 }));
    assert.deepEqual(inventory.itemAt({ parent: bag.id, x: 3, y: 2 }), moved);
    const half = value(await inventory.split(coins.id, { quantity: 12, to: { ...own, container: "belt", slot: 1 } }));
    assert.deepEqual([inventory.item(coins.id).quantity, inventory.item(half.id)], [18, half]);
    value(await inventory.swap(coins.id, half.id));
    assert.equal(inventory.item(coins.id).place.slot, 1);
    assert.deepEqual(value(await inventory.moveAll({ parent: bag.id }, { ...own, container: "pockets" })), []);
    assert.deepEqual(inventory.items(bag.id), []);
    value(await inventory.sort(own));
    assert.equal(inventory.itemAt({ ...own, x: 0, y: 0 }).id, sword.id);
    await assertInSync(plugin, alice);
  });

  it("works through the colyseus.js alias", async () => {
    const { room, plugin } = await startGame();
    const inventory = await connectInventory((await joinPlain(room, {}, AliasClient)).connection);
    const gem = give(plugin, "gem", { parent: inventory.id });
    value(await inventory.move(gem.id, { parent: inventory.id, x: 4, y: 3 }));
    assert.equal(inventory.item(gem.id).place.x, 4);
  });

  it("is refused as stale when the server moved the item first", async () => {
    const { room, plugin } = await startGame();
    const alice = await join(room);
    const gem = give(plugin, "gem", alice.own);
    await alice.caughtUp();
    const request = alice.inventory.move(gem.id, { ...alice.own, x: 1, y: 1 });
    value(plugin.move(gem.id, { ...alice.own, x: 2, y: 2 }));
    assert.equal((await request).code, "stale");
    assert.equal(alice.inventory.item(gem.id).place.x, 2);
  });

  it("learns of limits that change at run time, and `can` agrees with the server", async () => {
    const { room, plugin } = await startGame();
    const alice = await join(room);
    const { inventory, own } = alice;
    const gem = give(plugin, "gem", own);
    const fifthSlot = { ...own, container: "belt", slot: 4 };
    await alice.caughtUp();
    assert.equal(inventory.can((tx) => tx.move(gem.id, fifthSlot)).code, "out_of_bounds");
    assert.equal(inventory.can((tx) => tx.add("anvil", own)).code, "too_heavy");

    value(plugin.setSlots({ ...own, container: "belt" }, 5));
    value(plugin.setMaxWeight(inventory.id, null));
    await assertInSync(plugin, alice);
    assert.ok(inventory.can((tx) => tx.add("anvil", own)).ok);
    assert.deepEqual(
      inventory.can((tx) => tx.move(gem.id, fifthSlot)),
      await inventory.move(gem.id, fifthSlot),
    );
  });

  it("acts through the same gate from the server", async () => {
    const { room, plugin, world } = await startGame();
    const [alice, bob] = [await join(room), await join(room)];
    const gem = give(plugin, "gem", bob.own);
    const [near] = value(world.addItem({ kind: "sword", position: HERE }));
    const [far] = value(world.addItem({ kind: "sword", position: { x: 5, y: 0 } }));
    const player = plugin.player(alice.sessionId);
    assert.equal((await player.move(gem.id, alice.own)).code, "not_found");
    assert.equal((await player.pickUp(far.id)).code, "out_of_reach");
    assert.equal(value(await player.pickUp(near.id))[0].id, near.id);
    assert.equal(player.add, undefined);
  });

  it("causes events on the server, whose listeners cannot spoil the verb", async () => {
    const { room, plugin } = await startGame();
    const alice = await join(room);
    const gem = give(plugin, "gem", alice.own);
    const heard = [];
    plugin.on("moved", () => assert.fail("a listener's bug"));
    plugin.on("moved", ({ item, before, reason }) => heard.push([item.id, before.place.x, item.place.x, reason]));
    value(await alice.inventory.move(gem.id, { ...alice.own, x: 3, y: 0 }));
    assert.deepEqual(heard, [[gem.id, 0, 3, "move"]]);
    assert.match(takeLogs(), /a listener's bug/);
  });
});

describe("an inventory that the server shows", () => {
  it("is read-only unless the server says otherwise, and needs no world", async () => {
    const { room, plugin } = await startGame({ world: false });
    const alice = await join(room);
    const { inventory, own } = alice;
    value(plugin.createInventory("shop", "crate"));
    const [gem, sword] = [give(plugin, "gem", { parent: "shop" }), give(plugin, "sword", own)];
    assert.equal((await inventory.move(gem.id, own)).code, "not_found");

    value(plugin.show(alice.sessionId, "shop"));
    await assertInSync(plugin, alice, ["shop"]);
    assert.deepEqual(inventory.opened(), [{ id: "shop", parent: "shop", access: "read" }]);
    assert.equal(inventory.can((tx) => tx.move(gem.id, own)).code, "read_only");
    const refused = await Promise.all([
      inventory.move(gem.id, own),
      inventory.move(sword.id, { parent: "shop" }),
      inventory.swap(sword.id, gem.id),
      inventory.moveAll({ parent: "shop" }, own),
      inventory.sort({ parent: "shop" }),
      inventory.drop(gem.id),
    ]);
    assert.deepEqual(new Set(refused.map(({ code }) => code)), new Set(["read_only"]));

    value(plugin.show(alice.sessionId, "shop", { access: "full" }));
    value(await inventory.move(gem.id, own));
    plugin.hide(alice.sessionId, "shop");
    assert.equal((await inventory.move(gem.id, { parent: "shop" })).code, "not_found");
    assert.equal((await inventory.drop(gem.id)).code, "not_accepted");
    await assertInSync(plugin, alice);
  });

  it("may be another player's, and goes when they do", async () => {
    const { room, plugin } = await startGame();
    const [alice, bob] = [await join(room), await join(room)];
    give(plugin, "gem", bob.own);
    value(plugin.show(alice.sessionId, bob.inventory.id));
    await assertInSync(plugin, alice, [bob.inventory.id]);
    assert.equal(plugin.deleteInventory(bob.inventory.id).code, "locked");
    await bob.connection.leave();
    await assertInSync(plugin, alice);
  });

  it("can be deleted and made again under its id within one patch", async () => {
    const { room, plugin } = await startGame();
    const alice = await join(room);
    for (const template of ["crate", "starter", "starter", "player"]) {
      plugin.deleteInventory("shop");
      value(plugin.createInventory("shop", template));
      give(plugin, "sword", { parent: "shop" });
      value(plugin.show(alice.sessionId, "shop"));
      await assertInSync(plugin, alice, ["shop"]);
    }
  });
});
