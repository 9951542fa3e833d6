import assert from "node:assert/strict";
import { SavedInventories } from "colyseus-inventory";
import { assertInvariants } from "colyseus-inventory/testing";
import { configFor, json } from "../cli/support.ts";
import { assertInSync, give, join, value } from "../support/game.ts";
import { brief, release, savedGame } from "./releases.ts";

const LOBBY = { template: "guest" };
const stacksOf = (maxStack) => ({ catalog: release({ coin: { tags: { "inventory/stackable": { maxStack } } } }) });
const shortcuts = ({ plugin, own }) => {
  const { quickSlots, hand } = plugin.inventoryOf(own.parent);
  return { quickSlots, hand };
};

async function setUp(store?) {
  const game = savedGame(store);
  const first = await game.login("alice");
  const { plugin, own } = first;
  const bag = give(plugin, "bag", { ...own, slot: "Backpack" });
  const coins = give(plugin, "coin", { parent: bag.id, x: 3, y: 3 }, { quantity: 70 });
  const sword = give(plugin, "sword", { ...own, x: 1, y: 2, rot: 90 });
  const torch = give(plugin, "torch", { ...own, container: "belt", slot: 1 });
  for (const [slot, { id }] of [
    [1, coins],
    [2, sword],
    [7, torch],
  ])
    value(plugin.setQuickSlot(own.parent, slot, id));
  value(plugin.setHand(own.parent, torch.id));
  const before = { items: plugin.items(own.parent), ...shortcuts(first) };
  const login = async (options?) => {
    const alice = await game.login("alice", options);
    assertInvariants(alice.plugin, [own.parent, alice.inbox.parent]);
    await assertInSync(alice.plugin, alice);
    return { ...alice, has: () => ({ items: alice.plugin.items(own.parent), ...shortcuts(alice) }) };
  };
  return { store: game.store, login, own, before, bag, coins, sword, torch };
}

describe("an item that a load sent to the inbox", () => {
  it("returns to its place, quick slot and hand at the first load that can place it", async () => {
    const small = {
      tags: { "equipment/slot": { slots: ["Backpack"] }, "inventory/storage": { grid: { w: 1, h: 1 } } },
    };
    const detours = [
      [LOBBY, LOBBY],
      [stacksOf(30), stacksOf(8), LOBBY],
      [{ catalog: release({ bag: small }) }, LOBBY],
      [LOBBY, { ...LOBBY, catalog: release({ bag: small }) }],
      [LOBBY, { catalog: release({ torch: null, bag: null }) }],
      [{ catalog: release({ hero: { quickSlots: 1 }, torch: { tags: {} } }) }],
    ];
    const { store, login, before } = await setUp();
    for (const detour of detours) {
      for (const options of detour) assert.notDeepEqual((await login(options)).has(), before);
      const { has, inventory } = await login();
      assert.deepEqual([has(), inventory.inbox().items], [before, []]);
    }
    const saved = new SavedInventories({ catalog: release(), store });
    const coins = (await saved.history({ owner: "alice" })).filter(({ kind }) => kind === "coin");
    assert.equal(
      coins.reduce((sum, { to, quantity }) => sum + (to ? quantity : -quantity), 0),
      70,
    );
    assert.deepEqual((await login()).has(), before);
    assert.deepEqual((await json("audit", ...configFor(release(), store))).findings, []);
  });

  it("does so when it was stored in format 1", async () => {
    const { store, login, before } = await setUp();
    const load = async (key) => {
      const { inventories, items } = await store.load(key);
      const old = (row) => ({ ...row, data: JSON.stringify({ ...JSON.parse(row.data), format: 1 }) });
      return { inventories: inventories.map(old), items };
    };
    assert.deepEqual((await login({ ...LOBBY, store: { ...store, load } })).has().items, []);
    assert.deepEqual((await login()).has(), before);
  });

  it("stays where the player has put it since, and leaves their newer shortcuts alone", async () => {
    const { login, own, bag, coins, sword, torch } = await setUp();
    const lobby = await login({ catalog: release({ hero: { containers: { pockets: { grid: { w: 6, h: 1 } } } } }) });
    const [moved] = value(await lobby.inventory.move(torch.id, { ...own, x: 5, y: 0 }));
    const gem = give(lobby.plugin, "gem", own);
    value(await lobby.inventory.assignQuickSlot(2, gem.id));
    value(await lobby.inventory.discard(coins.id, { quantity: 20 }));
    assert.deepEqual((await login()).has(), {
      items: [bag, { ...coins, quantity: 50 }, gem, moved, sword],
      quickSlots: { 1: coins.id, 2: gem.id },
      hand: null,
    });
  });

  it("returns what is left of a split stack, once that fits", async () => {
    const { login, own, coins } = await setUp();
    const split = await login(stacksOf(30));
    value(await split.inventory.move(coins.id, own));
    assert.deepEqual(brief((await login(stacksOf(30))).inventory.inbox().items), ["coin 30", "coin 30"]);
    const { plugin, inventory } = await login();
    assert.deepEqual([plugin.itemAt(coins.place).quantity, plugin.count(own.parent, "coin")], [60, 70]);
    assert.deepEqual(inventory.inbox().items, []);
  });

  it("is not carried off by a grant of its kind", async () => {
    const { store, login, own } = await setUp();
    const first = await login();
    const coins = give(first.plugin, "coin", { ...own, x: 5, y: 0 }, { quantity: 5 });
    await first.room.disconnect();
    const saved = new SavedInventories({ catalog: release(), store });
    value(await saved.grant("alice", [{ kind: "coin", quantity: 210 }], { key: "order" }));
    await login(LOBBY);
    assert.deepEqual((await login()).plugin.item(coins.id), { ...coins, quantity: 15 });
  });

  it("waits while its place is taken", async () => {
    const { login, before, sword } = await setUp();
    const { plugin } = await login({ catalog: release({ sword: { size: { w: 9, h: 9 } } }) });
    const gem = give(plugin, "gem", sword.place);
    const blocked = await login();
    assert.deepEqual([blocked.plugin.item(gem.id), brief(blocked.inventory.inbox().items)], [gem, ["sword 1"]]);
    value(await blocked.inventory.discard(gem.id));
    assert.deepEqual((await login()).has(), before);
  });

  it("returns to a stash from its owner's inbox, but not to a bag that another player has now", async () => {
    const { login } = savedGame();
    const first = await login("alice");
    const stash = await first.stash({ template: "crate" });
    const bag = give(first.plugin, "bag", stash);
    give(first.plugin, "gem", { parent: bag.id, x: 3, y: 3 });
    const sword = give(first.plugin, "sword", { ...stash, x: 4, y: 2 });

    const small = { tags: { "inventory/storage": { grid: { w: 1, h: 1 } } } };
    const second = await login("alice", { catalog: release({ bag: small, sword: { size: { w: 9, h: 9 } } }) });
    await second.stash({ template: "crate" });
    assert.deepEqual(brief(second.inventory.inbox().items), ["gem 1", "sword 1"]);
    value(await second.inventory.move(bag.id, second.own));
    const bob = await join(second.room, { user: "bob" });
    value(second.plugin.move(bag.id, bob.own));

    const third = await login("alice");
    await join(third.room, { user: "bob" });
    await third.stash({ template: "crate" });
    assert.deepEqual([third.plugin.items(stash.parent), brief(third.inventory.inbox().items)], [[sword], ["gem 1"]]);
  });
});
