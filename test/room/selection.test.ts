import assert from "node:assert/strict";
import { defineVerb, memoryStore, SavedInventories, selectorFormat } from "colyseus-inventory";
import { catalogWith } from "../support/catalog.ts";
import { assertInSync, beforeNextPatch, give, join, openTrade, startGame, value } from "../support/game.ts";

const catalog = catalogWith({
  items: [
    { kind: "saw", name: "Saw", tags: { "item/durability": {} } },
    { kind: "token", name: "Token", tags: { "item/bound": {}, "inventory/stackable": { maxStack: 9 } } },
  ],
  recipes: [
    { id: "cut", inputs: [{ kind: "coin", quantity: 10 }], tools: [{ kind: "saw" }], outputs: [{ kind: "gem" }] },
    { id: "scrap", inputs: [{ kind: "saw", state: { durability: { max: 50 } } }], outputs: [{ kind: "coin" }] },
  ],
});

async function setUp(options = {}) {
  const game = await startGame({ catalog, trade: {}, ...options });
  const [alice, bob] = [await join(game.room, { user: "alice" }), await join(game.room, { user: "bob" })];
  const coins = give(game.plugin, "coin", alice.own, { quantity: 35 });
  const offered = async () => {
    await bob.caughtUp();
    return bob.inventory.trade.state().theirs.items.map(({ kind, quantity }) => `${quantity} ${kind}`);
  };
  return { ...game, alice, bob, coins, offered, inventory: alice.inventory, trade: alice.inventory.trade };
}

describe("selection in a room", () => {
  it("keeps a client's recipes up with wear and quantities, and the same while they make no difference", async () => {
    const { plugin, alice, inventory } = await setUp();
    const saw = give(plugin, "saw", alice.own);
    const timesAfter = async (outcome) => {
      value(outcome);
      await alice.caughtUp();
      assert.deepEqual(inventory.recipes(), plugin.player(alice.sessionId).recipes());
      return inventory.recipes().map(({ times }) => times);
    };
    assert.deepEqual(await timesAfter(plugin.damage(saw.id, 10)), [3, 0]);
    const drawn = inventory.recipes();
    await timesAfter(plugin.damage(saw.id, 10));
    await timesAfter(plugin.add("coin", alice.own, { quantity: 4 }));
    assert.equal(inventory.recipes(), drawn);
    assert.deepEqual(await timesAfter(plugin.add("coin", alice.own)), [4, 0]);
    assert.deepEqual(await timesAfter(plugin.damage(saw.id, 30)), [4, 1]);
    assert.deepEqual(await timesAfter(plugin.damage(saw.id, 50)), [0, 1]);
    assert.equal((await inventory.craft("cut")).code, "not_enough");
    assert.deepEqual(await timesAfter(plugin.repair(saw.id)), [4, 0]);
    assert.deepEqual(await timesAfter(await inventory.craft("cut", undefined, { times: 3 })), [1, 0]);
  });

  it("lets a player choose inputs, but not another's", async () => {
    const { plugin, alice, bob, inventory } = await setUp();
    const saw = (player, durability) => give(plugin, "saw", player.own, { state: { durability } }).id;
    const [worse, better, theirs] = [saw(alice, 10), saw(alice, 40), saw(bob, 10)];
    assert.equal((await inventory.craft("scrap", alice.own, { using: [theirs] })).code, "not_found");
    value(await inventory.craft("scrap", alice.own, { using: [better] }));
    assert.deepEqual(
      [worse, better, theirs].map((id) => Boolean(plugin.item(id))),
      [true, false, true],
    );
    assert.equal(inventory.count(inventory.id, catalog.recipe("scrap").inputs[0]), 1);
  });

  it("spends by selector and crafts with options from outside", async () => {
    const store = memoryStore();
    const { plugin, alice } = await setUp({ store });
    const saws = [10, 40, 90].map((durability) => give(plugin, "saw", alice.own, { state: { durability } }).id);
    const steps = [
      { verb: "craft", recipe: "cut", times: 2 },
      { verb: "spend", filter: "saw", state: { durability: { min: 50 } } },
      { verb: "craft", recipe: "scrap", using: [saws[1]] },
    ] as const;
    value(await new SavedInventories({ catalog, store }).perform("alice", steps, { key: "once" }));
    assert.deepEqual(
      saws.map((id) => Boolean(plugin.item(id))),
      [true, false, false],
    );
    assert.deepEqual(
      ["gem", "coin"].map((kind) => plugin.count(alice.inventory.id, kind)),
      [2, 16],
    );
  });

  it("takes a selector as the input of a game's verb", async () => {
    const burn = defineVerb({
      name: "game/burn",
      input: (z) => z.strictObject({ what: selectorFormat(z) }),
      run: ({ tx, inventory }, { what }) => tx.spend(what, { parent: inventory }),
    });
    const { inventory } = await setUp({ verbs: [burn] });
    value(await inventory.perform(burn, { what: { filter: "coin", state: { marked: false } } }));
    const long = { kind: "coin", state: { a: Array(65).fill(1) } };
    for (const what of [{}, long]) assert.equal((await inventory.perform(burn, { what })).code, "bad_request");
    assert.equal(inventory.count(inventory.id, "coin"), 34);
  });
});

