import assert from "node:assert/strict";
import { SavedInventories } from "colyseus-inventory";
import { catalog } from "../support/catalog.ts";
import { give, join, startGame, until, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";
import { keysOf, leave, savedItems } from "./support.ts";

export function startMarket(store, market = {}, options = {}) {
  return startGame({ store, world: false, market: { currency: "coin", ...market }, ...options });
}

/** Joins with some coins. `sell` makes an item and lists it. */
export async function trader({ room, plugin }, user, coins = 0) {
  const player = await join(room, { user });
  const { id: parent, market } = player.inventory;
  if (coins > 0) give(plugin, "coin", { parent }, { quantity: coins });
  const make = (kind, options?) => give(plugin, kind, { parent }, options);
  const sell = async (kind, price, options?) => value(await market.list(make(kind, options).id, { price }));
  return { ...player, market, make, sell, count: (kind) => player.inventory.count(parent, kind) };
}

export async function nextParcel({ inventory }) {
  await until(inventory, () => inventory.inbox().parcels.length > 0);
  return { ...inventory.inbox().parcels[0], items: inventory.inbox().items };
}

export const found = async ({ market }, search?) => value(await market.search(search)).listings;

export function marketSuite(newStore) {
  it("sells a bag whole to another room in one save, and pays its offline seller less the fee", async () => {
    const store = await newStore();
    const [a, b] = [await startMarket(store, { fee: 0.07 }), await startMarket(store)];
    const [alice, bob] = [await trader(a, "alice"), await trader(b, "bob", 100)];
    const listed = await alice.sell("bag", 100, { contents: [{ kind: "gem" }] });
    assert.deepEqual([alice.count("bag"), listed.mine, alice.market.payout(100)], [0, true, 93]);
    await leave(store, alice, "alice");
    assert.deepEqual(await found(bob), [{ ...listed, mine: false }]);

    const saves = store.calls("save");
    value(await bob.market.buy(listed.id, { price: 100 }));
    assert.equal(store.calls("save"), saves + 1);
    assert.deepEqual(
      bob.inventory.items(bob.inventory.id).map(({ id }) => id),
      [listed.item.id, listed.contents[0].id],
    );
    assert.deepEqual(await found(bob), []);
    const [sale] = await new SavedInventories({ catalog, store }).history({ item: listed.item.id });
    assert.deepEqual([sale.from, sale.to, sale.reason], ["player:alice", "player:bob", "marketBuy"]);

    const { items, note, returned } = await nextParcel(await trader(b, "alice"));
    assert.deepEqual([items.length, items[0].kind, items[0].quantity], [1, "coin", 93]);
    assert.deepEqual([note, returned], ["Sold on the market: Bag", false]);
  });

  it("lets exactly one of many buyers in several rooms pay, and refuses no bystander", async () => {
    const store = await newStore();
    const games = [await startMarket(store), await startMarket(store), await startMarket(store)];
    const alice = await trader(games[0], "alice");
    const buyers = await Promise.all([...games, ...games].map((game, index) => trader(game, `buyer${index}`, 30)));
    const bystanders = await Promise.all(games.map((game, index) => trader(game, `bystander${index}`, 1)));
    let racing = true;
    const moving = bystanders.map(async ({ inventory, caughtUp }) => {
      await caughtUp();
      const [coin] = inventory.items(inventory.id);
      for (let slot = 0; racing; slot = 1 - slot)
        value(await inventory.move(coin.id, { parent: inventory.id, container: "belt", slot }));
    });
    for (let round = 0; round < 3; round++) {
      const { id } = await alice.sell("gem", 10);
      const outcomes = await Promise.all(buyers.map(({ market }) => market.buy(id, { price: 10 })));
      assert.deepEqual(outcomes.map(({ code }) => code).sort(), [...Array(5).fill("not_found"), undefined]);
    }
    await until(alice.inventory, () => alice.inventory.count(alice.inventory.inbox().id, "coin") === 30);
    racing = false;
    await Promise.all(moving);
    for (const { count } of buyers) assert.equal(count("coin") + 10 * count("gem"), 30);
    assert.equal(
      buyers.reduce((sum, { count }) => sum + count("gem"), 0),
      3,
    );
  });

  it("gives a listing to its buyer or back to its seller, when they race", async () => {
    const store = await newStore();
    const [alice, bob] = [
      await trader(await startMarket(store), "alice"),
      await trader(await startMarket(store), "bob", 5),
    ];
    const { id } = await alice.sell("gem", 5);
    const [bought, cancelled] = await Promise.all([bob.market.buy(id, { price: 5 }), alice.market.cancel(id)]);
    assert.deepEqual([bought.code, cancelled.code].sort(), ["not_found", undefined]);
    assert.deepEqual([alice.count("gem"), bob.count("gem"), bob.count("coin")], bought.ok ? [0, 1, 0] : [1, 0, 5]);
  });

  it("returns an item whose time ran out while no room was open", async () => {
    const store = await newStore();
    const first = await startMarket(store, { returnAfterMs: 1 }, { inbox: { deliver: false } });
    const listed = await (await trader(first, "alice")).sell("sword", 5);
    await first.room.disconnect();

    const next = await startMarket(store);
    const bob = await trader(next, "bob", 5);
    assert.deepEqual([await found(bob), (await bob.market.buy(listed.id, { price: 5 })).code], [[], "not_found"]);
    const { items, returned } = await nextParcel(await trader(next, "alice"));
    assert.deepEqual([items[0].id, returned], [listed.item.id, true]);
  });

  it("undoes a purchase whose save is rejected, and keeps the listing", async () => {
    const store = await newStore();
    const game = await startMarket(store);
    const [alice, bob] = [await trader(game, "alice"), await trader(game, "bob", 5)];
    const { id } = await alice.sell("gem", 5);
    store.rejectNextSave();
    assert.equal((await bob.market.buy(id, { price: 5 })).code, "store_unavailable");
    assert.match(takeLogs(), /rejected a save/);
    assert.deepEqual([bob.count("coin"), bob.count("gem")], [5, 0]);
    value(await bob.market.buy(id, { price: 5 }));
    assert.deepEqual(await savedItems(store, { owner: "bob" }), [["gem", 1]]);
  });

  it("exports an owner's listings, imports them to the inbox, and erases them", async () => {
    const store = await newStore();
    const game = await startMarket(store);
    const [alice, bob] = [await trader(game, "alice"), await trader(game, "bob", 5)];
    const { id, expiresAt } = await alice.sell("bag", 5, { contents: [{ kind: "gem" }] });
    const saved = new SavedInventories({ catalog, store });
    const data = value(await saved.export("alice"));
    const [{ module, returnAt, state, items }] = data.escrows;
    assert.deepEqual([module, returnAt, state.price, items[0].contents[0].kind], ["market", expiresAt, 5, "gem"]);

    value(await saved.erase("alice"));
    assert.deepEqual([await found(bob), await keysOf(store, "player:alice")], [[], []]);
    assert.equal((await bob.market.buy(id, { price: 5 })).code, "not_found");
    value(await saved.import("alice", data));
    assert.deepEqual(await savedItems(store, { owner: "alice" }), [
      ["bag", 1],
      ["gem", 1],
    ]);
  });
}
