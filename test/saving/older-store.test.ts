import assert from "node:assert/strict";
import { SavedInventories } from "colyseus-inventory";
import { catalog } from "../support/catalog.ts";
import { give, join, startGame, until, value } from "../support/game.ts";
import { watchedStore } from "../support/watched-store.ts";
import { olderStore } from "./older-store.ts";
import { keysOf, savedItems } from "./support.ts";

const BANK = { name: "guild", template: "crate" };

describe("a store that was written for 0.1.0", () => {
  async function setUp() {
    const store = watchedStore(olderStore());
    const game = await startGame({ store, parcels: { recipient: (_, to) => to } });
    const alice = await join(game.room, { user: "alice" });
    return { ...game, store, alice, saved: new SavedInventories({ catalog, store }) };
  }

  it("saves players and pays grants, and keeps no deposits", async () => {
    const { room, plugin, store, alice, saved } = await setUp();
    value(plugin.createInventory("pile", "crate"));
    value(plugin.show(alice, "pile", { access: "full" }));
    const { id } = give(plugin, "coin", alice.own, { quantity: 50 });
    value(await alice.inventory.move(id, { parent: "pile" }, { quantity: 20 }));
    await Promise.all([store.closed(), room.disconnect()]);
    assert.deepEqual(await keysOf(store), ["player:alice"]);

    value(await saved.grant("alice", [{ kind: "gem" }], { key: "gift" }));
    const { inventory } = await join((await startGame({ store })).room, { user: "alice" });
    const counts = ["coin", "gem"].map((kind) => inventory.count(inventory.id, kind));
    assert.deepEqual([counts, inventory.inbox().items], [[30, 1], []]);
  });

  it("shares an inventory between rooms and a script", async () => {
    const { plugin, store, alice, saved } = await setUp();
    const other = await startGame({ store });
    const bob = await join(other.room, { user: "bob" });
    const { id: parent } = value(await plugin.openShared(alice, { ...BANK, access: "full" }));
    value(await other.plugin.openShared(bob, { ...BANK, access: "full" }));
    const { id } = give(plugin, "coin", alice.own, { quantity: 50 });
    value(await alice.inventory.move(id, { parent }));
    value(await saved.withShared(BANK, (tx) => tx.spend("coin", { parent }, { quantity: 5 })));
    await until(bob.inventory, () => bob.inventory.count(parent, "coin") === 45);
    value(await bob.inventory.move(id, bob.own, { quantity: 20 }));
    assert.deepEqual(await savedItems(store, { shared: BANK.name }), [["coin", 25]]);
    assert.deepEqual(await savedItems(store, { owner: "bob" }), [["coin", 20]]);
  });

  it("refuses what it would lose, and names the upgrade", async () => {
    const { plugin, store, alice, saved } = await setUp();
    const { id } = give(plugin, "gem", alice.own);
    const outcomes = [
      await alice.inventory.send([id], "bob"),
      plugin.transact((tx) => tx.send([id], "bob")),
      await saved.withShared(BANK, (tx, parent) => tx.send([tx.add("gem", { parent })[0].id], "bob")),
      await saved.perform("alice", [{ verb: "remove", item: id }], { key: "edit" }),
      await saved.erase("alice"),
      await saved.export("alice"),
      await saved.import("bob", { template: "player" }),
    ];
    for (const { code, message } of outcomes)
      assert.match(`${code} ${message}`, /^not_accepted .*findGrant.*"Upgrading" in the changelog/);
    await plugin.saved();
    assert.deepEqual(await savedItems(store, { owner: "alice" }), [["gem", 1]]);
    assert.deepEqual(await store.waitingGrants(["player:alice", "player:bob"]), []);
  });
});
