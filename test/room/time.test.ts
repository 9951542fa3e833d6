import assert from "node:assert/strict";
import { mock } from "node:test";
import { countdownsOf, createCatalog, memoryStore } from "colyseus-inventory";
import { stopClock } from "../support/clock.ts";
import { assertInSync, beforeNextPatch, give, HERE, join, startGame, until, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";
import { catalog, HOUR, listed, MINUTE, START, timed } from "../support/timed-game.ts";

async function start(options = {}) {
  const pass = stopClock(START);
  const game = await startGame({ catalog, ...options });
  const alice = await join(game.room, { user: "alice" }, { predict: true });
  return {
    pass,
    ...game,
    alice,
    inventory: alice.inventory,
    has: (id = alice.own.parent) => listed(alice.inventory.items(id)),
  };
}

describe("timers in a room", () => {
  it("show a change of kind to the client's reads, caches and listeners, and to those who see the item", async () => {
    const { pass, plugin, world, alice, inventory, has } = await start();
    const meat = give(plugin, "meat", alice.own);
    const bag = give(plugin, "bag", alice.own, { contents: [{ kind: "coin" }] });
    value(world.addItem({ kind: "meat", position: { x: 0, y: 0 } }));
    await alice.caughtUp();
    const lacks = () => [inventory.recipes()[0].missing.length];
    assert.deepEqual([has(), lacks()], ["meat bag coin", [0]]);
    const heard = [];
    inventory.on("changed", ({ before, item }) => heard.push([item.id, before.kind, item.kind]));
    pass(HOUR);
    await until(inventory, () => has() === "rotten bag coin" && listed(inventory.worldItems()) === "rotten");
    assert.deepEqual([heard, lacks()], [[[meat.id, "meat", "rotten"]], [1]]);

    value(plugin.transform(bag.id, "freezer"));
    await alice.caughtUp();
    value(await inventory.move(meat.id, { parent: bag.id }));
    assert.deepEqual([has(), inventory.item(meat.id).state], ["freezer coin rotten", { freshMs: 2 * HOUR }]);
    await assertInSync(plugin, alice);
  });

  it("tell the game that a player lost the old kind and gained the new one", async () => {
    const { plugin, alice } = await start();
    const { id } = give(plugin, "meat", alice.own);
    value(plugin.createInventory("box", "crate"));
    const heard = [];
    for (const name of ["lost", "gained"]) plugin.on(name, ({ item }) => heard.push(`${name} ${item.kind}`));
    value(plugin.transform(id, "roast"));
    value(plugin.transact((tx) => [tx.transform(id, "wood"), tx.move(id, { ...alice.own, x: 3, y: 3 })]));
    value(plugin.transact((tx) => [tx.transform(id, "coin"), tx.move(id, { parent: "box" })]));
    assert.deepEqual(heard, ["lost meat", "gained roast", "lost roast", "gained wood", "lost wood"]);
  });

  it("run what is overdue before a request, without waiting for a patch", async () => {
    const { pass, room, plugin, alice, inventory } = await start();
    const meat = give(plugin, "meat", alice.own);
    const freezer = give(plugin, "freezer", alice.own);
    await alice.caughtUp();
    const [used, moved] = await beforeNextPatch(room, alice, () => {
      pass(HOUR);
      return [inventory.use(meat.id), inventory.move(meat.id, { parent: freezer.id })];
    });
    assert.deepEqual([used.ok, value(moved)[0].kind], [false, "rotten"]);
  });

  it("give the client the server's time, so that it predicts and counts down alike", async () => {
    const { pass, room, plugin } = await start();
    const { tree } = plugin.engine;
    mock.method(tree, "clock", () => Date.now() - 5 * HOUR);
    const bob = await join(room, {}, { predict: true });
    const { inventory } = bob;
    const [old, cooler] = [give(plugin, "meat", bob.own), give(plugin, "cooler", bob.own)];
    pass(30 * MINUTE);
    give(plugin, "meat", { parent: cooler.id });
    await bob.caughtUp();
    assert.equal(countdownsOf(catalog, inventory.item(old.id), inventory.now())[0].leftMs, 30 * MINUTE);
    const moving = inventory.move(old.id, { parent: cooler.id });
    const predicted = inventory.items(cooler.id);
    assert.deepEqual(value(await moving), predicted);
    assert.equal(countdownsOf(catalog, predicted[0], inventory.now())[0].leftMs, 150 * MINUTE);
  });

  it("need no access of the player whose move restarts a clock or wakes a station", async () => {
    const { plugin, alice, inventory } = await start();
    const bank = value(await plugin.openShared(alice, { name: "larder", template: "fridge", access: "put" }));
    const meat = give(plugin, "meat", alice.own);
    value(plugin.createInventory("camp", "crate"));
    const roast = { kind: "roast", place: { container: "output" } };
    const fire = give(plugin, "fire", { parent: "camp" }, { contents: [roast] });
    value(plugin.show(alice, "camp", { access: "take" }));
    await alice.caughtUp();
    for (const [id, to] of [
      [meat.id, { parent: bank.id }],
      [plugin.items(fire.id)[0].id, alice.own],
    ]) {
      value(inventory.can((tx) => tx.move(id, to)));
      value(await inventory.move(id, to));
    }
  });

  it("put what a rented bag held into the inbox if there is no other place", async () => {
    const { pass, plugin, alice, inventory, has } = await start();
    give(plugin, "loaner", { ...alice.own, slot: "Backpack" }, { contents: [{ kind: "wood" }] });
    give(plugin, "coin", { ...alice.own, container: "main" }, { quantity: 2400 });
    pass(HOUR);
    await until(inventory, () => has(inventory.inbox().id) === "wood");
    assert.equal(inventory.count(inventory.id, "loaner"), 0);
  });

  it("let a player only empty or take a rented bag whose contents have no place", async () => {
    const { pass, plugin, world, alice, inventory, has } = await start();
    const chest = value(world.addChest({ template: "tiny", position: HERE }));
    const bag = give(plugin, "loaner", { parent: chest.inventory }, { contents: [{ kind: "coin" }, { kind: "wood" }] });
    const mine = [give(plugin, "coin", alice.own), give(plugin, "roast", alice.own)];
    const id = value(await inventory.open(chest.id));
    pass(HOUR);
    for (const item of mine) {
      assert.equal((await inventory.move(item.id, { parent: bag.id })).code, "not_accepted");
      assert.equal(inventory.can((tx) => tx.move(item.id, { parent: bag.id })).code, "not_accepted");
    }
    assert.match(takeLogs(), /timed step of loaner failed/);
    value(await inventory.move(bag.id, alice.own));
    await until(inventory, () => has() === "coin roast coin wood" && has(id) === "");
  });

  it("put what a rented bag in a full stash held into the stash's inbox", async () => {
    const { pass, plugin, alice, inventory, has } = await start();
    const { id } = value(await plugin.loadInventory(alice, { name: "stash", template: "tiny" }));
    give(plugin, "loaner", { parent: id }, { contents: [{ kind: "coin" }, { kind: "wood" }] });
    value(plugin.show(alice, id, { access: "full" }));
    pass(HOUR);
    await until(inventory, () => inventory.opened().length === 2);
    assert.deepEqual(
      inventory
        .opened()
        .map((each) => has(each.id))
        .sort(),
      ["coin", "wood"],
    );
  });

  it("keep a station working while an action has its input locked", async () => {
    const { pass, plugin, alice, inventory, has } = await start();
    const fire = give(plugin, "fire", alice.own);
    give(plugin, "wood", { parent: fire.id, container: "fuel" });
    const herb = give(plugin, "herb", { parent: fire.id, container: "input" });
    await alice.caughtUp();
    const examining = inventory.examine(herb.id);
    await until(inventory, () => inventory.isLocked(herb.id));
    pass(MINUTE);
    await until(inventory, () => has() === "fire coin");
    assert.equal((await examining).code, "aborted");
  });

  it("show a chest that is a station at work, to a player who may only take from it", async () => {
    const { pass, plugin, world, alice, inventory, has } = await start();
    const chest = value(world.addChest({ template: "kiln", position: HERE, takeOnly: true }));
    give(plugin, "coin", { parent: chest.inventory, container: "input" }, { quantity: 2 });
    give(plugin, "wood", { parent: chest.inventory, container: "fuel" }, { quantity: 2 });
    const id = value(await inventory.open(chest.id));
    pass(MINUTE / 4);
    await alice.caughtUp();
    const [{ leftMs, paused }] = countdownsOf(catalog, inventory.inventoryOf(id), inventory.now());
    assert.deepEqual([leftMs, paused], [0.75 * MINUTE, false]);
    pass(MINUTE);
    await until(inventory, () => has(id) === "coin wood scope");
    const scope = inventory.items(id).at(-1);
    value(inventory.can((tx) => tx.move(scope.id, alice.own)));
    value(await inventory.move(scope.id, alice.own));
    await assertInSync(plugin, alice, [id]);
  });

  it("do not let a player craft by hand what takes time", async () => {
    const { plugin, alice, inventory } = await start();
    give(plugin, "meat", alice.own);
    give(plugin, "fire", alice.own);
    await alice.caughtUp();
    assert.deepEqual([inventory.recipes()[0].ready, (await inventory.craft("roast")).code], [false, "no_station"]);
  });

  it("spread many steps over patches, and leave room in the backlog for players", async () => {
    const { pass, room, plugin, alice, inventory } = await start({
      saving: { maxBacklog: 40 },
      world: { save: "isle" },
    });
    const heap = value(plugin.world.addChest({ template: "heap", position: { x: 50, y: 0 } })).inventory;
    give(plugin, "loaner", { parent: heap }, { quantity: 100 });
    const coin = give(plugin, "coin", alice.own);
    value(await plugin.saved());
    pass(HOUR);
    room.broadcastPatch();
    assert.ok(plugin.itemCount(heap) >= 80 && plugin.itemCount(heap) < 100);
    value(await inventory.move(coin.id, { ...alice.own, x: 2, y: 2 }));
    while (plugin.itemCount(heap) > 0) await alice.caughtUp();
  });

  it("start the clocks of stored items whose definitions have gained a timer or a rate", async () => {
    const store = memoryStore();
    const plain = { ...timed, items: timed.items.map((item) => (item.kind === "milk" ? { ...item, tags: {} } : item)) };
    const { pass, room, plugin, alice } = await start({ store, catalog: createCatalog(plain) });
    const ids = ["milk", "meat"].map((kind) => give(plugin, kind, alice.own).id);
    await room.disconnect();
    pass(30 * MINUTE);
    const player = { id: "player", containers: { main: { grid: { w: 6, h: 4 }, rates: { spoilage: 0.5 } } } };
    const next = await startGame({ store, catalog: createCatalog({ ...timed, inventories: [player], recipes: [] }) });
    const { inventory } = await join(next.room, { user: "alice" });
    assert.deepEqual(
      ids.map((id) => inventory.item(id).state.spoilsAt - Date.now()),
      [2 * HOUR, HOUR],
    );
  });
});
