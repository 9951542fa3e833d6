import assert from "node:assert/strict";
import { createCatalog, defineFragment, InventoryPlugin, memoryStore } from "colyseus-inventory";
import { found, nextParcel, startMarket, trader } from "../saving/market.suite.ts";
import { olderStore } from "../saving/older-store.ts";
import { keysOf } from "../saving/support.ts";
import { definitions, catalog as plain } from "../support/catalog.ts";
import { stopClock } from "../support/clock.ts";
import { give, join, startGame, until, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";
import { watchedStore } from "../support/watched-store.ts";

const curse = defineFragment({
  tag: "game/curse",
  settings: (z) => z.strictObject({}),
  state: (z) => z.object({ curse: z.string() }),
  serverOnly: ["curse"],
  create: () => ({ curse: "HIDDEN-CURSE" }),
});

const item = (kind, tags = {}) => ({ kind, name: kind, tags });
const ITEMS = [
  item("ammo/9mm", { "inventory/stackable": { maxStack: 50 } }),
  item("ammo/shell"),
  item("ammobox"),
  item("seal", { "item/bound": {} }),
  item("honor", { "item/bound": {}, "inventory/stackable": { maxStack: 50 } }),
  item("sack", { "inventory/storage": { containers: { main: { slots: 300 } } } }),
  item("gun", { "game/curse": {}, "inventory/storage": { containers: { rail: { slots: 1, attachment: true } } } }),
  item("scope", { "game/curse": {} }),
  item("milk", { "item/perishable": { lifeMs: 1000, into: "cheese" } }),
  item("cheese"),
  item("wax", { "item/perishable": { lifeMs: 1000, into: "seal" } }),
  item("ice", { "item/perishable": { lifeMs: 1000 } }),
];
const catalogOf = (items) => createCatalog([definitions, { items }], { fragments: [curse] });
const catalog = catalogOf(ITEMS);

/** Alice sells, and Bob has 100 coins. */
async function start(market = {}, options = {}) {
  const store = watchedStore();
  const game = await startMarket(store, market, { catalog, ...options });
  return { ...game, store, alice: await trader(game, "alice-id"), bob: await trader(game, "bob-id", 100) };
}

const codesOf = async (requests) => (await Promise.all(requests)).map(({ code }) => code ?? "ok");

describe("the market", () => {
  it("searches by kind or family, cheapest first, in pages that miss nothing", async () => {
    const { alice, bob } = await start();
    for (const [kind, price] of [
      ["ammo/shell", 9],
      ["ammo/9mm", 10],
      ["ammobox", 1],
      ["ammo/shell", 9],
      ["ammo/9mm", 2],
    ])
      await alice.sell(kind, price);
    const prices = async (filter) => (await found(bob, { filter })).map(({ price }) => price);
    assert.deepEqual(await prices(undefined), [1, 2, 9, 9, 10]);
    assert.deepEqual(
      [
        await prices("ammo"),
        await prices("ammo/"),
        await prices("ammo/9mm"),
        (await bob.market.search({ filter: "am" })).code,
      ],
      [[2, 9, 9, 10], [2, 9, 9, 10], [2, 10], "not_found"],
    );

    const first = value(await bob.market.search({ filter: "ammo", limit: 2 }));
    value(await bob.market.buy(first.listings[1].id, { price: 9 }));
    const second = value(await bob.market.search({ filter: "ammo", limit: 2, cursor: first.cursor }));
    assert.deepEqual([second.listings.map(({ price }) => price), second.cursor], [[9, 10], undefined]);
    assert.deepEqual(
      [value(await alice.market.mine()).listings.length, value(await bob.market.mine()).listings],
      [4, []],
    );
  });

  it("ranks a stack by the price of one unit", async () => {
    const { alice, bob } = await start();
    for (const [price, quantity] of [
      [2, 1],
      [50, 50],
      [33, 50],
      [2, 3],
    ])
      await alice.sell("ammo/9mm", price, { quantity });
    value(await alice.market.list(alice.make("ammo/9mm", { quantity: 50 }).id, { price: 30, quantity: 10 }));
    const first = value(await bob.market.search({ limit: 2 }));
    const listings = [...first.listings, ...(await found(bob, { cursor: first.cursor }))];
    assert.deepEqual(
      listings.map(({ price, item }) => `${price}/${item.quantity}`),
      ["33/50", "2/3", "50/50", "2/1", "30/10"],
    );
  });

  it("cuts a seller's name and a note to size, and makes text of them", async () => {
    const names = { "alice-id": `x${"😀".repeat(50_000)}`, "bob-id": { html: "<b>" } };
    const { alice, bob } = await start({ seller: ({ auth }) => names[auth.id], saleNote: () => names["alice-id"] });
    const [long, odd] = [await alice.sell("gem", 1), await bob.sell("gem", 1)];
    assert.deepEqual([long.seller.length, long.seller.isWellFormed(), typeof odd.seller], [128, true, "string"]);
    value(await bob.market.buy(long.id, { price: 1 }));
    assert.equal((await nextParcel(alice)).note.length, 500);
  });

  it("shows an item's parts, and neither its secrets nor its seller's owner id", async () => {
    const { plugin, alice, bob } = await start({ seller: () => "Alice" });
    await alice.sell("gun", 5, { contents: [{ kind: "scope", place: { container: "rail" } }] });
    await alice.sell("gem", 6);
    const [{ id, item, seller }] = await found(bob, { limit: 1 });
    assert.deepEqual([seller, item.parts.map(({ kind }) => kind)], ["Alice", ["scope"]]);
    value(await bob.market.buy(id, { price: 5 }));
    assert.equal(plugin.partsOf(item.id)[0].state.curse, "HIDDEN-CURSE");
    for (const secret of ["HIDDEN-CURSE", "alice-id"]) assert.ok(!bob.wire.received().includes(secret), secret);
    await nextParcel(alice);
    assert.ok(!alice.wire.received().includes("bob-id"));
  });

  it("refuses bad prices and searches, and what cannot be listed", async () => {
    const { room, plugin, store, alice, bob } = await start();
    const { id } = alice.make("gem");
    const prices = [0, -1, 1.5, 101, Number.NaN, "5", undefined];
    const searches = [{ limit: 0 }, { limit: 51 }, { cursor: "x" }, { cursor: "1:\0" }, { filter: 1 }];
    const bad = [
      ...prices.map((price) => alice.market.list(id, { price })),
      ...searches.map((each) => bob.market.search(each)),
    ];
    assert.deepEqual(new Set(await codesOf(bad)), new Set(["bad_request"]));

    const list = (kind, options?) => alice.market.list(alice.make(kind, options).id, { price: 1 });
    const guest = await join(room);
    const refused = await codesOf([
      list("seal"),
      list("bag", { contents: [{ kind: "seal" }] }),
      list("sack", { contents: [{ kind: "gem", quantity: 200 }] }),
      bob.market.list(id, { price: 1 }),
      guest.inventory.market.list(give(plugin, "gem", guest.own).id, { price: 1 }),
      bob.market.buy("\0", { price: 1 }),
    ]);
    assert.deepEqual(refused, ["bound", "bound", "too_many_items", "not_found", "not_accepted", "not_found"]);
    assert.deepEqual(await keysOf(store, "player:alice-id/"), []);
  });

  it("takes nothing from a buyer who cannot have all of it at the price that they saw", async () => {
    const { plugin, room, alice, bob } = await start();
    const { id } = await alice.sell("ammo/9mm", 50, { quantity: 10 });
    const poor = await trader({ room, plugin }, "poor", 49);
    bob.make("ammo/9mm", { quantity: 45 });
    while (plugin.add("gem", { parent: bob.inventory.id }).ok);
    const refused = await codesOf([
      bob.market.buy(id, { price: 50 }),
      bob.market.buy(id, { price: 49 }),
      poor.market.buy(id, { price: 50 }),
      alice.market.buy(id, { price: 50 }),
      bob.market.cancel(id),
    ]);
    assert.deepEqual(refused, ["no_space", "stale", "not_enough", "not_accepted", "not_found"]);
    assert.deepEqual([bob.count("coin"), bob.count("ammo/9mm"), (await found(bob))[0].id], [100, 45, id]);
  });

  it("cancels into the inventory or, if that is full, the inbox, and leaves no row behind", async () => {
    const { plugin, store, alice } = await start();
    const [first, second] = [await alice.sell("sword", 1), await alice.sell("sword", 1)];
    value(await alice.market.cancel(first.id));
    assert.equal(alice.inventory.inventoryOf(first.item.id).id, alice.inventory.id);
    while (plugin.add("gem", { parent: alice.inventory.id }).ok);
    value(await alice.market.cancel(second.id));
    const { items, returned } = await nextParcel(alice);
    assert.deepEqual([items[0].id, returned], [second.item.id, true]);
    await plugin.saved();
    assert.deepEqual(
      [await keysOf(store, "player:alice-id/"), await store.waitingGrants(["player:alice-id"])],
      [[], []],
    );
  });

  it("lists parts of one stack, and never an item that changed behind the request", async () => {
    const { store, alice } = await start();
    const { id } = alice.make("ammo/9mm", { quantity: 10 });
    const parts = [3, 4].map((quantity) => alice.market.list(id, { price: 1, quantity }));
    assert.deepEqual(
      (await Promise.all(parts)).map(({ value }) => value.item.quantity),
      [3, 4],
    );
    const [bag, gem] = [alice.make("bag"), alice.make("gem")];
    const held = store.hold("waitingGrants");
    const listing = alice.market.list(bag.id, { price: 1 });
    value(await alice.inventory.move(gem.id, { parent: bag.id }));
    held.proceed();
    assert.equal((await listing).code, "stale");
  });

  it("bounds an owner's listings across rooms, with payments that wait, and a player's searches", async () => {
    const market = { maxListings: 2, searchesPerSecond: 0.25 };
    const { store, alice, bob } = await start(market, { inbox: { deliver: false } });
    const listed = await Promise.all([1, 2, 3].map((price) => alice.market.list(alice.make("gem").id, { price })));
    assert.deepEqual(await codesOf(listed), ["ok", "ok", "too_many_items"]);
    value(await bob.market.buy(listed[0].value.id, { price: 1 }));
    assert.equal((await alice.market.list(alice.make("gem").id, { price: 1 })).code, "too_many_items");
    const again = await trader(await startMarket(store, market, { catalog }), "alice-id");
    await nextParcel(again);
    assert.deepEqual(await codesOf([1, 2].map((price) => again.market.list(again.make("gem").id, { price }))), [
      "ok",
      "too_many_items",
    ]);
    const searches = await codesOf([bob.market.search(), bob.market.mine(), bob.market.search()]);
    assert.deepEqual(searches, ["ok", "rate_limited", "rate_limited"]);
  });

  it("does not count a buyer's payments among their parcels", async () => {
    const { alice, bob } = await start({}, { limits: { pendingParcels: 1 }, inbox: { deliver: false } });
    for (const { id } of [await alice.sell("gem", 1), await alice.sell("gem", 1)])
      value(await bob.market.buy(id, { price: 1 }));
    assert.equal(bob.count("gem"), 2);
  });

  it("obeys rules and vetoes", async () => {
    const noSwords = ({ changes, client }) =>
      client.auth.id === "bob-id" && changes.some(({ item }) => item?.kind === "sword");
    const veto = ({ verb, price }) => verb === "marketList" && price < 5 && "Too cheap.";
    const { alice, bob } = await start({}, { rules: [noSwords], veto });
    assert.equal((await alice.market.list(alice.make("gem").id, { price: 4 })).message, "Too cheap.");
    const { id } = await alice.sell("sword", 5);
    const refused = [bob.market.buy(id, { price: 5 }), bob.market.list(bob.make("sword").id, { price: 5 })];
    assert.deepEqual([await codesOf(refused), bob.count("coin")], [["vetoed", "vetoed"], 100]);
  });

  it("sells nothing that has spoiled since its buyer saw it, and frees the listing of what has melted", async () => {
    const pass = stopClock();
    const { alice, bob } = await start({ maxListings: 2 });
    const [milk, ice] = [await alice.sell("milk", 5), await alice.sell("ice", 6)];
    assert.deepEqual(
      (await found(bob)).map(({ id }) => id),
      [milk.id, ice.id],
    );
    pass(1000);
    const [cheese, ...others] = await found(bob);
    assert.deepEqual([cheese.item.kind, others, await found(bob, { filter: "milk" })], ["cheese", [], []]);
    assert.deepEqual(await codesOf([bob.market.buy(milk.id, { price: 5 }), bob.market.buy(ice.id, { price: 6 })]), [
      "stale",
      "not_found",
    ]);
    assert.equal(bob.count("coin"), 100);
    assert.equal(value(await alice.market.mine()).listings.length, 1);
    await alice.sell("gem", 1);
    value(await bob.market.buy(cheese.id, { price: 5 }));
  });

  it("takes off sale what has become bound, at any depth, and gives it back to its seller", async () => {
    const pass = stopClock();
    const { alice, bob } = await start();
    const [loose, packed] = [await alice.sell("wax", 5), await alice.sell("sack", 6, { contents: [{ kind: "wax" }] })];
    pass(1000);
    assert.deepEqual(await found(bob), []);
    const buying = [loose, packed].map(({ id, price }) => bob.market.buy(id, { price }));
    assert.deepEqual([await codesOf(buying), bob.count("coin")], [["not_found", "not_found"], 100]);

    assert.deepEqual(value(await alice.market.mine()).listings, []);
    const { inventory } = alice;
    await until(inventory, () => inventory.inbox().parcels.length === 2);
    for (const { id } of inventory.inbox().items) value(await inventory.move(id, { parent: inventory.id }));
    assert.deepEqual([alice.count("seal"), alice.count("sack")], [2, 1]);
  });

  it("neither shows nor sells in a room that cannot make all of a listing, or has another currency", async () => {
    const { store, alice, bob } = await start();
    const { id } = await alice.sell("bag", 5, { contents: [{ kind: "cheese" }] });
    const older = await trader(await startMarket(store, {}, { catalog: plain }), "carol", 5);
    const abroad = await trader(await startMarket(store, { currency: "ammo/9mm" }, { catalog }), "dave", 5);
    for (const each of [older, abroad])
      assert.deepEqual([await found(each), (await each.market.buy(id, { price: 5 })).code], [[], "not_found"]);
    value(await bob.market.buy(id, { price: 5 }));
    assert.equal(bob.count("cheese"), 1);
  });

  it("returns an item to a seller who is playing, and prunes the entries of one who is not", async () => {
    const pass = stopClock();
    const { store, alice, bob } = await start({ returnAfterMs: 60_000 }, { saving: { grantPollMs: 20 } });
    await Promise.all([alice.sell("gem", 1), bob.sell("gem", 1)]);
    await Promise.all([store.released("player:bob-id"), bob.connection.leave()]);
    const entries = () => store.search({ index: "market:owner:player:bob-id", now: 0, limit: 5 });
    assert.equal((await entries()).length, 1);
    pass(60_000);
    await until(alice.inventory, () => alice.inventory.inbox().items.length === 1);
    assert.deepEqual([await found(alice), await entries()], [[], []]);
  });

  it("answers a search that the store fails, and a room that has no market", async () => {
    const { store, bob } = await start();
    store.intercept("search", () => Promise.reject(new Error("Down.")));
    assert.deepEqual(await codesOf([bob.market.search(), bob.market.buy("a", { price: 1 })]), [
      "store_unavailable",
      "store_unavailable",
    ]);
    assert.match(takeLogs(), /could not be searched/);
    const { market } = (await join((await startGame()).room)).inventory;
    assert.deepEqual([market.terms(), (await market.search()).code], [undefined, "not_accepted"]);
  });

  it("names a bad option, and what a store lacks", () => {
    const make =
      (market, store = memoryStore()) =>
      () =>
        new InventoryPlugin({ catalog, store, template: "player", market });
    assert.throws(make({ currency: "gem" }), /currency must be a stackable kind/);
    assert.throws(make({ currency: "honor" }), /"honor" is bound/);
    assert.throws(make({ currency: "coin", fee: 5 }), /market\.fee/);
    assert.throws(make({ currency: "coin" }, olderStore()), /needs search, pruneIndexes/);
  });
});
