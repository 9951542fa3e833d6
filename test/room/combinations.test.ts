// Where timers and stations meet the features that move items.
import assert from "node:assert/strict";
import { createCatalog, InventoryPlugin, memoryStore, SavedInventories } from "colyseus-inventory";
import { stopClock } from "../support/clock.ts";
import { assertInSync, give, join, openTrade, startGame, until, value } from "../support/game.ts";
import { HOUR, listed, START, timed } from "../support/timed-game.ts";

const item = (kind, tags) => ({ kind, name: kind, tags });
const hat = { "equipment/slot": { slots: ["Head"] } };
const catalog = createCatalog([
  timed,
  {
    items: [
      item("cap", hat),
      item("crown", { ...hat, "item/value": { price: 5 } }),
      item("seal", { "item/bound": {} }),
      item("wax", { "item/perishable": { lifeMs: HOUR, into: "seal" } }),
    ],
    inventories: [
      { id: "cook", containers: { input: { slots: 1 }, output: { slots: 1 }, pack: { slots: 1 } }, station: {} },
      { id: "oven", containers: { input: { slots: 1 }, output: { slots: 1 } }, station: {} },
    ],
    shops: [{ id: "dairy", currency: "milk", buys: {} }],
  },
]);

async function start(options = {}) {
  const pass = stopClock(START);
  const game = await startGame({ catalog, ...options });
  const alice = await join(game.room, { user: "alice" }, { predict: true });
  const held = (id = alice.own.parent) =>
    game.plugin.items(id).map(({ kind, place }) => `${kind} in ${place.container}`);
  return { ...game, pass, alice, held };
}

const inside = (container, kind, more = {}) => ({ kind, place: { container }, ...more });

describe("a station's containers", () => {
  for (const tree of [inside("input", "cap"), inside("input", "bag", { contents: [{ kind: "cap" }] })]) {
    it(`do not get what is taken off for an item that lay there${tree.contents ? " in a bag" : ""}`, async () => {
      const { plugin, alice } = await start();
      const crown = give(plugin, "crown", { ...alice.own, container: "gear" });
      const fire = give(plugin, "fire", alice.own, { contents: [tree] });
      await alice.caughtUp();
      value(await alice.inventory.equip(plugin.items(fire.id).at(-1).id));
      assert.equal(plugin.item(crown.id).place.parent, alice.own.parent);
      await assertInSync(plugin, alice);
    });
  }

  it("do not get what arrives in a trade for an item that lay there", async () => {
    const { room, plugin, alice, held } = await start({ template: "tiny", trade: {} });
    const bob = await join(room);
    const fire = give(plugin, "fire", alice.own, { contents: [inside("fuel", "coin")] });
    await openTrade(alice, bob, plugin.items(fire.id), [give(plugin, "wood", bob.own)]);
    value(await alice.inventory.trade.accept());
    assert.equal((await bob.inventory.trade.accept()).code, "no_space");
    assert.deepEqual(held(), ["fire in main", "coin in fuel"]);
  });

  it("get nothing by themselves in a template that has others too", async () => {
    const { plugin, alice, held } = await start({ template: "cook" });
    value(plugin.createInventory("oven", "oven"));
    for (const parent of [alice.own.parent, "oven"]) give(plugin, "meat", { parent });
    assert.deepEqual([held(), held("oven")], [["meat in pack"], ["meat in input"]]);
  });
});

describe("a currency that spoils", () => {
  it("is not renewed by selling and buying back", async () => {
    const { plugin, alice } = await start();
    const { id } = give(plugin, "crown", alice.own);
    value(await plugin.shops.open(alice, "dairy"));
    await alice.caughtUp();
    const { shops } = alice.inventory;
    assert.equal(value(await shops.sell("dairy", id)), 5);
    assert.deepEqual([shops.get("dairy").sold, (await shops.buyBack("dairy", id)).code], [[], "not_found"]);
  });

  it("cannot be the market's", () => {
    const options = { catalog, store: memoryStore(), template: "player", market: { currency: "milk" } };
    assert.throws(() => new InventoryPlugin(options), /"milk" spoils or expires/);
  });
});

describe("erasing a recipient", () => {
  it("returns a parcel whose item has become bound on the way", async () => {
    const store = memoryStore();
    const { plugin, alice, pass } = await start({ store, parcels: { recipient: (_, to) => to } });
    const saved = new SavedInventories({ catalog, store });
    value(await saved.import("bob", { template: "player" }));
    const { id } = give(plugin, "wax", alice.own);
    value(await alice.inventory.send([id], "bob"));
    pass(HOUR);
    value(await saved.erase("bob"));
    await until(alice.inventory, () => alice.inventory.inbox().parcels.length > 0);
    const { items, parcels } = alice.inventory.inbox();
    assert.deepEqual([listed(items), items[0].id, parcels[0].returned], ["seal", id, true]);
  });
});
