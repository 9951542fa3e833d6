import assert from "node:assert/strict";
import { SavedInventories } from "colyseus-inventory";
import { catalog } from "../support/catalog.ts";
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
