import assert from "node:assert/strict";
import { LocalPresence } from "@colyseus/core";
import { createCatalog, SavedInventories } from "colyseus-inventory";
import { catalog, definitions } from "../support/catalog.ts";
import { give, HERE, join, startGame, until, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";
import { force, savedItems } from "./support.ts";

const GEMS = [{ kind: "gem", quantity: 2 }];

/** Grants, reading and history, from outside a room. */
export function outsideSuite(newStore) {
  async function setUp(options = {}) {
    const store = await newStore();
    return { store, saved: new SavedInventories({ catalog, store }), ...(await startGame({ store, ...options })) };
  }

  it("pays a grant once for each key, to a player who is offline or in a room", async () => {
    const { store, saved, room } = await setUp();
    const grant = async (key) => value(await saved.grant("alice", GEMS, { key })).granted;
    assert.deepEqual((await Promise.all([grant("order 1"), grant("order 1")])).sort(), [false, true]);
    const { inventory, connection, own } = await join(room, { user: "alice" });
    assert.equal(inventory.count(inventory.id, "gem"), 2);

    assert.deepEqual(await Promise.all([grant("order 1"), grant("order 2"), grant("order 3")]), [false, true, true]);
    await until(inventory, () => inventory.count(inventory.id, "gem") === 6);
    value(await inventory.sort(own));
    await connection.leave();
    await join(room, { user: "alice" });
    assert.deepEqual(await savedItems(store, { owner: "alice" }), [["gem", 6]]);
    assert.equal(value(await saved.grant("bob", GEMS, { key: "order 1" })).granted, true);
  });

  it("finds a grant by polling, and pays it once though its save is slow", async () => {
    const { store, room, plugin } = await setUp({ saving: { grantPollMs: 5 } });
    const { inventory } = await join(room, { user: "alice" });
    const save = store.hold("save");
    const unheard = new SavedInventories({ catalog, store, presence: new LocalPresence() });
    value(await unheard.grant("alice", GEMS, { key: "one" }));
    await save.reached;
    for (let patch = 0; patch < 8; patch++) await room.waitForNextPatch();
    save.proceed();
    value(await plugin.saved());
    assert.equal(plugin.count(inventory.id, "gem"), 2);
  });

  it("pays a grant that an undone save had claimed, in the room that has the player now", async () => {
    const { store, saved, room } = await setUp();
    const older = await join(room, { user: "alice" });
    const stop = store.intercept("save", async (call) => {
      stop();
      await force(store, "player:alice");
      return call();
    });
    await Promise.all([
      new Promise((done) => older.connection.onLeave(done)),
      saved.grant("alice", GEMS, { key: "one" }),
    ]);
    const { inventory } = await join((await startGame({ store, saving: { takeoverMs: 30 } })).room, { user: "alice" });
    assert.equal(inventory.count(inventory.id, "gem"), 2);
  });

  it("leaves in the inbox what does not fit, and in the store what this catalog lacks", async () => {
    const { store, saved, room } = await setUp();
    const newer = createCatalog([definitions, { items: [{ kind: "crown", name: "Crown" }] }]);
    value(await saved.grant("alice", [{ kind: "anvil", state: { maker: "me" } }, ...GEMS], { key: "heavy" }));
    value(await new SavedInventories({ catalog: newer, store }).grant("alice", [{ kind: "crown" }], { key: "new" }));
    const { inventory, own } = await join(room, { user: "alice" });
    const { items, unavailable } = inventory.inbox();
    assert.deepEqual(
      [items[0].state, inventory.count(inventory.id, "gem"), unavailable[0].kind],
      [{ maker: "me" }, 2, "crown"],
    );
    assert.equal(
      inventory.can((tx) => tx.move(inventory.items(inventory.id)[0].id, { parent: items[0].place.parent })).code,
      "read_only",
    );
    assert.equal((await inventory.move(items[0].id, own)).code, "too_heavy");
    value(await inventory.drop(items[0].id));

    const later = await join((await startGame({ store, catalog: newer })).room, { user: "alice" });
    assert.deepEqual([later.inventory.count(inventory.id, "crown"), later.inventory.inbox().unavailable], [1, []]);
  });

  it("refuses a bad grant without using its key, and says when the store did not answer", async () => {
    const { store, saved } = await setUp();
    const codes = await Promise.all(
      [
        ["alice", [{ kind: "nothing" }], { key: "k" }],
        ["alice", [{ kind: "gem", quantity: 1001 }], { key: "k" }],
        ["alice", [{ kind: "gem", quantity: 0 }], { key: "k" }],
        ["alice", [{ kind: "gem", count: 2 }], { key: "k" }],
        ["alice", [], { key: "k" }],
        ["alice", GEMS, {}],
        ["alice", GEMS],
        [undefined, GEMS, { key: "k" }],
      ].map(async (args) => (await saved.grant(...args)).code),
    );
    assert.deepEqual(codes, ["not_found", "too_many_items", ...new Array(6).fill("bad_request")]);
    const stop = store.intercept("addGrant", () => Promise.reject(new Error("down")));
    assert.equal((await saved.grant("alice", GEMS, { key: "k" })).code, "store_unavailable");
    stop();
    assert.equal(value(await saved.grant("alice", GEMS, { key: "k" })).granted, true);
    assert.match(takeLogs(), /down/);
  });

  it("reads a saved inventory without taking it", async () => {
    const { store, saved, room, plugin } = await setUp({ template: "starter" });
    assert.equal(await saved.read({ owner: "alice" }), undefined);
    const { inventory, own } = await join(room, { user: "alice" });
    const hold = await store.findHold("player:alice");
    const copy = await saved.read({ owner: "alice" });
    assert.deepEqual(
      [copy.inventories, copy.items(inventory.id), copy.weight(inventory.id)],
      [[inventory.id], plugin.items(inventory.id), 25],
    );
    assert.deepEqual(await store.findHold("player:alice"), hold);
    value(await inventory.split(copy.items(inventory.id)[0].id, { quantity: 1, to: own }));
  });

  it("keeps the history of an item and of an owner, which adds up, and prunes it by age", async () => {
    const { store, saved, room, plugin } = await setUp({ world: { save: "island" } });
    const [alice, bob] = [await join(room, { user: "alice" }), await join(room, { user: "bob" })];
    const sword = give(plugin, "sword", alice.own, { reason: "quest: the old mill" });
    const coins = give(plugin, "coin", alice.own, { quantity: 50 });
    value(await alice.inventory.move(sword.id, { ...alice.own, x: 4, y: 0 }));
    value(await alice.inventory.drop(sword.id));
    value(await bob.inventory.pickUp(sword.id));
    value(plugin.remove(sword.id, { reason: "broke" }));
    value(
      await alice.inventory.drop(value(await alice.inventory.split(coins.id, { quantity: 20 })).id, { quantity: 5 }),
    );
    value(await alice.inventory.sort(alice.own));

    const story = (await saved.history({ item: sword.id })).map(({ type, from, to, reason }) => [
      type,
      from,
      to,
      reason,
    ]);
    assert.deepEqual(story, [
      ["destroyed", "player:bob", null, "broke"],
      ["transferred", "world:island", "player:bob", "pickUp"],
      ["transferred", "player:alice", "world:island", "drop"],
      ["made", null, "player:alice", "quest: the old mill"],
    ]);
    const rows = await saved.history({ owner: "alice" });
    const balance = rows.reduce((sum, { to, quantity }) => sum + (to === "player:alice" ? quantity : -quantity), 0);
    assert.equal(balance, 45);
    assert.deepEqual(await saved.history({ owner: "alice", limit: 2, offset: 1 }), rows.slice(1, 3));
    const [{ createdAt, updatedAt }] = (await store.load("player:alice")).items;
    assert.ok(rows.at(-1).at <= createdAt && createdAt < updatedAt && updatedAt <= Date.now());

    assert.equal(await saved.pruneHistory(1), 0);
    assert.ok((await saved.pruneHistory(0)) >= rows.length);
    assert.deepEqual(await saved.history({ item: sword.id }), []);
  });

  it("counts an unsaved world as destroying and making, and has rooms prune old history by themselves", async () => {
    const { store, saved, room, world } = await setUp();
    const [gem] = value(world.addItem({ kind: "gem", position: HERE }));
    const { inventory } = await join(room, { user: "alice" });
    value(await inventory.pickUp(gem.id));
    value(await inventory.drop(gem.id));
    const story = async () => (await saved.history({ item: gem.id })).map(({ type, reason }) => `${type} by ${reason}`);
    assert.deepEqual(await story(), ["destroyed by drop", "made by pickUp"]);

    const pruned = new Promise((done) => store.intercept("pruneHistory", (call) => call().finally(done)));
    await startGame({ store, saving: { grantPollMs: 5, historyDays: 1e-9 } });
    await pruned;
    assert.deepEqual(await story(), []);
  });

  it("pays a grant once when the player rejoins while it is being read", async () => {
    const { store, saved, room, plugin } = await setUp();
    await join(room, { user: "alice" });
    const read = Promise.withResolvers();
    const stale = new Promise((reached) => {
      const stop = store.intercept("waitingGrants", async (call) => {
        stop();
        const grants = await call();
        reached();
        await read.promise;
        return grants;
      });
    });
    await Promise.all([stale, saved.grant("alice", GEMS, { key: "one" })]);
    const again = await join(room, { user: "alice" });
    read.resolve();
    await again.caughtUp();
    value(await plugin.saved());
    assert.deepEqual(
      [plugin.count(again.inventory.id, "gem"), await savedItems(store, { owner: "alice" })],
      [2, [["gem", 2]]],
    );
  });

  it("pays as much of a grant as fits, after one that cannot be read", async () => {
    const { store, saved, room } = await setUp();
    await store.addGrant({ key: "player:alice", id: "future", data: '{"format":99}', at: 0 });
    value(await saved.grant("alice", [{ kind: "gem", quantity: 25 }], { key: "many" }));
    const { inventory } = await join(room, { user: "alice" });
    assert.deepEqual([inventory.count(inventory.id, "gem"), inventory.inbox().items.length], [24, 1]);
    assert.match(takeLogs(), /"future".*format 99/s);
  });
}
