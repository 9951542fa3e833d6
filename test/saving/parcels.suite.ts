import assert from "node:assert/strict";
import { defineVerb, InventoryEngine, SavedInventories } from "colyseus-inventory";
import { catalog, catalogWith } from "../support/catalog.ts";
import { give, join, startGame, until, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";
import { keysOf, leave, savedItems } from "./support.ts";

const parcels = {
  recipient: async (_, to) => (to === "nobody" ? undefined : to),
  sender: ({ auth }) => `Sir ${auth.id}`,
};
const arrived = ({ inventory }, count = 1) => until(inventory, () => inventory.inbox().parcels.length === count);
const withRing = catalogWith({ items: [{ kind: "ring", name: "Ring", tags: { "item/bound": {} } }] });

export function parcelsSuite(newStore) {
  async function setUp(options = {}) {
    const store = await newStore();
    const game = await startGame({ store, parcels, ...options });
    const alice = await join(game.room, { user: "alice" });
    const gem = () => give(game.plugin, "gem", alice.own).id;
    return { store, saved: new SavedInventories({ catalog, store }), alice, gem, ...game };
  }

  for (const where of ["offline", "in the same room", "in another room"]) {
    it(`arrives whole, with its note, for a recipient who is ${where}`, async () => {
      const { store, saved, alice, room, plugin } = await setUp();
      const other = where === "in another room" ? (await startGame({ store })).room : room;
      let bob = where === "offline" ? undefined : await join(other, { user: "bob" });
      const bag = give(plugin, "bag", alice.own, { state: { label: "mine" } });
      const inside = give(plugin, "coin", { parent: bag.id, x: 2, y: 3 }, { quantity: 7 });
      const stacks = [0, 1].map((y) => give(plugin, "coin", { ...alice.own, x: 5, y }, { quantity: 2 }).id);
      const id = value(await alice.inventory.send([inside.id, bag.id, ...stacks], "bob", { note: "<b>Hi</b>\n" }));
      assert.deepEqual(alice.inventory.items(alice.inventory.id), []);
      assert.deepEqual(await savedItems(store, { owner: "alice" }), []);

      bob ??= await join(other, { user: "bob" });
      await arrived(bob);
      const [{ sentAt, ...parcel }] = bob.inventory.inbox().parcels;
      assert.deepEqual(parcel, {
        id,
        items: [bag.id, ...stacks],
        note: "<b>Hi</b>\n",
        sender: "Sir alice",
        returned: false,
      });
      assert.deepEqual([bob.inventory.item(inside.id), bob.inventory.item(bag.id).state], [inside, { label: "mine" }]);
      assert.deepEqual(alice.inventory.moduleState("parcels"), {});
      value(await bob.inventory.move(bag.id, bob.own));
      assert.deepEqual(bob.inventory.inbox().parcels[0].items, stacks);
      value(await bob.inventory.moveAll({ parent: bob.inventory.inbox().id }, bob.own));
      assert.deepEqual(bob.inventory.inbox().parcels, []);

      assert.deepEqual(await keysOf(store), ["player:alice", "player:bob"]);
      assert.deepEqual(await store.waitingGrants(["player:alice", "player:bob"]), []);
      const [{ type, from, to, reason }] = await saved.history({ item: bag.id });
      assert.deepEqual([type, from, to, reason], ["transferred", "player:alice", "player:bob", "send"]);
    });
  }

  it("stays with its sender if its save is undone", async () => {
    const { store, alice, gem, plugin } = await setUp({ limits: { pendingParcels: 1 } });
    const id = gem();
    value(await plugin.saved());
    store.rejectNextSave();
    assert.equal((await alice.inventory.send([id], "bob")).code, "store_unavailable");
    assert.match(takeLogs(), /rejected a save/);
    assert.equal(alice.inventory.item(id).place.parent, alice.own.parent);
    assert.deepEqual(await keysOf(store), ["player:alice"]);
    value(await alice.inventory.send([id], "bob"));
  });

  it("is sent from an unsaved inventory, by a room that holds nothing", async () => {
    const store = await newStore();
    const { room, plugin } = await startGame({ store });
    const pay = (tx, owner) => tx.send([tx.add("gem", { parent: "bank" })[0].id], owner, { sender: "The bank" });
    value(plugin.createInventory("bank", "crate"));
    value(plugin.transact((tx) => ["bob", 7].map((owner) => pay(tx, owner))));
    value(await plugin.saved());
    for (const user of ["bob", 7])
      assert.equal((await join(room, { user })).inventory.inbox().parcels[0].sender, "The bank");
  });

  it("does not arrive before its time", async () => {
    const { alice, gem, plugin } = await setUp();
    const notBefore = Date.now() + 150;
    value(plugin.send([gem()], "alice", { notBefore }));
    await arrived(alice);
    assert.ok(Date.now() >= notBefore);
  });

  it("returns if it has not arrived in time, and then no longer goes to its recipient", async () => {
    const { store, alice, gem, room, plugin } = await setUp({ saving: { grantPollMs: 20 } });
    const id = gem();
    value(plugin.send([id], "bob", { returnAfterMs: 50, note: "Late" }));
    await arrived(alice);
    assert.partialDeepStrictEqual(alice.inventory.inbox().parcels, [{ items: [id], note: "Late", returned: true }]);
    assert.deepEqual((await join(room, { user: "bob" })).inventory.inbox().items, []);

    value(plugin.send([id], "carol", { returnAfterMs: 0, notBefore: Date.now() + 100 }));
    await leave(store, alice, "alice");
    const carol = await join(room, { user: "carol" });
    const again = await join(room, { user: "alice" });
    await arrived(again);
    assert.deepEqual([again.inventory.inbox().items[0].id, carol.inventory.inbox().items], [id, []]);
  });

  it("bounds a sender's parcels by any verb and over logins, until they arrive", async () => {
    const post = defineVerb({
      name: "game/post",
      run: ({ tx, inventory }) => tx.send([tx.add("gem", { parent: inventory })[0].id], "bob"),
    });
    const { store, alice, gem, room, plugin } = await setUp({ verbs: [post], limits: { pendingParcels: 2 } });
    const outcomes = await Promise.all([gem(), gem(), gem()].map((id) => alice.inventory.send([id], "bob")));
    assert.deepEqual(
      outcomes.map(({ code }) => code),
      [undefined, undefined, "too_many_items"],
    );
    await leave(store, alice, "alice");
    const { inventory } = await join(room, { user: "alice" });
    assert.equal((await inventory.perform(post)).code, "too_many_items");
    await join(room, { user: "bob" });
    value(await plugin.saved());
    while (!(await inventory.perform(post)).ok);
  });

  it("waits while the inbox has 50 parcels", async () => {
    const { alice, plugin } = await setUp({ saving: { grantPollMs: 20 } });
    value(plugin.createInventory("bank", "crate"));
    for (let count = 0; count < 51; count++) value(plugin.send([give(plugin, "coin", { parent: "bank" }).id], "alice"));
    await arrived(alice, 50);
    assert.equal(value(await alice.inventory.moveAll({ parent: alice.inventory.inbox().id }, alice.own)).length, 0);
    assert.equal(alice.inventory.count(alice.inventory.id, "coin"), 50);
    await arrived(alice, 1);
  });

  it("refuses what may not be sent, and changes nothing", async () => {
    const { store, alice, gem, room, plugin } = await setUp({ catalog: withRing });
    const [id, ring] = [gem(), give(plugin, "ring", alice.own).id];
    const bobs = give(plugin, "gem", (await join(room, { user: "bob" })).own).id;
    for (const [code, ...request] of [
      ["not_found", [id], "nobody"],
      ["not_accepted", [id], "alice"],
      ["not_found", [id, bobs], "carol"],
      ["bound", [id, ring], "bob"],
      ["bad_request", [id, id], "bob"],
      ["bad_request", [], "bob"],
      ["bad_request", [id], "bob", { note: "x".repeat(501) }],
    ]) {
      assert.equal((await alice.inventory.send(...request)).code, code, JSON.stringify(request));
    }
    for (const options of [{ notBefore: new Date() }, { returnAfterMs: -1 }, { sender: "" }, { from: "me" }]) {
      assert.equal(plugin.send([id], "bob", options).code, "bad_request");
    }
    value(plugin.createInventory("bank", "warehouse"));
    const many = value(plugin.add("gem", { parent: "bank" }, { quantity: 1001 })).map((item) => item.id);
    assert.equal(plugin.send(many, "bob").code, "too_many_items");
    assert.equal(plugin.send([many[0]], "bob", { returnAfterMs: 1 }).code, "bad_request");
    assert.equal(new InventoryEngine(catalog).send([id], "bob").code, "not_accepted");
    assert.deepEqual(await keysOf(store), ["player:alice", "player:bob"]);

    value(plugin.send([ring], "alice"));
    await arrived(alice);
    value(await alice.inventory.move(ring, alice.own));
  });

  it("does not tell a player what a faulty `recipient` returned", async () => {
    const { alice, gem } = await setUp({ parcels: { recipient: () => "owner-17\n" } });
    const { ok, message } = await alice.inventory.send([gem()], "bob");
    assert.equal(ok, false);
    assert.doesNotMatch(message, /owner-17/);
  });

  it("does not wait for a poll if it comes due while other mail is being collected", async () => {
    const { store, alice, gem, room, plugin } = await setUp({ saving: { grantPollMs: 600_000 } });
    const notBefore = Date.now() + 300;
    for (const options of [{ notBefore }, {}]) value(plugin.send([gem()], "bob", options));
    value(await alice.inventory.sort(alice.own));
    store.intercept("load", async (call, key) => {
      while (key.includes("parcel") && Date.now() <= notBefore) await room.waitForNextPatch();
      return call();
    });
    await arrived(await join(room, { user: "bob" }), 2);
  });

  it("is off for players until the game names who may receive", async () => {
    const { alice, gem } = await setUp({ parcels: undefined });
    assert.equal((await alice.inventory.send([gem()], "bob")).code, "not_accepted");
  });

  it("waits whole for a catalog that has its kinds", async () => {
    const { store, alice, gem, room, plugin } = await setUp({ catalog: withRing });
    value(plugin.createInventory("bank", "crate", { belongsTo: null }));
    const ring = give(plugin, "ring", { parent: "bank" }).id;
    value(plugin.send([ring, gem()], "bob"));
    value(await alice.inventory.sort(alice.own));
    const older = (await join((await startGame({ store })).room, { user: "bob" })).inventory.inbox();
    assert.deepEqual([older.items, older.unavailable], [[], [{ id: ring, kind: "ring", quantity: 1 }]]);
    assert.equal((await join(room, { user: "bob" })).inventory.inbox().items.length, 2);
  });

  it("waits with grants in a room that does not deliver, which can hide the inbox", async () => {
    const { store, saved, alice, gem, room, plugin } = await setUp();
    const waiting = give(plugin, "sword", { parent: alice.inventory.inbox().id });
    value(plugin.send([gem()], "alice", { notBefore: Date.now() + 1e6 }));
    const raid = await startGame({ store, inbox: { deliver: false, visible: false } });
    const raider = await join(raid.room, { user: "alice" });
    value(await saved.grant("alice", [{ kind: "coin" }], { key: "order" }));
    value(raid.plugin.send([give(raid.plugin, "helmet", raider.own).id], "alice"));
    // An edit is run all the same, and after the rest has been looked at.
    value(await saved.perform("alice", [{ verb: "sort" }], { key: "sort" }));
    await raider.caughtUp();
    assert.deepEqual([raider.inventory.items(raider.inventory.id), raider.inventory.inbox().items], [[], []]);
    assert.equal(raider.inventory.item(waiting.id), undefined);
    assert.equal((await raider.inventory.move(waiting.id, raider.own)).code, "not_found");

    const { inventory } = await join(room, { user: "alice" });
    assert.deepEqual([inventory.count(inventory.id, "coin"), inventory.inbox().items.length], [1, 2]);
  });

  it("pays a grant into the inventory that it names, once that is loaded", async () => {
    const { saved, alice, plugin } = await setUp();
    const grant = async (key) => value(await saved.grant("alice", [{ kind: "gem" }], { key, name: "stash" }));
    await grant("one");
    const { id } = value(await plugin.loadInventory(alice, { name: "stash", template: "crate" }));
    assert.deepEqual([plugin.count(id, "gem"), plugin.count(alice.inventory.id, "gem")], [1, 0]);
    value(plugin.show(alice, id));
    await grant("two");
    await until(alice.inventory, () => alice.inventory.count(id, "gem") === 2);
  });
}
