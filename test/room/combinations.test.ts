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
      item("trial-gun", {
        "inventory/storage": { containers: { rail: { slots: 1, attachment: true } } },
        "item/rental": { lifeMs: HOUR, into: "cap" },
      }),
      item("seal", { "item/bound": {} }),
      item("wax", { "item/perishable": { lifeMs: HOUR, into: "seal" } }),
    ],
    inventories: [
      { id: "cook", containers: { input: { slots: 1 }, output: { slots: 1 }, pack: { slots: 1 } }, station: {} },
      { id: "oven", containers: { input: { slots: 2 }, output: { slots: 1, auto: false } }, station: {} },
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

  for (const [where, wrap] of [
    ["there", (gun) => gun],
    ["in a bag there", (gun) => ({ kind: "bag", contents: [gun] })],
  ]) {
    it(`do not get the parts of a rental that ends ${where}`, async () => {
      const { plugin, alice, pass } = await start();
      const left = ["demo-gun", "trial-gun"].flatMap((kind) => {
        const contents = [inside("input", "", wrap({ kind, contents: [inside("rail", "herb")] }))];
        const fire = give(plugin, "fire", alice.own, { contents });
        value(plugin.createInventory(kind, "oven"));
        value(plugin.add(contents, { parent: kind }));
        return [fire.id, kind].map((id) => plugin.items(id).at(-1).id);
      });
      pass(HOUR);
      await until(alice.inventory, () => alice.inventory.count(alice.own.parent, "herb") === 2);
      const containers = left.map((id) => plugin.item(id).place.container);
      assert.deepEqual(containers, ["main", "output", "main", "output"]);
    });
  }

  it("do not get what a change of definitions displaces from another", async () => {
    const store = memoryStore();
    const withOven = (input, output) =>
      createCatalog([timed, { inventories: [{ id: "oven", containers: { input, output }, station: {} }] }]);
    const use = async (game, steps) =>
      value(await new SavedInventories({ catalog: game, store }).withShared({ name: "oven", template: "oven" }, steps));
    const read = (tx, id) => tx.items(id).map(({ kind, place }) => `${kind} in ${place.container}`);
    const roomy = withOven({ slots: 4 }, { slots: 2 });
    await use(roomy, (tx, parent) => {
      tx.add("wood", { parent, container: "input", slot: 3 });
      tx.add("herb", { parent, container: "output" }, { quantity: 2 });
    });
    assert.deepEqual(await use(withOven({ slots: 3 }, { slots: 1 }), read), ["wood in input", "herb in output"]);
    assert.deepEqual(await use(roomy, read), ["wood in input", "herb in output", "herb in output"]);
  });

  it("do not get what is split off in a full output", async () => {
    const { plugin, held } = await start();
    value(plugin.createInventory("oven", "oven"));
    const { id } = give(plugin, "roast", { parent: "oven", container: "output" }, { quantity: 2 });
    assert.deepEqual([plugin.split(id, { quantity: 1 }).code, held("oven")], ["no_space", ["roast in output"]]);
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