describe("offering part of a stack", () => {
  it("shows and gives only the part, which shrinks with its stack and never grows", async () => {
    const { plugin, alice, bob, coins, trade, offered } = await setUp();
    await openTrade(alice, bob);
    assert.equal((await trade.add(coins.id, { quantity: 36 })).code, "not_enough");
    value(await trade.add(coins.id, { quantity: 30 }));
    assert.deepEqual(await offered(), ["30 coin"]);
    const { revision } = bob.inventory.trade.state();
    value(await trade.accept());
    value(plugin.spend("coin", alice.own, { quantity: 15 }));
    assert.equal((await bob.inventory.trade.accept(revision)).code, "stale");
    assert.deepEqual(await offered(), ["20 coin"]);
    give(plugin, "coin", alice.own, { quantity: 50 });
    assert.deepEqual(await offered(), ["20 coin"]);

    await alice.caughtUp();
    value(await trade.accept());
    value(await bob.inventory.trade.accept());
    assert.deepEqual([plugin.item(coins.id).quantity, plugin.count(bob.inventory.id, "coin")], [50, 20]);
    for (const player of [alice, bob]) await assertInSync(plugin, player);
  });

  it("leaves the stack whole if the exchange fails, and gives no part of what is bound", async () => {
    const { plugin, alice, bob, coins, trade } = await setUp({
      template: (_, { user }) => (user === "bob" ? "tiny" : "player"),
    });
    give(plugin, "gem", bob.own);
    await openTrade(alice, bob);
    assert.equal(
      (await trade.add(give(plugin, "token", alice.own, { quantity: 5 }).id, { quantity: 2 })).code,
      "bound",
    );
    assert.equal((await trade.offer([], { quantities: { [coins.id]: 5 } })).code, "bad_request");
    value(await trade.offer([coins.id], { quantities: { [coins.id]: 5 } }));
    await bob.caughtUp();
    value(await trade.accept());
    assert.equal((await bob.inventory.trade.accept()).code, "no_space");
    assert.deepEqual(plugin.item(coins.id), coins);
  });

  it("applies adds and removes that are on their way together to the server's offer, under the veto of offers", async () => {
    const seen = [];
    const veto = (request) => void (request.verb === "tradeOffer" && seen.push(request.items.length));
    const { room, plugin, alice, bob, coins, trade, offered } = await setUp({ veto });
    const [gem, sword] = [give(plugin, "gem", alice.own), give(plugin, "sword", alice.own)];
    await openTrade(alice, bob, [gem, sword]);
    const outcomes = await beforeNextPatch(room, alice, () => [
      trade.add(coins.id, { quantity: 7 }),
      trade.remove(gem.id),
      trade.remove(sword.id),
      trade.remove("gone"),
    ]);
    outcomes.forEach(value);
    assert.deepEqual([await offered(), seen], [["7 coin"], [2, 0, 3, 2, 1, 1]]);
    assert.equal((await bob.inventory.trade.add(coins.id)).code, "not_found");
  });
});
