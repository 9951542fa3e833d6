import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { LocalPresence } from "@colyseus/core";
import { defineVerb, SavedInventories } from "colyseus-inventory";
import { DEAD_HOLDER } from "../../src/stores/store.ts";
import { catalog } from "../support/catalog.ts";
import { give, HERE, join, startGame, until, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";
import { closeOf, force, keysOf, leave, savedItems, silence } from "./support.ts";

const BUY = [
  { verb: "spend", kind: "coin", quantity: 30 },
  { verb: "add", kind: "gem" },
] as const;
const BOUGHT = [
  ["coin", 20],
  ["gem", 1],
];
const STASH = { name: "stash", template: "crate" };

const levelUp = defineVerb({
  name: "game/levelUp",
  codes: ["too_low"],
  input: (z, f) => z.strictObject({ item: f.item("take"), levels: z.int() }),
  run({ tx, inventory, player, refuse }, { item, levels }) {
    if (levels < 1) refuse("too_low", "No.");
    tx.remove(item);
    tx.setInventoryState(inventory, { level: levels });
    return player.owner;
  },
});

/** `perform` and `erase`. */
export function editsSuite(newStore) {
  /** Alice has 50 coins, and is online. */
  async function setUp(options = {}, outside = {}) {
    const store = await newStore();
    const game = await startGame({ store, ...options });
    const alice = await join(game.room, { user: "alice" });
    const coins = give(game.plugin, "coin", alice.own, { quantity: 50 });
    value(await game.plugin.saved());
    return { store, saved: new SavedInventories({ catalog, store, ...outside }), alice, coins, ...game };
  }

  for (const online of [true, false]) {
    const where = online ? "online" : "offline";

    it(`runs once for each key, all or nothing, for a player who is ${where}`, async () => {
      const { store, saved, alice, room } = await setUp();
      if (!online) await leave(store, alice, "alice");
      const outcomes = await Promise.all(
        [1, 2, 3].map(() => saved.perform("alice", BUY, { key: "order", reason: "shop" })),
      );
      assert.equal(value(outcomes[0])[1][0].kind, "gem");
      assert.deepEqual(outcomes, [outcomes[0], outcomes[0], outcomes[0]]);
      assert.deepEqual(await savedItems(store, { owner: "alice" }), BOUGHT);
      assert.equal((await saved.history({ owner: "alice" }))[0].reason, "shop");

      const refused = await saved.perform("alice", BUY.toReversed(), { key: "again" });
      assert.equal(refused.code, "not_enough");
      value(await saved.perform("alice", [{ verb: "add", kind: "coin", quantity: 10 }], { key: "more" }));
      assert.deepEqual(await saved.perform("alice", BUY.toReversed(), { key: "again" }), refused);
      assert.equal((await saved.perform("alice", BUY, { key: "more" })).code, "bad_request");

      const { inventory } = online ? alice : await join(room, { user: "alice" });
      value(await inventory.sort({ parent: inventory.id }));
      assert.deepEqual([inventory.count(inventory.id, "coin"), inventory.count(inventory.id, "gem")], [30, 1]);
    });

    it(`runs a game's own verb, and reaches nothing but the owner's, for a player who is ${where}`, async () => {
      const { store, saved, alice, coins, room, plugin } = await setUp({ verbs: [levelUp] }, { verbs: [levelUp] });
      const bob = await join(room, { user: "bob" });
      const bobs = give(plugin, "gem", bob.own);
      if (!online) await leave(store, alice, "alice");
      let keys = 0;
      const perform = (step) => saved.perform("alice", [step], { key: `key ${keys++}` });
      assert.equal((await perform({ verb: "game/levelUp", item: coins.id, levels: 0 })).code, "too_low");
      assert.equal((await perform({ verb: "game/levelUp", item: coins.id })).code, "bad_request");
      assert.match((await perform({ verb: "game/other" })).message, /no verb "game\/other"/);
      for (const step of [
        { verb: "game/levelUp", item: bobs.id, levels: 1 },
        { verb: "remove", item: bobs.id },
        { verb: "move", item: coins.id, to: bob.own },
      ]) {
        assert.equal((await perform(step)).code, "not_found");
      }
      assert.deepEqual(value(await perform({ verb: "game/levelUp", item: coins.id, levels: 3 })), ["alice"]);
      const state = async () => (await saved.read({ owner: "alice" })).inventoryOf(alice.own.parent).state;
      assert.equal((await state()).level, 3);
      value(await perform({ verb: "setInventoryState", state: { level: undefined, xp: 1 } }));
      assert.deepEqual([(await state()).level, (await state()).xp], [undefined, 1]);
    });

    it(`moves between the main inventory and a stash, for a player who is ${where}`, async () => {
      const { store, saved, alice, coins, plugin } = await setUp();
      const stash = value(await plugin.loadInventory(alice, STASH)).id;
      await plugin.unloadInventory(alice, STASH);
      if (!online) await leave(store, alice, "alice");
      value(await saved.perform("alice", [{ verb: "move", item: coins.id, to: { parent: stash } }], { key: "in" }));
      value(await saved.perform("alice", BUY, { key: "buy", name: "stash" }));
      assert.deepEqual(await savedItems(store, { owner: "alice", name: "stash" }), BOUGHT);
      value(await saved.perform("alice", [{ verb: "move", item: coins.id }], { key: "out" }));
      assert.deepEqual(await savedItems(store, { owner: "alice" }), [["coin", 20]]);
      assert.equal(plugin.players().length, Number(online));
    });
  }

  it("edits an account's stash in the room that has it, which keeps it", async () => {
    const { saved, alice, plugin } = await setUp();
    const { id } = value(await plugin.loadInventory(alice, { ...STASH, owner: "account" }));
    value(await saved.perform("account", [{ verb: "add", kind: "gem" }], { key: "one", name: "stash" }));
    assert.equal(plugin.count(id, "gem"), 1);
  });

  it("refuses bad input, and stores nothing of it", async () => {
    const { store, saved } = await setUp();
    const before = store.calls("addGrant");
    for (const [code, owner, steps, options] of [
      ["not_found", "nobody", BUY, { key: "k" }],
      ["not_found", "alice", BUY, { key: "k", name: "stash" }],
      ["bad_request", "", BUY, { key: "k" }],
      ["bad_request", "alice", BUY, {}],
      ["bad_request", "alice", BUY, undefined],
      ["bad_request", "alice", BUY, { key: "k", inventory: "stash" }],
      ["bad_request", "alice", [], { key: "k" }],
      ["bad_request", "alice", [null], { key: "k" }],
      ["bad_request", "alice", Array(101).fill(BUY[1]), { key: "k" }],
      ["bad_request", "alice", [{ verb: "deleteInventory" }], { key: "k" }],
      ["bad_request", "alice", [{ verb: "add", kind: "gem", quantity: Number.NaN }], { key: "k" }],
    ]) {
      assert.equal((await saved.perform(owner, steps, options)).code, code, JSON.stringify([owner, options]));
    }
    assert.equal(store.calls("addGrant"), before);
    assert.equal(
      (await saved.perform("alice", [{ verb: "spend", kind: "coin", amount: 5 }], { key: "k" })).code,
      "bad_request",
    );
  });

  it("waits for the poll of a room that it cannot reach, and does not force it", async () => {
    const options = { presence: new LocalPresence(), saving: { takeoverMs: 600 } };
    const { store, saved, alice } = await setUp({ saving: { grantPollMs: 700 } }, options);
    value(await saved.perform("alice", BUY, { key: "order" }));
    assert.equal((await store.findHold("player:alice")).epoch, 1);
    await until(alice.inventory, () => alice.inventory.count(alice.inventory.id, "gem") === 1);
  });

  it("forces a dead room's lease, and leaves word of the crash for the next join alone", async () => {
    const saving = { takeoverMs: 30, grantPollMs: 10 };
    const { store, saved, alice, room, plugin } = await setUp({ saving }, { saving });
    assert.equal(plugin.player(alice).lastRoomCrashed, false);
    await leave(store, alice, "alice");
    await force(store, "player:alice");
    value(await saved.perform("alice", BUY, { key: "order" }));
    for (const crashed of [true, false]) {
      const again = await join(room, { user: "alice" });
      assert.equal(plugin.player(again).lastRoomCrashed, crashed);
      await leave(store, again, "alice");
    }
  });

  it("does not take a room for dead because the store is slow", async () => {
    const saving = { takeoverMs: 300, grantPollMs: 10 };
    const { store, saved, alice } = await setUp({ saving }, { saving });
    const save = store.hold("save");
    const stop = store.intercept("findGrant", async (call) => {
      stop();
      const waiting = await call();
      // Longer than the room may be silent.
      await sleep(350);
      save.proceed();
      return waiting;
    });
    value(await saved.perform("alice", BUY, { key: "order" }));
    assert.equal((await store.findHold("player:alice")).epoch, 1);
    assert.ok((await alice.inventory.sort({ parent: alice.inventory.id })).ok);
  });

  it("does not run an edit that a silent room saved just before it was forced", async () => {
    const saving = { takeoverMs: 30, grantPollMs: 10 };
    const { store, saved, plugin } = await setUp({ saving }, { saving, presence: new LocalPresence() });
    const save = store.hold("save");
    const stop = store.intercept("take", async (call) => {
      stop();
      await save.reached;
      save.proceed();
      value(await plugin.saved());
      return call();
    });
    value(await saved.perform("alice", BUY.slice(1), { key: "order" }));
    assert.deepEqual(await savedItems(store, { owner: "alice" }), [
      ["coin", 50],
      ["gem", 1],
    ]);
    assert.doesNotMatch(takeLogs(), /rejected a save/);
  });

  it("finds nobody where a first load failed, and leaves the starting items for the next", async () => {
    const { store, saved } = await setUp();
    for (const key of ["player:bob", "player:alice/stash"]) await store.take(key, 0, DEAD_HOLDER);
    assert.equal((await saved.perform("bob", BUY, { key: "order" })).code, "not_found");
    assert.equal((await saved.perform("alice", BUY, { key: "order", name: "stash" })).code, "not_found");
    assert.deepEqual(await keysOf(store), ["player:alice"]);
    const { room } = await startGame({ store, template: "starter" });
    await join(room, { user: "bob" });
    assert.deepEqual(await savedItems(store, { owner: "bob" }), [["coin", 10]]);
  });

  it("tells a join that forces a silent room of the crash", async () => {
    const { store } = await setUp();
    await silence(store, "player:alice");
    const { room, plugin } = await startGame({ store, saving: { takeoverMs: 30 } });
    assert.equal(plugin.player(await join(room, { user: "alice" })).lastRoomCrashed, true);
  });

  it("keeps word of a crash for the next join if the one that forced the room fails", async () => {
    const { store, alice } = await setUp();
    await leave(store, alice, "alice");
    await force(store, "player:alice");
    const { room, plugin } = await startGame({ store, saving: { takeoverMs: 30 } });
    const stop = store.intercept("load", () => Promise.reject(new Error("Timed out")));
    await assert.rejects(join(room, { user: "alice" }), /could not be loaded/);
    stop();
    assert.match(takeLogs(), /Timed out/);
    assert.equal(plugin.player(await join(room, { user: "alice" })).lastRoomCrashed, true);
  });

  it("says when the result is unknown, and gives it to the repeated key", async () => {
    const { store, saved, alice } = await setUp();
    await leave(store, alice, "alice");
    const stop = store.intercept("addGrant", async (call) => {
      stop();
      await call();
      throw new Error("The connection broke.");
    });
    assert.match((await saved.perform("alice", BUY, { key: "order" })).message, /may or may not have happened/);
    assert.match(takeLogs(), /connection broke/);
    value(await saved.perform("alice", BUY, { key: "order" }));
    assert.deepEqual(await savedItems(store, { owner: "alice" }), BOUGHT);
  });

  it("runs an edit again whose save was undone", async () => {
    const { store, saved, alice } = await setUp();
    await leave(store, alice, "alice");
    store.rejectNextSave();
    value(await saved.perform("alice", BUY, { key: "order" }));
    assert.match(takeLogs(), /rejected a save/);
    assert.deepEqual(await savedItems(store, { owner: "alice" }), BOUGHT);
  });

  it("erases an owner who is online, and leaves what is other players'", async () => {
    const parcels = { recipient: (_, to) => to, sender: ({ auth }) => auth.id };
    const options = { parcels, world: { save: "island" }, inbox: { deliver: false } };
    const { store, saved, alice, coins, room, plugin, world } = await setUp(options);
    const [bob, alicia] = [await join(room, { user: "bob" }), await join(room, { user: "alice2" })];
    value(world.addChest({ id: "own", template: "crate", position: HERE, personal: true }));
    give(plugin, "gem", { parent: value(await alice.inventory.open("own")) });
    give(plugin, "gem", { parent: value(await plugin.loadInventory(alice, STASH)).id });
    give(plugin, "gem", alicia.own);
    value(await alice.inventory.send([coins.id], "bob", { note: "From Alice" }));
    value(await bob.inventory.send([give(plugin, "sword", bob.own).id], "alice"));
    value(await saved.grant("alice", [{ kind: "gem" }], { key: "gift" }));

    const closed = closeOf(alice);
    value(await saved.erase("alice"));
    await closed;
    const left = await keysOf(store);
    const rows = await Promise.all(left.map(async (key) => [await store.load(key), await store.waitingGrants([key])]));
    assert.doesNotMatch(JSON.stringify([left, rows, await saved.history({ owner: "bob" })]), /alice(?!2)/i);
    assert.deepEqual(await saved.history({ owner: "alice" }), []);
    assert.deepEqual(await savedItems(store, { owner: "alice2" }), [["gem", 1]]);
    assert.equal((await saved.erase("alice")).code, "not_found");

    const { inventory } = await join((await startGame({ store })).room, { user: "bob" });
    assert.deepEqual(
      inventory
        .inbox()
        .items.map(({ kind }) => kind)
        .sort(),
      ["coin", "sword"],
    );
  });
}
