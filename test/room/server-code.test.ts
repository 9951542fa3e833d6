import assert from "node:assert/strict";
import { addLoot, memoryStore, SavedInventories } from "colyseus-inventory";
import { catalog, catalogWith } from "../support/catalog.ts";
import { give, HERE, join, startGame, value } from "../support/game.ts";

describe("a game's server code", () => {
  it("reads through a player only what that player sees", async () => {
    const { room, plugin, world } = await startGame();
    const [alice, bob] = [await join(room), await join(room)];
    const [own, other] = [give(plugin, "gem", alice.own), give(plugin, "gem", bob.own)];
    const player = plugin.player(alice.sessionId);
    const seen = () => [player.item(own.id), player.item(other.id), player.count(bob.own.parent, "gem")];
    assert.deepEqual(seen(), [own, undefined, 0]);
    value(plugin.show(alice.sessionId, bob.own.parent));
    assert.deepEqual(seen(), [own, other, 1]);
    plugin.hide(alice.sessionId, bob.own.parent);

    const [bag] = value(world.addItem({ id: "lying", kind: "bag", position: HERE }));
    value(world.addChest({ id: "box", template: "crate", position: HERE }));
    for (const id of [bag.id, "box"]) {
      const parent = value(await alice.inventory.open(id));
      assert.deepEqual([player.opened()[0].parent, alice.inventory.opened()[0].parent], [parent, parent]);
      value(await alice.inventory.close(id));
    }
    assert.deepEqual(alice.inventory.worldItem(bag.id), bag);
    assert.equal(alice.inventory.chest("box").template, "crate");
    assert.equal(alice.inventory.cellsOf(own.id), alice.inventory.cellsOf(own.id));
  });

  it("puts a transaction's reason in history", async () => {
    const store = memoryStore();
    const { room, plugin } = await startGame({ store });
    const [alice, bob] = [await join(room, { user: "alice" }), await join(room, { user: "bob" })];
    const gem = give(plugin, "gem", alice.own);
    value(plugin.transact((tx) => tx.move(gem.id, bob.own), { reason: "gift" }));
    assert.equal(plugin.transact((tx) => tx.remove(gem.id), { asker: {} }).code, "bad_request");
    value(await plugin.saved());
    const [row] = await new SavedInventories({ catalog, store }).history({ item: gem.id });
    assert.deepEqual([row.from, row.to, row.reason], ["player:alice", "player:bob", "gift"]);
    const copy = await new SavedInventories({ catalog, store }).read({ owner: "bob" });
    assert.deepEqual([copy.timesOf(gem.id).updatedAt, copy.timesOf("nothing")], [row.at, undefined]);
  });

  it("cannot name an inventory with an id that a stored item may have", async () => {
    const store = memoryStore();
    const first = await startGame({ store });
    const bag = give(first.plugin, "bag", (await join(first.room, { user: "alice" })).own);
    await first.room.disconnect();
    const { plugin } = await startGame({ store });
    assert.equal(plugin.createInventory(bag.id, "crate").code, "bad_request");
    for (const id of ["shop/1.2", "shop"]) value(plugin.createInventory(id, "crate"));
  });

  it("gives rolled loot with its contents, and hears what did not fit", async () => {
    const guaranteed = [
      { kind: "bag", contents: [{ kind: "gem" }] },
      { kind: "anvil" },
      { kind: "coin", quantity: 150 },
    ];
    const { plugin } = await startGame({ catalog: catalogWith({ lootTables: [{ id: "boss", guaranteed }] }) });
    const reasons = new Set();
    plugin.on("added", ({ reason }) => reasons.add(reason));
    const into = (id) => ({ parent: value(plugin.createInventory(id, "player")).id });
    const to = into("a");
    const { items, overflow } = value(plugin.addLoot("boss", to, { reason: "kill" }));
    assert.deepEqual(
      items.map(({ kind, quantity }) => `${kind} ${quantity}`),
      ["bag 1", "coin 100", "coin 50"],
    );
    assert.deepEqual(
      [plugin.count(items[0].id, "gem"), overflow, [...reasons]],
      [1, [{ kind: "anvil", quantity: 1 }], ["kill"]],
    );

    const rolled = (id, seed) =>
      value(plugin.addLoot("SECRET-TABLE", into(id), { seed })).items.map(({ quantity }) => quantity);
    assert.deepEqual(rolled("b", 1), rolled("c", 1));
    assert.notDeepEqual(rolled("d", 1), rolled("e", 2));
    const unlock = (tx) => [addLoot(tx, "boss", { parent: "b" }), tx.spend("helmet", to)];
    assert.deepEqual([plugin.transact(unlock).code, plugin.count("b", "bag")], ["not_enough", 0]);
    const refusals = [
      plugin.addLoot("none", to),
      plugin.addLoot("boss", { parent: "none" }),
      plugin.addLoot("boss", to, { sed: 1 }),
    ];
    assert.deepEqual(
      refusals.map(({ code }) => code),
      ["not_found", "not_found", "bad_request"],
    );
  });
});
