import assert from "node:assert/strict";
import { defineModule, defineVerb, SavedInventories } from "colyseus-inventory";
import { catalog, catalogWith } from "../support/catalog.ts";
import { give, HERE, join, startGame, until, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";
import { keysOf, leave, savedItems, silence } from "./support.ts";

const PILE = { parent: "pile" };

/** What players put into unsaved inventories. */
export function depositsSuite(newStore) {
  async function setUp(options = {}) {
    const store = await newStore();
    const game = await startGame({ store, ...options });
    value(game.plugin.createInventory("pile", "crate"));
    const [alice, bob] = [await join(game.room, { user: "alice" }), await join(game.room, { user: "bob" })];
    for (const player of [alice, bob]) value(game.plugin.show(player, "pile", { access: "full" }));
    const put = async (player, kind, quantity = 1, to = PILE) =>
      value(await player.inventory.move(give(game.plugin, kind, player.own, { quantity }).id, to))[0];
    /** Closes the room, and gives what each player has once their deposits have returned. */
    const close = async () => {
      await Promise.all([store.closed(), game.room.disconnect()]);
      const next = await startGame({ store });
      for (const user of ["alice", "bob"]) await join(next.room, { user });
      while ((await keysOf(store)).some((key) => key.includes("parcel"))) await next.room.waitForNextPatch();
      return Promise.all(["alice", "bob"].map((owner) => savedItems(store, { owner })));
    };
    return { store, saved: new SavedInventories({ catalog, store }), alice, bob, put, close, ...game };
  }

  it("returns what nobody took, with its ids and contents, and not what the game put there", async () => {
    const { saved, alice, bob, put, close, plugin } = await setUp();
    give(plugin, "helmet", PILE);
    const bag = await put(alice, "bag");
    const inside = await put(alice, "gem", 1, { parent: bag.id, x: 3, y: 2 });
    await put(bob, "coin", 5, { parent: bag.id });
    value(await bob.inventory.move((await put(alice, "sword")).id, bob.own));
    value(await alice.inventory.sort({ ...PILE, container: "main" }));
    value(plugin.setState(inside.id, { cut: true }));
    assert.deepEqual(await close(), [
      [
        ["bag", 1],
        ["gem", 1],
      ],
      [
        ["coin", 5],
        ["sword", 1],
      ],
    ]);
    const copy = await saved.read({ owner: "alice" });
    assert.deepEqual(copy.item(inside.id), { ...inside, state: { cut: true } });
    assert.partialDeepStrictEqual(copy.inbox.parcels, [{ items: [bag.id], returned: true }]);
    const rows = await saved.history({ item: bag.id });
    assert.deepEqual(
      rows.map(({ type, reason }) => `${type} ${reason}`),
      ["made parcelReturned", "destroyed move", "made add"],
    );
  });

  it("keeps each player's share of a stack that merges and splits", async () => {
    const { alice, bob, put, close, plugin } = await setUp();
    const { id } = give(plugin, "coin", PILE, { quantity: 10 });
    await put(alice, "coin", 30);
    await put(bob, "coin", 20);
    assert.equal(plugin.item(id).quantity, 60);
    value(await alice.inventory.split(id, { quantity: 45 }));
    value(await alice.inventory.sort(PILE));
    // His own 20, the game's 10, and 5 of hers.
    value(await bob.inventory.move(plugin.items("pile")[0].id, bob.own, { quantity: 35 }));
    assert.deepEqual(await close(), [[["coin", 25]], [["coin", 35]]]);
  });

  it("does not return what was dropped, spent, forfeit or put there by the game", async () => {
    const { alice, put, close, plugin } = await setUp({ forfeit: ({ id }) => id === "altar" });
    value(plugin.createInventory("altar", "crate"));
    value(plugin.show(alice, "altar", { access: "full" }));
    await put(alice, "gem", 1, { parent: "altar" });
    value(await alice.inventory.move((await put(alice, "helmet")).id, { parent: "altar" }));
    value(await alice.inventory.drop((await put(alice, "bag")).id));
    value(plugin.move(give(plugin, "sword", alice.own).id, PILE));
    await put(alice, "coin", 9);
    value(plugin.spend("coin", PILE, { quantity: 7 }));
    assert.deepEqual(await close(), [[["coin", 2]], []]);
  });

  it("returns those of a personal chest that is closed, and of a chest that despawns", async () => {
    const { alice, put, close, room, world } = await setUp();
    value(world.addChest({ id: "own", template: "crate", position: HERE, personal: true }));
    value(world.addChest({ id: "brief", template: "crate", position: HERE, despawnMs: 200 }));
    await put(alice, "sword", 1, { parent: value(await alice.inventory.open("brief")) });
    value(await alice.inventory.close("brief"));
    await put(alice, "gem", 1, { parent: value(await alice.inventory.open("own")) });
    value(await alice.inventory.close("own"));
    while (world.chest("brief")) await room.waitForNextPatch();
    assert.deepEqual(await close(), [
      [
        ["gem", 1],
        ["sword", 1],
      ],
      [],
    ]);
  });

  it("does not return a payment that a game's verb moves into a shop", async () => {
    const buy = defineVerb({
      name: "game/buy",
      run: ({ tx, inventory }) => void tx.move(tx.items(inventory)[0].id, PILE),
    });
    const { alice, close, plugin } = await setUp({ verbs: [buy] });
    for (const access of ["read", "take"]) {
      value(plugin.show(alice, "pile", { access }));
      give(plugin, "coin", alice.own, { quantity: 5 });
      value(await alice.inventory.perform(buy));
    }
    assert.deepEqual(await close(), [[], []]);
  });

  it("does not return what a module's timer pays out of an inventory that it then deletes", async () => {
    let job = () => {};
    const payout = defineModule({ name: "game/payout", setup: (host) => void host.on("tick", () => job()) });
    const { alice, bob, put, close, room, plugin } = await setUp({ modules: [payout] });
    await put(alice, "coin", 30);
    give(plugin, "coin", bob.own);
    job = () => plugin.transact((tx) => void [tx.moveAll(PILE, bob.own), tx.deleteInventory("pile")]);
    while (plugin.inventoryOf("pile")) await room.waitForNextPatch();
    job = () => {};
    assert.deepEqual(await close(), [[], [["coin", 31]]]);
  });

  it("returns what was crafted from deposits to whoever crafted it", async () => {
    const recipes = [{ id: "cut", inputs: [{ kind: "coin", quantity: 3 }], outputs: [{ kind: "gem" }] }];
    const { alice, bob, put, close, plugin } = await setUp({ catalog: catalogWith({ recipes }) });
    await put(alice, "coin", 6);
    for (const { inventory } of [alice, bob]) value(await inventory.craft("cut", PILE));
    give(plugin, "coin", PILE, { quantity: 3 });
    value(await bob.inventory.craft("cut", PILE));
    assert.deepEqual(await close(), [[["gem", 1]], [["gem", 1]]]);
  });

  it("returns what a station made of deposits to those who left them", async () => {
    const inputs = [{ kind: "coin", quantity: 3 }];
    const recipes = [{ id: "cut", station: "lathe", durationMs: 1, inputs, outputs: [{ kind: "gem" }] }];
    const inventories = [{ id: "lathe", containers: { input: { slots: 3 }, output: { slots: 4 } }, station: {} }];
    const { alice, bob, put, close, plugin, room } = await setUp({ catalog: catalogWith({ recipes, inventories }) });
    const input = { parent: value(plugin.createInventory("lathe", "lathe")).id, container: "input" };
    for (const player of [alice, bob]) value(plugin.show(player, "lathe", { access: "full" }));
    give(plugin, "coin", input, { quantity: 3 });
    for (const player of [alice, bob]) await put(player, "coin", 3, input);
    while (plugin.count("lathe", "gem") < 3) await room.waitForNextPatch();
    assert.deepEqual(await close(), [[["gem", 1]], [["gem", 1]]]);
  });

  it("returns those of a personal chest that went while its owner was away", async () => {
    const { store, alice, put, close, room, plugin, world } = await setUp();
    for (const id of ["own", "other"]) value(world.addChest({ id, template: "crate", position: HERE, personal: true }));
    const { id } = await put(alice, "gem", 1, { parent: value(await alice.inventory.open("own")) });
    await leave(store, alice, "alice");
    while (plugin.item(id)) await room.waitForNextPatch();
    value(world.removeChest("own"));
    value(await (await join(room, { user: "alice" })).inventory.open("other"));
    assert.deepEqual(await close(), [[["gem", 1]], []]);
  });

  it("does not wait for its room to close once nothing of it is there", async () => {
    const { store, alice, bob, put, room, world } = await setUp();
    value(world.addChest({ id: "brief", template: "crate", position: HERE, despawnMs: 100 }));
    const { id } = await put(alice, "sword", 1, { parent: value(await alice.inventory.open("brief")) });
    value(await alice.inventory.close("brief"));
    await until(alice.inventory, () => alice.inventory.inbox().items[0]?.id === id);

    value(await alice.inventory.move((await put(bob, "gem")).id, alice.own));
    await bob.connection.leave();
    while ((await keysOf(store)).some((key) => key.includes("parcel"))) await room.waitForNextPatch();
    assert.deepEqual(await store.waitingGrants(["player:alice", "player:bob"]), []);
  });

  it("leaves an erased owner's items where they lie, and undoes nothing of their room's", async () => {
    const { saved, alice, bob, put, close } = await setUp();
    const bag = await put(alice, "bag");
    await put(bob, "coin", 5, { parent: bag.id });
    const gem = await put(alice, "gem");
    value(await saved.erase("alice"));
    value(await bob.inventory.move(gem.id, bob.own));
    assert.deepEqual(await close(), [
      [],
      [
        ["coin", 5],
        ["gem", 1],
      ],
    ]);
  });

  it("follows an undone save", async () => {
    const { store, alice, bob, put, close, plugin } = await setUp();
    const undone = async (player, id, to) => {
      value(await plugin.saved());
      store.rejectNextSave();
      assert.equal((await player.inventory.move(id, to)).code, "store_unavailable");
      assert.match(takeLogs(), /rejected a save/);
    };
    await undone(alice, give(plugin, "gem", alice.own).id, PILE);
    await undone(bob, (await put(alice, "sword")).id, bob.own);
    assert.deepEqual(await close(), [
      [
        ["gem", 1],
        ["sword", 1],
      ],
      [],
    ]);
  });

  it("stays in a room that is open, and reaches its owner in another when that closes", async () => {
    const { store, alice, put, room, plugin } = await setUp();
    const { id } = await put(alice, "gem");
    await leave(store, alice, "alice");
    const { inventory } = await join((await startGame({ store })).room, { user: "alice" });
    value(await inventory.sort({ parent: inventory.id }));
    assert.deepEqual([inventory.inbox().items, plugin.count("pile", "gem")], [[], 1]);
    await room.disconnect();
    await until(inventory, () => inventory.item(id));
  });

  it("returns from a room that is silent, where nobody can then take it", async () => {
    const { store, alice, bob, put, plugin } = await setUp();
    const { id } = await put(alice, "gem");
    await leave(store, alice, "alice");
    await silence(store, "player:bob");
    const { inventory } = await join((await startGame({ store, saving: { takeoverMs: 30 } })).room, { user: "alice" });
    await until(inventory, () => inventory.item(id));
    assert.equal((await bob.inventory.move(id, bob.own)).code, "store_unavailable");
    assert.deepEqual([plugin.item(id), await savedItems(store, { owner: "bob" })], [undefined, []]);
    value(await bob.inventory.sort(PILE));
  });
}
