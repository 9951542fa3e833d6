import assert from "node:assert/strict";
import { InventoryPlugin, memoryStore } from "colyseus-inventory";
import { force } from "../saving/support.ts";
import { assertInSync, give, HERE, join, until, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";
import { watchedStore } from "../support/watched-store.ts";
import { catalog, startWithAlice } from "./behaviour.ts";

describe("using an item", () => {
  it("spends one, and applies the effect only once that is saved", async () => {
    const store = watchedStore();
    const { plugin, alice, inventory, own, healed } = await startWithAlice({ store });
    const berries = give(plugin, "berry", own, { quantity: 2 });
    value(await plugin.saved());
    const heard = [];
    plugin.on("used", ({ client, item }) => heard.push([client.sessionId, item.quantity]));
    const save = store.hold("save");
    const used = inventory.use(berries.id);
    await until(inventory, () => inventory.item(berries.id)?.quantity === 1);
    assert.deepEqual([healed, heard], [[], []]);
    save.proceed();
    assert.deepEqual([value(await used), healed], [1, ["berry 5"]]);
    assert.deepEqual(heard, [[alice.sessionId, 2]]);

    const twice = await Promise.all([inventory.use(berries.id), inventory.use(berries.id)]);
    assert.deepEqual([twice.map(({ code }) => code), healed.length], [[undefined, "not_found"], 2]);
    assert.equal((await inventory.use(give(plugin, "gem", own).id)).code, "not_accepted");
    await assertInSync(plugin, alice);
  });

  it("has no effect if the spending is undone", async () => {
    const store = watchedStore();
    const { plugin, inventory, own, healed } = await startWithAlice({ store });
    const berry = give(plugin, "berry", own);
    value(await plugin.saved());
    await force(store, "player:alice");
    assert.deepEqual([(await inventory.use(berry.id)).code, healed], ["store_unavailable", []]);
  });

  it("drinks a worn flask, which stays worn and on the hotbar until it is empty, when the next takes its slot", async () => {
    const { plugin, inventory, own, healed } = await startWithAlice();
    const flask = give(plugin, "flask", { ...own, slot: "Frontpack" }, { quantity: 3 });
    value(await inventory.assignQuickSlot(1, flask.id));
    value(await inventory.use(flask.id));
    assert.deepEqual(inventory.item(flask.id), { ...flask, quantity: 1, state: { usesRemaining: 1 } });
    value(await inventory.use(inventory.inventoryOf(inventory.id).quickSlots[1]));
    assert.deepEqual(
      inventory.items(inventory.id).map(({ quantity, state }) => [quantity, state]),
      [[2, { usesRemaining: 2 }]],
    );
    const [rest] = inventory.items(inventory.id);
    assert.deepEqual([inventory.inventoryOf(inventory.id).quickSlots, healed.length], [{ 1: rest.id }, 2]);
  });

  it("starts a cooldown for that player alone, which outlasts a new login", async () => {
    const { room, plugin, inventory, own } = await startWithAlice();
    const [red, blue] = [give(plugin, "potion/red", own, { quantity: 3 }), give(plugin, "potion/blue", own)];
    const bob = await join(room, { user: "bob" });
    const his = [give(plugin, "potion/blue", bob.own), give(plugin, "potion/red", bob.own)];
    value(await inventory.use(red.id));
    assert.ok(inventory.inventoryOf(inventory.id).cooldowns.potion > Date.now());
    assert.equal((await inventory.use(blue.id)).code, "cooling_down");
    value(await bob.inventory.use(his[0].id));
    await room.waitForNextPatch();
    value(await bob.inventory.use(his[1].id));
    const again = await join(room, { user: "alice" });
    assert.deepEqual(
      [(await again.inventory.use(red.id)).code, again.inventory.item(red.id).quantity],
      ["cooling_down", 2],
    );
  });

  it("needs an examinable kind examined first, once by each player, for good", async () => {
    const { room, plugin, inventory, own } = await startWithAlice();
    const mushrooms = give(plugin, "mushroom", own, { quantity: 3 });
    assert.equal((await inventory.use(mushrooms.id)).code, "not_examined");
    value(await inventory.examine(mushrooms.id));
    value(await inventory.use(mushrooms.id));
    const bob = await join(room, { user: "bob" });
    assert.equal((await bob.inventory.use(give(plugin, "mushroom", bob.own).id)).code, "not_examined");
    assert.equal((await inventory.examine(give(plugin, "gem", own).id)).code, "not_accepted");
    const again = await join(room, { user: "alice" });
    assert.deepEqual(again.inventory.inventoryOf(own.parent).examined, ["mushroom"]);
    value(await again.inventory.use(mushrooms.id));
  });

  it("fails at start-up if an effect has no handler, or an action's id is taken", () => {
    const options = { catalog, store: memoryStore(), template: "hero", effects: { heal() {}, remote() {} } };
    assert.throws(
      () => new InventoryPlugin({ ...options, effects: { hael() {} } }),
      /the effect "heal". Did you mean "hael".*scroll has the effect "remote"/s,
    );
    assert.throws(
      () => new InventoryPlugin({ ...options, actions: [{ id: "split", label: "Split" }] }),
      /already an action "split"/,
    );
    assert.throws(
      () => new InventoryPlugin({ ...options, actions: [{ id: "a", label: "A", execute() {} }] }),
      /execute is not a known field/,
    );
  });
});

describe("an action that waits", () => {
  async function waiting(options = {}) {
    const game = await startWithAlice(options);
    const { plugin, world, inventory, room } = game;
    const chest = { parent: value(world.addChest({ id: "box", template: "crate", position: HERE })).inventory };
    const bag = give(plugin, "bag", chest);
    const scrolls = give(plugin, "scroll", { parent: bag.id }, { quantity: 2 });
    const bob = await join(room);
    for (const each of [inventory, bob.inventory]) value(await each.open("box"));
    const used = inventory.use(scrolls.id);
    await until(bob.inventory, () => bob.inventory.isLocked(scrolls.id));
    return { ...game, chest, bag, scrolls, bob, used };
  }

  it("locks the item and the bags around it against players, and then goes through", async () => {
    const { plugin, inventory, own, chest, bag, scrolls, bob, used, remote, healed } = await waiting();
    const [gem, spare] = [give(plugin, "gem", chest, {}), give(plugin, "scroll", bob.own)];
    const refused = await Promise.all([
      bob.inventory.move(scrolls.id, bob.own),
      bob.inventory.move(bag.id, bob.own),
      bob.inventory.move(spare.id, scrolls.place),
      bob.inventory.split(scrolls.id, { quantity: 1 }),
      bob.inventory.swap(scrolls.id, spare.id),
      bob.inventory.drop(bag.id),
      bob.inventory.use(scrolls.id),
      inventory.discard(bag.id),
    ]);
    assert.deepEqual(new Set(refused.map(({ code }) => code)), new Set(["locked"]));
    assert.equal(bob.inventory.can((tx) => tx.move(bag.id, bob.own)).code, "locked");
    assert.equal(plugin.spend("scroll", chest).code, "not_enough");
    assert.deepEqual(
      value(await bob.inventory.moveAll(chest, bob.own)).map(({ id }) => id),
      [bag.id],
    );
    assert.ok(bob.inventory.item(gem.id));
    assert.notEqual(give(plugin, "scroll", { parent: bag.id }).id, scrolls.id, "it is not topped up");
    assert.equal((await inventory.use(give(plugin, "salve", own).id)).code, "busy");

    remote.resolve();
    assert.deepEqual([value(await used), healed, inventory.item(scrolls.id).quantity], [{ read: true }, ["scroll"], 1]);
    assert.deepEqual([inventory.isLocked(scrolls.id), inventory.isLocked(bag.id)], [false, false]);
    value(await bob.inventory.move(bag.id, bob.own));
  });

  const endings = {
    "a refusal": ["vetoed", ({ remote }) => remote.resolve(false)],
    "a throw": ["server_error", ({ remote }) => remote.reject(new Error("the remote check is down"))],
    "a time-out": ["aborted", () => {}, { timeoutMs: 300 }],
    "a cancel": ["aborted", ({ inventory }) => inventory.cancel()],
    "a leave": ["disconnected", ({ alice }) => alice.connection.leave()],
    "a handover": ["aborted", ({ room }) => join(room, { user: "alice" })],
    "a server verb on the item": [
      "aborted",
      ({ plugin, scrolls, bag }) => plugin.move(scrolls.id, { parent: bag.id, x: 3, y: 3 }),
    ],
    "a server verb on its bag": ["aborted", ({ plugin, bag, chest }) => plugin.move(bag.id, { ...chest, x: 3, y: 3 })],
    "the chest's closing": ["aborted", ({ room, alice }) => room.positions.set(alice.sessionId, { x: 5, y: 0 })],
    "walking out of reach": [
      "out_of_reach",
      ({ room, alice, remote }) => room.positions.set(alice.sessionId, { x: 5, y: 0 }) && remote.resolve(),
    ],
  };
  for (const [name, [code, end, options]] of Object.entries(endings)) {
    it(`ends with no effect, nothing spent and nothing locked after ${name}`, async () => {
      const game = await waiting(options);
      const { plugin, bob, bag, scrolls, remote, healed } = game;
      await end(game);
      assert.equal((await game.used).code, code);
      assert.equal(remote.signal.aborted, code === "aborted" || code === "disconnected");
      remote.resolve();
      value(await bob.inventory.move(bag.id, bob.own, { from: { parent: game.chest.parent } }));
      assert.deepEqual([plugin.item(scrolls.id).quantity, healed, bob.inventory.isLocked(scrolls.id)], [2, [], false]);
      assert.match(takeLogs(), code === "server_error" ? /remote check is down/ : /^$/);
    });
  }

  it("takes its useDuration, over a reconnection too, and can be cancelled in it", async () => {
    const { plugin, alice, inventory, own, healed } = await startWithAlice();
    const [salve, bandage] = [give(plugin, "salve", own), give(plugin, "bandage", own)];
    const slow = inventory.use(bandage.id);
    await until(inventory, () => inventory.isLocked(bandage.id));
    await (await alice.drop())();
    value(await inventory.cancel());
    assert.equal((await slow).code, "aborted");
    value(await inventory.use(salve.id));
    assert.deepEqual([healed, inventory.items(inventory.id)], [["salve 5"], [bandage]]);
  });
});

describe("the action registry", () => {
  const polish = {
    id: "polish",
    label: "Polish",
    icon: "cloth",
    predicate: ({ definition }) => definition.kind === "gem",
    transact(tx, { item, inventory, params }) {
      tx.spend("coin", { parent: inventory }, { quantity: 2 });
      tx.setState(item.id, { shine: params.shine });
    },
    handler: ({ params }) => (params.shine === "blinding" ? assert.fail("the handler's bug") : `now ${params.shine}`),
  };

  it("lists each item's actions for a menu", async () => {
    const { plugin, inventory, own, alice } = await startWithAlice({ actions: [polish] });
    const menu = async (item) =>
      value(await inventory.actions(item.id))
        .map(({ id }) => id)
        .join(" ");
    const [gem, rifle, mushrooms] = [
      give(plugin, "gem", own),
      give(plugin, "rifle", own),
      give(plugin, "mushroom", own, { quantity: 5 }),
    ];
    assert.deepEqual(value(await inventory.actions(gem.id))[0], { id: "polish", label: "Polish", icon: "cloth" });
    assert.deepEqual(await Promise.all([gem, rifle, mushrooms].map(menu)), [
      "polish discard",
      "fold discard",
      "examine split discard",
    ]);
    for (const [item, action] of [
      [rifle, "fold"],
      [mushrooms, "examine"],
    ])
      value(await inventory.act(item.id, action));
    assert.deepEqual(await Promise.all([rifle, mushrooms].map(menu)), ["unfold discard", "use split discard"]);
    assert.equal(await menu(give(plugin, "berry", { parent: inventory.inbox().id }, { quantity: 2 })), "discard");

    value(await inventory.act(rifle.id, "unfold"));
    assert.equal(value(await inventory.act(mushrooms.id, "split")).quantity, 2);
    value(await inventory.act(mushrooms.id, "discard", { quantity: 1 }));
    value(await inventory.act(mushrooms.id, "use"));
    assert.equal((await inventory.act(mushrooms.id, "split", { quantity: -1 })).code, "bad_request");
    assert.deepEqual([inventory.item(rifle.id).state, inventory.count(inventory.id, "mushroom")], [{}, 3]);
    await assertInSync(plugin, alice);
  });

  it("runs a game's action all or none, on what the player may touch", async () => {
    const { room, plugin, inventory, own } = await startWithAlice({ actions: [polish] });
    const [gem, coins] = [give(plugin, "gem", own), give(plugin, "coin", own, { quantity: 5 })];
    const theirs = give(plugin, "gem", (await join(room)).own);
    const codes = await Promise.all([
      inventory.act(coins.id, "polish"),
      inventory.act(theirs.id, "polish"),
      inventory.act(theirs.id, "discard"),
      inventory.actions(theirs.id),
      inventory.act(gem.id, "constructor"),
    ]);
    assert.deepEqual(
      codes.map(({ code }) => code),
      ["not_accepted", "not_found", "not_found", "not_found", "not_found"],
    );
    assert.equal(value(await inventory.act(gem.id, "polish", { shine: "bright" })), "now bright");
    assert.equal((await inventory.act(gem.id, "polish", { shine: "blinding" })).code, "server_error");
    assert.equal((await inventory.act(gem.id, "polish", { shine: "dull" })).code, "not_enough");
    assert.deepEqual([inventory.item(gem.id).state, inventory.item(coins.id).quantity], [{ shine: "blinding" }, 1]);
    assert.match(takeLogs(), /the handler's bug/);
  });
});

describe("a veto", () => {
  it("changes nothing, cannot be walked around through an action, and leaves the server alone", async () => {
    const asked = [];
    const veto = (request, { client, inventory }) =>
      asked.push([request, client.sessionId, inventory]) &&
      ["drop", "discard"].includes(request.verb) &&
      "Not in town.";
    const { plugin, world, alice, inventory, own } = await startWithAlice({ veto });
    const gem = give(plugin, "gem", own);
    const outcomes = [
      await inventory.drop(gem.id),
      await inventory.act(gem.id, "discard"),
      await plugin.player(alice.sessionId).discard(gem.id),
    ];
    for (const outcome of outcomes) assert.deepEqual(outcome, { ok: false, code: "vetoed", message: "Not in town." });
    assert.equal((await inventory.drop("unknown")).code, "not_found");
    assert.deepEqual(asked[0], [{ verb: "drop", item: gem.id }, alice.sessionId, inventory.id]);
    assert.deepEqual([asked.length, inventory.items(inventory.id), world.worldItems()], [3, [gem], []]);
    value(plugin.remove(gem.id));
  });

  for (const [name, veto] of Object.entries({
    throws: () => assert.fail("the veto's bug"),
    "is async": async () => false,
  })) {
    it(`refuses if it ${name}`, async () => {
      const { plugin, inventory, own } = await startWithAlice({ veto });
      const gem = give(plugin, "gem", own);
      assert.deepEqual([(await inventory.discard(gem.id)).code, plugin.item(gem.id)], ["server_error", gem]);
      assert.match(takeLogs(), /the veto's bug|cannot be async/);
    });
  }
});
