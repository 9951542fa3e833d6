import assert from "node:assert/strict";
import { catalogWith } from "../support/catalog.ts";
import { assertInSync, beforeNextPatch, give, HERE, join, startGame, value } from "../support/game.ts";

const catalog = catalogWith({
  recipes: [
    { id: "cut", inputs: [{ kind: "coin", quantity: 10 }], tools: [{ kind: "sword" }], outputs: [{ kind: "gem" }] },
    { id: "buy", inputs: [{ kind: "coin", quantity: 5 }], outputs: [{ kind: "helmet" }], station: "tiny" },
  ],
});

async function setUp(options = {}) {
  const game = await startGame({ catalog, ...options });
  const alice = await join(game.room);
  const bag = give(game.plugin, "bag", alice.own);
  give(game.plugin, "coin", { parent: bag.id }, { quantity: 15 });
  return { ...game, alice, inventory: alice.inventory };
}

describe("crafting in a room", () => {
  it("gives one output for the same craft sent twice in a tick with materials for one", async () => {
    const { room, plugin, alice, inventory } = await setUp();
    give(plugin, "sword", alice.own);
    const outcomes = await beforeNextPatch(room, alice, () => [inventory.craft("cut"), inventory.craft("cut")]);
    assert.deepEqual(
      outcomes.map(({ code }) => code),
      [undefined, "not_enough"],
    );
    assert.deepEqual(
      ["gem", "coin", "sword"].map((kind) => inventory.count(inventory.id, kind)),
      [1, 5, 1],
    );
    await assertInSync(plugin, alice);
  });

  it("lists what can be crafted now and what is missing, alike on client and server", async () => {
    const { plugin, world, alice, inventory } = await setUp();
    const menu = async () => {
      await alice.caughtUp();
      assert.deepEqual(inventory.recipes(), plugin.player(alice.sessionId).recipes());
      return inventory.recipes().map(({ missing, atStation, ready }) => [missing, atStation, ready]);
    };
    assert.deepEqual(await menu(), [
      [[{ kind: "sword", quantity: 1, tool: true }], true, false],
      [[], false, false],
    ]);
    const drawn = inventory.recipes();
    give(plugin, "gem", alice.own);
    await alice.caughtUp();
    assert.equal(inventory.recipes(), drawn);

    give(plugin, "sword", alice.own);
    value(world.addChest({ id: "stall", template: "tiny", position: HERE }));
    value(await inventory.open("stall"));
    assert.deepEqual(await menu(), Array(2).fill([[], true, true]));
  });

  it("needs its station open, and within reach at that moment", async () => {
    const { room, world, alice, inventory } = await setUp();
    for (const template of ["tiny", "crate"]) value(world.addChest({ id: template, template, position: HERE }));
    value(await inventory.open("crate"));
    assert.equal((await inventory.craft("buy")).code, "no_station");
    value(await inventory.open("tiny"));
    assert.equal(value(await inventory.craft("buy"))[0].kind, "helmet");
    const [late] = await beforeNextPatch(room, alice, () => {
      room.positions.set(alice.sessionId, { x: 3, y: 0 });
      return [inventory.craft("buy")];
    });
    assert.deepEqual([late.code, inventory.count(inventory.id, "coin")], ["out_of_reach", 10]);
  });

  it("takes a shown inventory as a station, and crafts only where the player may put things", async () => {
    const { room, plugin, alice, inventory } = await setUp({ world: false });
    const bob = await join(room);
    give(plugin, "coin", bob.own, { quantity: 50 });
    value(plugin.createInventory("stall", "tiny"));
    give(plugin, "coin", { parent: "stall" }, { quantity: 5 });
    value(plugin.show(alice.sessionId, "stall"));
    const outcomes = [
      inventory.craft("buy", bob.own),
      inventory.craft("buy", { parent: "stall" }),
      inventory.craft("none"),
      inventory.craft("buy"),
    ];
    assert.deepEqual(
      (await Promise.all(outcomes)).map(({ code }) => code),
      ["not_found", "read_only", "not_found", undefined],
    );
  });
});
