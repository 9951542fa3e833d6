import assert from "node:assert/strict";
import { countdownsOf, SavedInventories } from "colyseus-inventory";
import { stopClock } from "../support/clock.ts";
import { give, join, startGame, until, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";
import { catalog, HOUR, listed, MINUTE, START } from "../support/timed-game.ts";
import { leave } from "./support.ts";

const BANK = { name: "guild", template: "crate" };

/** Time that passes while an inventory is in the store. */
export function timersSuite(newStore) {
  async function start(options = {}) {
    const [pass, store] = [stopClock(START), await newStore()];
    const open = () => startGame({ catalog, store, ...options });
    const saved = new SavedInventories({ catalog, store });
    const history = async (name) =>
      (await saved.history(name))
        .toReversed()
        .map(({ type, kind, quantity, reason }) => `${type} ${kind}*${quantity} ${reason}`);
    return { pass, store, open, saved, history, ...(await open()) };
  }
  const has = ({ inventory }, id = inventory.id) => listed(inventory.items(id));

  it("catches a player up once, before they have joined", async () => {
    const { pass, store, room, plugin, open, saved, history } = await start();
    const alice = await join(room, { user: "alice" });
    const meat = give(plugin, "meat", alice.own, { quantity: 3 });
    give(plugin, "meat", { parent: give(plugin, "cooler", alice.own).id }, { quantity: 2 });
    await leave(store, alice, "alice");
    pass(4 * HOUR);
    const copy = await saved.read({ owner: "alice" });
    assert.equal(listed(copy.items(copy.inventories[0])), "cooler rotten*2");
    assert.equal((await history({ owner: "alice" })).length, 3, "reading writes nothing");

    for (const game of [await open(), { room, plugin }]) {
      const again = await join(game.room, { user: "alice" });
      assert.equal(has(again), "cooler rotten*2");
      await leave(store, again, "alice");
    }
    assert.deepEqual(await history({ item: meat.id }), [
      "made meat*3 add",
      "destroyed meat*3 spoiled",
      "made rotten*3 spoiled",
      "destroyed rotten*3 spoiled",
    ]);
    assert.equal((await history({ owner: "alice" })).length, 8);
  });

  it("catches up before an edit from outside, however few changes may wait for the store", async () => {
    const saving = { maxBacklog: 4 };
    const { pass, store, room, plugin } = await start();
    const alice = await join(room, { user: "alice" });
    give(plugin, "meat", alice.own, { quantity: 200 });
    await leave(store, alice, "alice");
    pass(HOUR);
    const saved = new SavedInventories({ catalog, store, saving });
    const spend = (kind, quantity) => saved.perform("alice", [{ verb: "spend", kind, quantity }], { key: kind });
    assert.equal((await spend("meat", 1)).code, "not_enough");
    value(await spend("rotten", 200));
  });

  it("lets food spoil and a rental end in a parcel", async () => {
    const { pass, room, plugin } = await start();
    const alice = await join(room, { user: "alice" });
    const bag = give(plugin, "loaner", alice.own, { contents: [{ kind: "coin" }] });
    const frozen = give(plugin, "meat", { parent: give(plugin, "freezer", alice.own).id });
    value(plugin.send([bag.id, frozen.id], "bob"));
    value(await plugin.saved());
    pass(HOUR);
    const bob = await join(room, { user: "bob" });
    await until(bob.inventory, () => bob.inventory.inbox().parcels.length > 0);
    const { items, parcels } = bob.inventory.inbox();
    assert.deepEqual([listed(items), parcels[0].items.length], ["coin rotten", 2]);
  });

  it("keeps a fire going in a saved chest that no room has loaded", async () => {
    const { pass, store, room, plugin, world } = await start();
    const alice = await join(room, { user: "alice" });
    const chest = value(world.addChest({ id: "camp", template: "crate", position: { x: 0, y: 0 }, save: true }));
    const id = value(await alice.inventory.open(chest.id));
    const fire = give(plugin, "fire", { parent: id });
    give(plugin, "wood", { parent: fire.id, container: "fuel" });
    value(
      await alice.inventory.move(give(plugin, "meat", alice.own, { quantity: 3 }).id, {
        parent: fire.id,
        container: "input",
      }),
    );
    await Promise.all([store.released("chest:camp"), alice.inventory.close(id)]);
    pass(10 * MINUTE);
    value(await alice.inventory.open(chest.id));
    assert.equal(has(alice, id), "fire meat*2 roast");
    const [{ leftMs, paused }] = countdownsOf(catalog, alice.inventory.item(fire.id), alice.inventory.now());
    assert.deepEqual([leftMs, paused], [30_000, true]);
  });

  it("keeps an inventory that is a station going from the moment that a script loaded it", async () => {
    const { pass, saved, history } = await start();
    const kiln = { name: "kiln", template: "kiln" };
    const load = (tx, parent) => {
      tx.add("coin", { parent, container: "input" }, { quantity: 3 });
      tx.add("wood", { parent, container: "fuel" });
    };
    value(await saved.withShared(kiln, load));
    pass(HOUR);
    const copy = await saved.read({ shared: kiln.name });
    assert.equal(listed(copy.items(copy.inventories[0])), "coin*2 scope");
    for (const _ of [1, 2])
      assert.equal(value(await saved.withShared(kiln, (tx, id) => listed(tx.items(id)))), "coin*2 scope");
    assert.equal((await history({ shared: kiln.name })).filter((row) => row === "made scope*1 station").length, 1);
  });

  it("runs a shared inventory's steps once, though every room has only a copy", async () => {
    const { pass, open, saved, history } = await start();
    value(await saved.withShared(BANK, (tx, parent) => tx.add("meat", { parent })));
    const members = [];
    for (const user of ["alice", "bob"]) {
      const game = await open();
      const player = await join(game.room, { user });
      members.push({ ...player, bank: value(await game.plugin.openShared(player, { ...BANK, access: "full" })).id });
    }
    pass(HOUR + MINUTE);
    await Promise.all(members.map((each) => until(each.inventory, () => has(each, each.bank) === "rotten")));
    pass(2 * HOUR);
    assert.equal(value(await saved.withShared(BANK, (tx, id) => tx.itemCount(id))), 0);
    assert.deepEqual(await history({ shared: BANK.name }), [
      "made meat*1 add",
      "destroyed meat*1 spoiled",
      "made rotten*1 spoiled",
      "destroyed rotten*1 spoiled",
    ]);
  });

  it("returns a deposit as what it has become", async () => {
    const { pass, room, plugin, world, open } = await start();
    const alice = await join(room, { user: "alice" });
    const chest = value(world.addChest({ template: "crate", position: { x: 0, y: 0 } }));
    const id = value(await alice.inventory.open(chest.id));
    value(await alice.inventory.move(give(plugin, "meat", alice.own).id, { parent: id }));
    pass(HOUR);
    await until(alice.inventory, () => has(alice, id) === "rotten");
    await room.disconnect();
    const { inventory } = await join((await open()).room, { user: "alice" });
    await until(inventory, () => inventory.inbox().items.length > 0);
    assert.deepEqual(
      inventory.inbox().items.map(({ kind, state }) => [kind, state]),
      [["rotten", { spoilsAt: START + 3 * HOUR }]],
    );
  });

  it("takes a step back if its save is rejected, and runs it again after a pause", async () => {
    const { pass, store, room, plugin, history } = await start();
    const alice = await join(room, { user: "alice" });
    const bag = give(plugin, "loaner", alice.own, { contents: [{ kind: "coin" }] });
    value(await plugin.saved());
    const undone = new Promise((resolve) => plugin.on("undone", resolve));
    store.rejectNextSave();
    pass(HOUR);
    await undone;
    await alice.caughtUp();
    assert.equal(has(alice), "loaner coin");
    assert.match(takeLogs(), /reject/i);
    pass(MINUTE);
    await until(alice.inventory, () => has(alice) === "coin");
    value(await plugin.saved());
    assert.deepEqual(await history({ item: bag.id }), ["made loaner*1 add", "destroyed loaner*1 expired"]);
  });
}
