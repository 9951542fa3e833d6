import assert from "node:assert/strict";
import { defineVerb, SavedInventories } from "colyseus-inventory";
import { catalog, catalogWith } from "../support/catalog.ts";
import { give, join, startGame, until, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";
import { leave, savedItems, silence } from "./support.ts";

const BANK = { name: "guild/1", template: "crate" };
const STASH = { name: "stash", template: "crate", owner: "account" };
const SAVED = { shared: BANK.name };

/** `openShared` and `withShared`, and extra inventories that several players load. */
export function sharedSuite(newStore) {
  /** A member of the bank in a room of their own. */
  async function member(store, user, { access = "full", ...options } = {}) {
    const game = await startGame({ store, ...options });
    const player = await join(game.room, { user });
    const { id } = value(await game.plugin.openShared(player, { ...BANK, access }));
    const sees = (kind, count) => until(player.inventory, () => player.inventory.count(id, kind) === count);
    await player.caughtUp();
    return { ...game, ...player, bank: { parent: id }, sees };
  }

  it("is live in every room, and names who did what", async () => {
    const store = await newStore();
    const [alice, bob] = await Promise.all([member(store, "alice"), member(store, "bob")]);
    assert.deepEqual(alice.bank, bob.bank);
    const { id } = give(alice.plugin, "coin", alice.own, { quantity: 50 });
    value(await alice.inventory.move(id, alice.bank));
    await bob.sees("coin", 50);
    value(await bob.inventory.move(id, bob.own, { quantity: 20 }));
    await alice.sees("coin", 30);
    value(await alice.inventory.discard(id, { quantity: 5 }));
    await bob.sees("coin", 25);
    assert.deepEqual(await savedItems(store, SAVED), [["coin", 25]]);
    const rows = await new SavedInventories({ catalog, store }).history(SAVED);
    assert.deepEqual(
      rows.map(({ by, reason, quantity }) => `${by} ${reason} ${quantity}`),
      ["player:alice discard 5", "player:bob move 20", "player:alice move 50"],
    );
  });

  it("gives a contested item to one, and fails no save", async () => {
    const store = await newStore();
    const members = await Promise.all(["alice", "bob", "carol", "dave"].map((user) => member(store, user)));
    const [gem] = value(await members[0].plugin.withShared(BANK, (tx, parent) => tx.add("gem", { parent })));
    await Promise.all(members.map(({ sees }) => sees("gem", 1)));
    const outcomes = await Promise.all(members.map(({ inventory, own }) => inventory.move(gem.id, own)));
    assert.deepEqual(outcomes.map(({ code = "ok" }) => code).sort(), ["not_found", "not_found", "not_found", "ok"]);
    await Promise.all(members.map(({ sees }) => sees("gem", 0)));
    assert.deepEqual(
      members.map(({ plugin }) => plugin.stats().failedSaves),
      [0, 0, 0, 0],
    );
  });

  it("gives rooms turns in order, however busy they are", async () => {
    const store = await newStore();
    const members = await Promise.all(["alice", "bob", "carol"].map((user) => member(store, user)));
    const turns: number[] = [];
    const play = async ({ plugin }, index) => {
      while (turns.length < 30)
        value(await plugin.withShared(BANK, (tx, parent) => tx.add("coin", { parent }) && turns.push(index)));
    };
    await Promise.all(members.map(play));
    for (const index of members.keys()) assert.ok(turns.filter((each) => each === index).length >= 6, turns.join(""));
    assert.deepEqual(await savedItems(store, SAVED), [["coin", turns.length]]);
  });

  it("lets rooms move items between two of them at once, in both directions", async () => {
    const store = await newStore();
    const VAULT = { name: "vault", template: "crate" };
    const members = [await member(store, "alice"), await member(store, "bob")];
    const play = async ({ plugin, inventory, bank, ...player }, index) => {
      const vault = { parent: value(await plugin.openShared(player, { ...VAULT, access: "full" })).id };
      const [gem] = value(await plugin.withShared(BANK, (tx, parent) => tx.add("gem", { parent })));
      for (let step = 0; step < 5 + index; step++) value(await inventory.move(gem.id, step % 2 ? bank : vault));
    };
    await Promise.all(members.map(play));
    for (const { name } of [BANK, VAULT]) assert.deepEqual(await savedItems(store, { shared: name }), [["gem", 1]]);
  });

  it("lets one of two rooms finish a timed use of one item, and takes no turn to list its actions", async () => {
    const potion = { kind: "potion", name: "Potion", tags: { "item/consumable": { useDuration: 50 } } };
    const [store, options] = [await newStore(), { catalog: catalogWith({ items: [potion] }) }];
    const members = [await member(store, "alice", options), await member(store, "bob", options)];
    const [{ id }] = value(await members[0].plugin.withShared(BANK, (tx, parent) => tx.add("potion", { parent })));
    await members[1].sees("potion", 1);
    const takes = store.calls("take");
    value(await members[1].inventory.actions(id));
    assert.equal(store.calls("take"), takes);
    const outcomes = await Promise.all(members.map(({ inventory }) => inventory.use(id)));
    assert.equal(outcomes.filter(({ ok }) => ok).length, 1);
    assert.deepEqual(await savedItems(store, SAVED), []);
  });

  it("keeps a player's requests in order while the first waits for its turn", async () => {
    const store = await newStore();
    const [alice, bob] = [await member(store, "alice"), await member(store, "bob")];
    const [gem] = value(await alice.plugin.withShared(BANK, (tx, parent) => tx.add("gem", { parent })));
    await bob.sees("gem", 1);
    const requests = [
      { verb: "move", item: gem.id, to: { ...bob.own, container: "belt", slot: 0 } },
      { verb: "sort", place: { ...bob.own, container: "pockets" } },
      { verb: "move", item: gem.id, to: { ...bob.own, container: "belt", slot: 1 }, from: { ...bob.own, slot: 0 } },
    ];
    (await Promise.all(requests.map(({ verb, ...fields }) => bob.inventory.perform(verb, fields)))).forEach(value);
    assert.equal(bob.inventory.item(gem.id).place.slot, 1);
  });

  it("holds each member to their access", async () => {
    const store = await newStore();
    const { plugin } = await startGame({ store });
    const stock = (tx, parent) => [
      tx.add("coin", { parent, x: 4, y: 4 }, { quantity: 9 })[0],
      tx.add("gem", { parent })[0],
    ];
    const [coins, gem] = value(await plugin.withShared(BANK, stock));
    const allowed = {
      read: [],
      take: ["take", "discard"],
      put: ["put"],
      full: ["put", "take", "discard", "sort", "swap"],
    };
    for (const [access, expected] of Object.entries(allowed)) {
      const { inventory, own, bank, ...game } = await member(store, access, { access });
      const [mine, sword] = [give(game.plugin, "coin", own), give(game.plugin, "helmet", own)];
      const outcomes = {
        put: await inventory.move(mine.id, bank),
        take: await inventory.move(coins.id, own, { quantity: 1 }),
        discard: await inventory.discard(coins.id, { quantity: 1 }),
        sort: await inventory.sort(bank),
        swap: await inventory.swap(sword.id, gem.id),
      };
      const refused = Object.entries(outcomes).filter(([, { ok }]) => !ok);
      assert.deepEqual(
        Object.keys(outcomes).filter((name) => outcomes[name].ok),
        expected,
      );
      for (const [, { code }] of refused) assert.equal(code, "read_only");
    }
  });

  it("takes its turn for a game's verb that names no id, and refuses the server's plain verbs on a copy", async () => {
    const donate = defineVerb({
      name: "game/donate",
      run: ({ tx, player }) => void tx.add("gem", { parent: [...player.opened.keys()][0] }),
    });
    const store = await newStore();
    await member(store, "alice");
    const bob = await member(store, "bob", { verbs: [donate] });
    assert.match(bob.plugin.add("gem", bob.bank).message, /Use withShared/);
    value(bob.plugin.can((tx) => tx.add("gem", bob.bank)));
    value(await bob.inventory.perform(donate));
    assert.deepEqual(await savedItems(store, SAVED), [["gem", 1]]);
  });

  it("lets a player join with an item that the room's copy still shows", async () => {
    const store = await newStore();
    const [alice, bob] = [await member(store, "alice"), await member(store, "bob")];
    const [bag] = value(await alice.plugin.withShared(BANK, (tx, parent) => tx.add("bag", { parent })));
    await Promise.all([bob.sees("bag", 1), alice.sees("bag", 1)]);
    const { promise: behind, resolve: catchUp } = Promise.withResolvers();
    store.intercept("load", async (call, key) => {
      const rows = await call();
      if (key.startsWith("shared:") && rows.items.length === 0) await behind;
      return rows;
    });
    value(await alice.inventory.move(bag.id, alice.own));
    assert.equal(bob.plugin.count(bob.bank.parent, "bag"), 1);
    const { inventory } = await join(bob.room, { user: "alice" });
    assert.equal(inventory.item(bag.id).place.parent, inventory.id);
    await bob.sees("bag", 0);
    catchUp();
    value(await inventory.discard(bag.id));
  });

  it("loads a copy anew for its turn if a late copy of another has taken an item from it", async () => {
    const store = await newStore();
    const VAULT = { name: "vault", template: "crate" };
    const [alice, bob] = [await member(store, "alice", { saving: { takeoverMs: 90 } }), await member(store, "bob")];
    value(await alice.plugin.openShared(alice, VAULT));
    const [isRead, late] = [Promise.withResolvers(), Promise.withResolvers()];
    let delayed = 0;
    store.intercept("load", async (call, key) => {
      const rows = await call();
      // Only Alice's copy is late. On a slow machine Bob's lease goes idle, and he loads the vault again.
      if (key === "shared:vault" && rows.items.length > 0 && delayed++ === 0)
        await Promise.all([isRead.resolve(), late.promise]);
      return rows;
    });
    value(await bob.plugin.openShared(bob, VAULT));
    const [gem] = value(await bob.plugin.withShared(VAULT, (tx, parent) => tx.add("gem", { parent })));
    await isRead.promise;
    value(await bob.plugin.withShared(BANK, (tx, parent) => tx.move(gem.id, { parent })));
    value(await alice.plugin.withShared(BANK, () => {}));
    await store.released("shared:guild%2F1");
    await alice.room.waitForNextPatch();

    const held = store.hold("take");
    const counted = alice.plugin.withShared(BANK, (tx, parent) => tx.count(parent, "gem"));
    late.resolve();
    await alice.sees("gem", 0);
    held.proceed();
    assert.equal(value(await counted), 1);
  });

  it("forces a silent room, whose next change of it is then undone", async () => {
    const store = await newStore();
    const alice = await member(store, "alice", { saving: { takeoverMs: 60_000 } });
    const [gem] = value(await alice.plugin.withShared(BANK, (tx, parent) => tx.add("gem", { parent })));
    const bob = await member(store, "bob", { saving: { takeoverMs: 30 } });
    await silence(store, "player:alice");
    value(await bob.inventory.move(gem.id, bob.own));
    assert.equal((await alice.inventory.move(gem.id, alice.own)).code, "store_unavailable");
    await alice.sees("gem", 0);
    assert.deepEqual(await savedItems(store, { owner: "alice" }), []);
  });

  it("is released when idle, costs nothing then, and leaves the room with its last viewer", async () => {
    const store = await newStore();
    const released = store.released("shared:guild%2F1");
    const alice = await member(store, "alice", { saving: { takeoverMs: 90 } });
    await released;
    const calls = () => ["load", "findHold", "take", "save"].map(store.calls);
    value(await alice.inventory.cancel());
    const before = calls();
    for (let patch = 0; patch < 25; patch++) await alice.room.waitForNextPatch();
    assert.deepEqual(calls(), before);
    const again = store.released("shared:guild%2F1");
    value(await alice.inventory.move(give(alice.plugin, "gem", alice.own).id, alice.bank));
    assert.equal(store.calls("load"), before[0], "nobody else has had a turn, so the copy is current");
    await again;
    value(await alice.inventory.close(alice.bank.parent));
    assert.equal(alice.plugin.inventoryOf(alice.bank.parent), undefined);
  });

  it("is changed from outside a room, and refuses bad names", async () => {
    const store = await newStore();
    const [alice, saved] = [await member(store, "alice"), new SavedInventories({ catalog, store })];
    value(await saved.withShared(BANK, (tx, parent) => tx.add("gem", { parent }, { quantity: 2 })));
    await alice.sees("gem", 2);
    value(await saved.withShared(BANK, (tx, parent) => tx.send([tx.items(parent)[0].id], "alice")));
    await until(alice.inventory, () => alice.inventory.inbox().items.length === 1);
    assert.equal((await saved.withShared(BANK, (tx, parent) => tx.spend("sword", { parent }))).code, "not_enough");
    await assert.rejects(
      saved.withShared(BANK, () => assert.fail("The game's own fault")),
      /own fault/,
    );
    const comeBack = store.goDown();
    assert.equal((await saved.withShared(BANK, () => {})).code, "store_unavailable");
    comeBack();
    assert.match(takeLogs(), /store is down/);
    for (const [code, options] of [
      ["bad_request", { ...BANK, name: "" }],
      ["bad_request", { ...BANK, access: "write" }],
      ["bad_request", { ...BANK, owner: "alice" }],
      ["not_found", { ...BANK, template: "vault" }],
    ]) {
      assert.equal((await alice.plugin.openShared(alice, options)).code, code);
    }
  });

  it("shares an extra inventory within a room until its last user unloads it", async () => {
    const store = await newStore();
    const { room, plugin } = await startGame({ store });
    const players = [
      await join(room, { user: "alice" }),
      await join(room, { user: "bob" }),
      await join(room, { user: "carol" }),
    ];
    const ids = (await Promise.all(players.map((player) => plugin.loadInventory(player, STASH)))).map(
      (each) => value(each).id,
    );
    assert.deepEqual(ids, [ids[0], ids[0], ids[0]]);
    for (const player of players) value(plugin.show(player, ids[0], { access: "full" }));
    await leave(store, players[0], "alice");
    await plugin.unloadInventory(players[1], STASH);
    assert.deepEqual(plugin.player(players[1]).opened(), []);
    value(await players[2].inventory.move(give(plugin, "gem", players[2].own).id, { parent: ids[0] }));
    await plugin.unloadInventory(players[2], STASH);
    assert.deepEqual(
      [plugin.inventoryOf(ids[0]), (await store.findHold("player:account/stash")).holder],
      [undefined, null],
    );
    assert.equal(plugin.count(value(await plugin.loadInventory(players[1], STASH)).id, "gem"), 1);
  });

  it("tells a room when another takes an extra inventory", async () => {
    const store = await newStore();
    const [first, second] = [await startGame({ store }), await startGame({ store })];
    const alice = await join(first.room, { user: "alice" });
    const { id } = value(await first.plugin.loadInventory(alice, STASH));
    const taken = new Promise((resolve) => first.plugin.on("inventoryTaken", resolve));
    value(await second.plugin.loadInventory(await join(second.room, { user: "bob" }), STASH));
    const { client, ...event } = await taken;
    assert.deepEqual([client.sessionId, event], [alice.sessionId, { inventory: id, name: "stash", owner: "account" }]);
  });
}
