import assert from "node:assert/strict";
import { catalogWith } from "../support/catalog.ts";
import { assertInSync, give, join, openTrade, startGame, value } from "../support/game.ts";

const catalog = catalogWith({
  inventories: [
    { id: "purse", containers: { pocket: { slots: 1 }, coins: { slots: 1, accepts: ["coin"] } } },
    { id: "square", containers: { main: { grid: { w: 2, h: 2 } } } },
    { id: "bare", containers: { equipment: { equipment: true }, belt: { slots: 1, auto: false } } },
  ],
});

/** Bob, who has the template, gives from some of his containers and gets some kinds. */
async function trade(template, gives, gets, prepare = () => {}) {
  const { room, plugin } = await startGame({
    catalog,
    trade: {},
    template: (_, { user }) => (user ? template : "warehouse"),
  });
  const [alice, bob] = [await join(room), await join(room, { user: "bob" })];
  const given = Object.entries(gives).map(([container, kind]) => give(plugin, kind, { ...bob.own, container }));
  const got = gets.map((kind) => give(plugin, kind, alice.own));
  prepare(plugin, bob);
  await openTrade(alice, bob, got, given);
  value(await alice.inventory.trade.accept());
  const { code } = await bob.inventory.trade.accept();
  await assertInSync(plugin, bob);
  const held = plugin.items(bob.inventory.id).map(({ kind, place }) => `${kind} in ${place.container}`);
  return code ?? [...held, plugin.inventoryOf(bob.inventory.id).maxWeight];
}

describe("what arrives in a trade", () => {
  it("leaves a general slot to the item that can go nowhere else", async () => {
    assert.deepEqual(await trade("purse", {}, ["coin", "gem"]), ["gem in pocket", "coin in coins", null]);
  });

  it("goes into a bag that arrives with it", async () => {
    assert.deepEqual(await trade("square", {}, ["anvil", "bag"]), ["bag in main", "anvil in main", null]);
  });

  it("takes the place of what was worn or on a belt, and of nothing else there", async () => {
    const held = await trade("bare", { equipment: "helmet", belt: "coin" }, ["gem", "helmet"]);
    assert.deepEqual(held, ["helmet in equipment", "gem in belt", null]);
    assert.equal(await trade("bare", {}, ["helmet"]), "not_accepted");
  });

  it("may lighten a player who is overloaded, and may not add to their load", async () => {
    const overload = (plugin, { inventory }) => value(plugin.setMaxWeight(inventory.id, 5));
    assert.deepEqual(await trade("purse", { pocket: "helmet" }, ["gem"], overload), ["gem in pocket", 5]);
    assert.equal(await trade("purse", { pocket: "gem" }, ["helmet"], overload), "too_heavy");
  });
});
