import assert from "node:assert/strict";
import { createCatalog, memoryStore } from "colyseus-inventory";
import { stopClock } from "../support/clock.ts";
import { assertInSync, give, HERE, join, startGame, until, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";
import { watchedStore } from "../support/watched-store.ts";

const item = (kind, price, tags = {}) => ({ kind, name: kind, tags: { "item/value": { price }, ...tags } });
const stack = (maxStack) => ({ "inventory/stackable": { maxStack } });
const holds = (containers) => ({ "inventory/storage": { containers } });
const catalog = createCatalog({
  items: [
    item("coin", 1, stack(100)),
    item("nail", 3, stack(10)),
    item("axe", 100, { "item/durability": {}, "item/bound": {} }),
    item("salve", 40, { "item/consumable": { uses: 4 } }),
    item("gun", 200, holds({ well: { slots: 1, attachment: true } })),
    item("magazine", 20, holds({ rounds: { slots: 1 } })),
    item("relic", 500),
    item("crown", 1e6),
    item("lamp", 10, holds({ wick: { slots: 1, attachment: true, fixed: true } })),
    item("milk", 2, { ...stack(10), "item/perishable": { lifeMs: 1000, into: "salve" } }),
  ],
  inventories: [
    { id: "player", containers: { main: { slots: 6 } }, startingItems: [{ kind: "coin", quantity: 100 }] },
    { id: "stall", containers: { main: { slots: 1 } } },
  ],
  shops: [
    {
      id: "smith",
      currency: "coin",
      sells: [
        { kind: "nail", price: 1.5 },
        { id: "swap", kind: "salve", barter: [{ kind: "nail", quantity: 2 }] },
        { kind: "axe", price: 10, limit: 1 },
      ],
      buys: { excludes: ["relic"], rate: 0.5 },
    },
    {
      id: "rare",
      currency: "coin",
      chest: "stall",
      sells: [
        { kind: "relic", price: 30, stock: 1 },
        { kind: "nail", price: 1, stock: 2, restockMs: 150 },
      ],
    },
  ],
});

async function enter({ room, plugin }, shop, user?) {
  const player = await join(room, { user });
  if (shop) value(await plugin.shops.open(player.sessionId, shop));
  await player.caughtUp();
  const count = (kind) => plugin.count(player.own.parent, kind);
  return { ...player, plugin, count, shops: player.inventory.shops };
}
const atSmith = async (options = {}) => enter(await startGame({ catalog, ...options }), "smith");

describe("a shop", () => {
  it("sells for currency, rounded up, and by barter, all or nothing, and takes no lease", async () => {
    const store = memoryStore();
    const { shops, count } = await atSmith({ store });
    assert.equal(shops.buyPrice("smith", "nail", 3), 5);
    value(await shops.buy("smith", "nail", { quantity: 3 }));
    value(await shops.buy("smith", "swap"));
    const refused = await Promise.all([
      shops.buy("smith", "swap"),
      shops.buy("smith", "nail", { quantity: 50 }),
      shops.buy("smith", "nail", { quantity: 1e9 }),
      shops.buy("smith", "nail", { quantity: -1 }),
      shops.buy("smith", "constructor"),
      shops.buy("rare", "relic"),
    ]);
    const codes = ["not_enough", "no_space", "too_many_items", "bad_request", "not_found", "not_found"];
    assert.deepEqual(
      refused.map(({ code }) => code),
      codes,
    );
    assert.deepEqual(["coin", "nail", "salve"].map(count), [95, 1, 1]);
    assert.deepEqual(await store.keys("", 10), []);
  });

  it("pays by wear, uses and attachments, and refuses what holds something", async () => {
    const { shops, plugin, own, count, caughtUp } = await atSmith();
    const axe = give(plugin, "axe", own, { state: { durability: 30 } });
    const salve = give(plugin, "salve", own, { state: { usesRemaining: 1 } });
    const magazine = { kind: "magazine", place: { container: "well" }, contents: [{ kind: "nail" }] };
    const [gun, relic] = [give(plugin, "gun", own, { contents: [magazine] }), give(plugin, "relic", own)];
    await caughtUp();
    const prices = () => [axe, salve, gun, relic].map(({ id }) => shops.sellPrice("smith", id));
    assert.deepEqual(prices(), [15, 5, undefined, undefined]);
    for (const { id } of [gun, relic]) assert.equal((await shops.sell("smith", id)).code, "not_accepted");
    value(plugin.remove(plugin.items(gun.id).find(({ kind }) => kind === "nail").id));
    await caughtUp();
    assert.equal(value(await shops.sell("smith", gun.id, { price: 110 })), 110);
    assert.deepEqual(["coin", "magazine"].map(count), [210, 0]);
  });

  it("never pays more for a stack that is split", async () => {
    const { shops, plugin, own, caughtUp } = await atSmith();
    const { id } = give(plugin, "nail", own, { quantity: 4 });
    await caughtUp();
    assert.equal(shops.sellPrice("smith", id), 6);
    const paid = [];
    for (const quantity of [1, 3]) paid.push(value(await shops.sell("smith", id, { quantity })));
    assert.deepEqual(paid, [1, 4]);
    assert.deepEqual(
      shops.get("smith").sold.map(({ quantity }) => quantity),
      [1, 3],
    );
  });

  it("gives back the same item for what it paid, keeps the last 12, and forgets them with their seller", async () => {
    const game = await startGame({ catalog });
    const [alice, bob] = [await enter(game, "smith", "alice"), await enter(game, "smith", "bob")];
    const { shops, plugin, own, count } = alice;
    const axe = give(plugin, "axe", own, { state: { durability: 30 } });
    value(await shops.sell("smith", axe.id));
    assert.equal((await bob.shops.buyBack("smith", axe.id)).code, "not_found");
    const [back] = value(await shops.buyBack("smith", axe.id));
    assert.deepEqual([back.id, back.state, count("coin"), shops.get("smith").sold], [axe.id, axe.state, 100, []]);
    const sell = () => plugin.player(alice.sessionId).shops.sell("smith", give(plugin, "nail", own).id);
    for (let sale = 0; sale < 14; sale++) value(await sell());
    await assertInSync(plugin, alice);
    assert.equal(shops.get("smith").sold.length, 12);
    const [{ id }] = shops.get("smith").sold;
    const gone = new Promise((resolve) => plugin.on("removed", ({ item }) => item.id === id && resolve()));
    await alice.connection.leave();
    await gone;
    assert.ok(!plugin.inventories().some(({ template }) => template === "$trade"));
  });

  it("rounds a total only once, whatever fraction its price is", async () => {
    let price = 0;
    const { plugin, sessionId } = await atSmith({ shops: { price: () => price } });
    const { shops, id: parent } = plugin.player(sessionId);
    const { id } = give(plugin, "nail", { parent });
    const totals = (each, quantity) => {
      price = each;
      return [shops.buyPrice("smith", "nail", quantity), shops.sellPrice("smith", id, quantity)];
    };
    assert.deepEqual(
      [
        totals(2 / 3, 3),
        totals(1 / 3, 3),
        totals(0.07, 100),
        totals(0.29, 100),
        totals(1e-7, 1),
        totals(2 ** 32 - 1, 1),
      ].map(String),
      ["2,2", "1,1", "7,7", "29,29", "1,0", "4294967295,4294967295"],
    );
  });

  it("names no price for what is fixed, and refuses a payment of too many stacks", async () => {
    const { shops, plugin, own, caughtUp } = await atSmith();
    const lamp = give(plugin, "lamp", own, { contents: [{ kind: "nail", place: { container: "wick" } }] });
    const [[part], crown] = [plugin.partsOf(lamp.id), give(plugin, "crown", own)];
    await caughtUp();
    assert.deepEqual(
      [shops.sellPrice("smith", part.id), (await shops.sell("smith", part.id)).code],
      [undefined, "fixed"],
    );
    assert.equal((await shops.sell("smith", crown.id)).code, "too_many_items");
    assert.equal(value(await shops.sell("smith", lamp.id)), 6);
    assert.deepEqual(shops.get("smith").sold[0].parts, [part]);
  });

  it("undoes a sale or a buy-back whose save is rejected, and deals again", async () => {
    const store = watchedStore();
    const { shops, plugin, own, count } = await enter(await startGame({ catalog, store }), "smith", "alice");
    const { id } = give(plugin, "salve", own);
    await plugin.saved();
    for (const deal of [() => shops.sell("smith", id), () => shops.buyBack("smith", id)]) {
      const before = ["coin", "salve"].map(count);
      store.rejectNextSave();
      assert.deepEqual([(await deal()).code, ["coin", "salve"].map(count)], ["store_unavailable", before]);
      assert.match(takeLogs(), /rejected a save/);
      value(await deal());
    }
    assert.deepEqual(["coin", "salve"].map(count), [100, 1]);
  });

  it("keeps players' sales apart after one is refused, whose ids are given out again", async () => {
    const rules = [({ changes }) => changes.some(({ item }) => item?.kind === "salve") && "No."];
    const game = await startGame({ catalog, rules });
    const [alice, bob] = [await enter(game, "smith"), await enter(game, "smith")];
    const [salve, first, second] = [
      give(game.plugin, "salve", alice.own),
      ...[bob, alice].map(({ own }) => give(game.plugin, "gun", own)),
    ];
    assert.equal((await alice.shops.sell("smith", salve.id)).code, "vetoed");
    value(await bob.shops.sell("smith", first.id));
    value(await alice.shops.sell("smith", second.id));
    assert.deepEqual(
      [bob, alice].map(({ shops }) => shops.get("smith").sold.map(({ id }) => id)),
      [[first.id], [second.id]],
    );
  });

  it("does not sell back what has become something else, and keeps none of it", async () => {
    const pass = stopClock();
    const { shops, plugin, own, count, inventory } = await atSmith();
    const { id } = give(plugin, "milk", own, { quantity: 10 });
    value(await shops.sell("smith", id));
    const shelf = plugin.inventoryOf(id).id;
    pass(1000);
    await until(inventory, () => shops.get("smith").sold.length === 0);
    assert.deepEqual([(await shops.buyBack("smith", id)).code, count("coin")], ["not_found", 110]);
    value(await shops.sell("smith", give(plugin, "nail", own).id));
    assert.equal(plugin.itemCount(shelf), 1);
  });

  it("lets the game set prices, and refuses one that the player did not see", async () => {
    let price: unknown = 7;
    const { shops, count, plugin, caughtUp } = await atSmith({ shops: { price: () => price } });
    assert.equal(shops.buyPrice("smith", "nail"), 7);
    price = 9;
    assert.deepEqual([(await shops.buy("smith", "nail")).code, count("coin")], ["stale", 100]);
    value(await shops.buy("smith", "nail"));
    price = false;
    plugin.shops.refresh();
    await caughtUp();
    assert.deepEqual([shops.buyPrice("smith", "nail"), count("coin")], [undefined, 91]);
    assert.equal((await shops.buy("smith", "nail")).code, "not_accepted");
  });

  it("keeps the limit of a player with no owner id for as long as what they bought", async () => {
    const game = await startGame({ catalog });
    const first = await enter(game, "smith");
    value(await first.shops.buy("smith", "axe"));
    const reconnect = await first.drop();
    await reconnect();
    assert.equal((await first.shops.buy("smith", "axe")).code, "limit_reached");
    await first.connection.leave();
    const next = await enter(game, "smith");
    assert.deepEqual([next.count("axe"), next.shops.get("smith").offers[2].limit], [0, 1]);
  });

  it("keeps a player's limit from room to room", async () => {
    const store = memoryStore();
    const login = async (user) => (await enter(await startGame({ catalog, store }), "smith", user)).shops;
    value(await (await login("alice")).buy("smith", "axe"));
    const again = await login("alice");
    assert.deepEqual(
      [again.get("smith").offers[2].limit, (await again.buy("smith", "axe")).code],
      [0, "limit_reached"],
    );
    value(await (await login("bob")).buy("smith", "axe"));
  });

  it("opens and closes with its chest, and restocks", async () => {
    const game = await startGame({ catalog });
    value(game.world.addChest({ id: "stall", template: "stall", position: HERE }));
    const { inventory, shops, sessionId } = await enter(game, undefined);
    const onServer = game.plugin.player(sessionId);
    value(await onServer.open("stall"));
    // Before the stock is in the room.
    value(await onServer.shops.buy("rare", "nail", { quantity: 2 }));
    assert.equal((await onServer.shops.buy("rare", "nail")).code, "out_of_stock");
    await until(inventory, () => shops.get("rare")?.offers[1].stock === 2);
    value(await shops.buy("rare", "nail"));
    value(await shops.close("rare"));
    assert.deepEqual([shops.opened(), inventory.opened()], [[], []]);
    value(await inventory.open("stall"));
    game.room.positions.set(sessionId, { x: 5, y: 0 });
    assert.equal((await onServer.shops.buy("rare", "nail")).code, "out_of_reach");
  });

  it("sells the last in stock to exactly one of those who race for it, and refuses no bystander", async () => {
    const store = memoryStore();
    const games = await Promise.all([1, 2, 3].map(() => startGame({ catalog, store })));
    const buyers = await Promise.all([...games, ...games].map((game, n) => enter(game, "rare", `buyer${n}`)));
    const bystanders = await Promise.all(games.map((game, n) => enter(game, "smith", `other${n}`)));
    const race = Promise.all(buyers.map(({ shops }) => shops.buy("rare", "relic")));
    await Promise.all(
      bystanders.map(async ({ shops }) => {
        for (let time = 0; time < 5; time++) value(await shops.buy("smith", "nail"));
      }),
    );
    const results = (await race).map(({ code }, n) => `${code ?? "ok"} ${["coin", "relic"].map(buyers[n].count)}`);
    assert.deepEqual(results.sort(), ["ok 70,1", ...Array(5).fill("out_of_stock 100,0")]);
    for (const { inventory, shops } of buyers) await until(inventory, () => shops.get("rare").offers[0].stock === 0);
  });
});
