import assert from "node:assert/strict";
import { loadCatalog, SavedInventories } from "colyseus-inventory";
import { stopClock } from "../../support/clock.ts";
import { give, HERE, join, startGame, until, value } from "../../support/game.ts";

const [START, HOUR] = [Date.parse("2027-01-01"), 3_600_000];
const BANK = { name: "guild", template: "crate" };
const STASH = { name: "stash", template: "crate" };
const RIFLE = { kind: "rifle", contents: [{ kind: "stock", place: { container: "butt" } }] };
const brief = (items) => items.map(({ kind, quantity }) => `${quantity} ${kind}`).sort();

async function open(store, save) {
  const catalog = await loadCatalog(new URL("definitions", import.meta.url));
  const settings = { catalog, store, saving: { takeoverMs: 100 } };
  const game = await startGame({ ...settings, shops: {}, market: { currency: "coin" }, world: { save } });
  return { ...game, saved: new SavedInventories(settings) };
}

/** Stores one of each thing that format 2 added. It leaves Bob's room open. */
export async function playFormat2(store) {
  stopClock(START);
  const { room, plugin, world, saved } = await open(store, "island");
  const alice = await join(room, { user: "alice" });
  const { inventory, own, sessionId } = alice;
  value(plugin.add([{ ...RIFLE, place: { container: "main", x: 2, y: 3 } }, { kind: "meat" }, { kind: "pass" }], own));
  value(plugin.setInventoryState(own.parent, { xp: 7, title: 'Ünï "☠"' }));
  give(plugin, "map", { parent: value(await plugin.loadInventory(sessionId, STASH)).id });
  value(await plugin.withShared(BANK, (tx, parent) => tx.add("coin", { parent }, { quantity: 55 })));
  value(
    plugin.send([give(plugin, "gem", own).id], "carol", { sender: "Alice", note: "Later.", notBefore: START + HOUR }),
  );
  const [listed] = value(plugin.add(RIFLE, own));
  value(await inventory.market.list(listed.id, { price: 30 }));
  await plugin.shops.open(sessionId, "smith");
  value(await inventory.shops.buy("smith", "axe", { price: 10 }));
  value(await inventory.moveAll({ parent: value(await inventory.open("shrine")) }, own));

  value(world.addChest({ id: "vault", template: "crate", position: HERE, state: { owner: "alice" } }));
  value(
    world.scatter({
      items: [{ kind: "map" }],
      position: HERE,
      radius: 1,
      reserve: { owners: ["alice"], ms: 48 * HOUR },
    }),
  );
  for (const id of ["guard", "fallen"]) {
    const actor = value(world.addActor({ id, template: "player", position: HERE, save: true }));
    give(plugin, "hat", { parent: actor.inventory, slot: "Head" });
  }
  value(world.spill("fallen", { keepSlots: true }));
  value(world.removeActor("fallen"));
  await room.disconnect();
  value(await saved.perform("alice", [{ verb: "spend", kind: "coin", quantity: 5 }], { key: "fine" }));
  value(await saved.grant("alice", [{ kind: "hat" }], { key: "waiting" }));

  const raid = await open(store, false);
  const bob = await join(raid.room, { user: "bob" });
  value(raid.world.addChest({ id: "box", template: "crate", position: HERE }));
  const [coins] = bob.inventory.items(bob.own.parent);
  value(await bob.inventory.move(coins.id, { parent: value(await bob.inventory.open("box")) }, { quantity: 40 }));
}

/** Plays on from the stored game, a day later, and finds all of it. */
export async function assertOpensFormat2(store) {
  stopClock(START + 24 * HOUR);
  const { room, plugin, world, saved } = await open(store, "island");
  const [alice, bob, carol] = [
    await join(room, { user: "alice" }),
    await join(room, { user: "bob" }),
    await join(room, { user: "carol" }),
  ];

  const items = plugin.items(alice.own.parent);
  const find = (kind) => items.find((item) => item.kind === kind);
  assert.deepEqual(brief(items), ["1 axe", "1 bone", "1 gem", "1 hat", "1 pass", "1 rifle", "1 stock", "85 coin"]);
  assert.deepEqual(
    plugin.cellsOf(find("rifle").id),
    [2, 3, 4, 5].map((x) => ({ x, y: 3 })),
  );
  assert.equal(find("pass").state.expiresAt, START + 168 * HOUR);
  const { xp, title } = plugin.inventoryOf(alice.own.parent).state;
  assert.deepEqual([xp, title], [7, 'Ünï "☠"']);
  assert.deepEqual(brief(plugin.items(value(await plugin.loadInventory(alice.sessionId, STASH)).id)), ["1 map"]);
  assert.deepEqual(value(await plugin.withShared(BANK, (tx, id) => brief(tx.items(id)))), ["55 coin"]);
  value(await saved.perform("alice", [{ verb: "spend", kind: "coin", quantity: 5 }], { key: "fine" }));
  assert.equal(plugin.count(alice.own.parent, "coin"), 85, "an edit's key is remembered");

  for (const { inventory } of [bob, carol]) await until(inventory, () => inventory.inbox().items.length > 0);
  assert.deepEqual([brief(bob.inventory.inbox().items), plugin.count(bob.own.parent, "coin")], [["40 coin"], 60]);
  const [{ sender, note }] = carol.inventory.inbox().parcels;
  assert.deepEqual([sender, note, brief(carol.inventory.inbox().items)], ["Alice", "Later.", ["1 gem"]]);

  const [listing, ...others] = value(await carol.inventory.market.search({ filter: "rifle" })).listings;
  value(await carol.inventory.market.buy(listing.id, { price: 30 }));
  assert.deepEqual([others, brief(plugin.items(carol.own.parent))], [[], ["1 rifle", "1 stock", "70 coin"]]);
  const buys = [];
  for (const { inventory, sessionId } of [alice, bob, carol]) {
    await plugin.shops.open(sessionId, "smith");
    buys.push((await inventory.shops.buy("smith", "axe", { price: 10 })).code);
  }
  assert.deepEqual(buys, ["limit_reached", undefined, "out_of_stock"]);

  const inShrine = async ({ inventory }) => brief(inventory.items(value(await inventory.open("shrine"))));
  assert.deepEqual([await inShrine(alice), await inShrine(bob)], [[], ["1 gem"]]);
  assert.deepEqual(world.chest("vault").state, { owner: "alice" });
  const [map] = world.worldItems();
  assert.equal((await bob.inventory.pickUp(map.id)).code, "reserved");
  value(await alice.inventory.pickUp(map.id));
  const corpse = world.chests().find(({ id }) => !["vault", "shrine"].includes(id));
  for (const { inventory } of [corpse, ...world.actors()])
    assert.equal(plugin.itemAt({ parent: inventory, container: "gear", slot: "Head" }).kind, "hat");
  assert.deepEqual(
    world.actors().map(({ id }) => id),
    ["guard"],
  );
}
