import assert from "node:assert/strict";
import { give, HERE, value } from "../support/game.ts";
import { HOUR_MS, LOOPS, setUp } from "./history-loops.ts";

const sumOf = (rows, kind) =>
  rows.reduce(
    (sum, row) => sum + (row.kind !== kind ? 0 : row.to === "player:alice" ? row.quantity : -row.quantity),
    0,
  );

describe("history", () => {
  for (const [name, loop] of Object.entries(LOOPS)) {
    it(`stops growing under ${name}, and still adds up`, async () => {
      const game = await setUp();
      const repeat = async (times) => {
        for (let time = 0; time < times; time++, game.tick(1000)) await loop(game);
        return game.history({ owner: "alice" });
      };
      const early = await repeat(name.startsWith("splitting") ? 21 : 1);
      const rows = await repeat(3);
      assert.equal(rows.length, early.length);
      assert.deepEqual(
        ["bag", "gem", "coin"].map((kind) => sumOf(rows, kind)),
        [1, 1, 50],
      );
    });
  }

  it("says who had an item in which hour, how often, and who had it last", async () => {
    const game = await setUp();
    const { alice, bob, bag, gem, tick, history } = game;
    const start = Date.now();
    for (const wait of [1, 1, HOUR_MS]) {
      tick(wait);
      await LOOPS["dropping and picking up a bag"](game);
    }
    value(await alice.inventory.drop(bag.id));
    value(await bob.inventory.pickUp(bag.id));
    const story = (await history({ item: gem.id })).map(({ at, to, count, firstAt }) =>
      count ? [to, at - start, count, firstAt - start] : [to, at - start],
    );
    assert.deepEqual(story, [
      ["player:bob", HOUR_MS + 2],
      ["world:island", HOUR_MS + 2, 2, HOUR_MS + 2],
      ["player:alice", HOUR_MS + 2],
      ["player:alice", 2, 2, 1],
      ["world:island", 2, 2, 1],
      ["player:alice", 0],
    ]);
  });

  it("pools only stacks that were used up, so churning hides no item that exists and none of another kind", async () => {
    const game = await setUp();
    const { plugin, alice, bob, coins, gem, history } = game;
    for (let time = 0; time < 22; time++) await LOOPS["splitting and merging a stack"](game);
    const part = value(await alice.inventory.split(coins.id, { quantity: 5 }));
    value(await alice.inventory.drop(part.id));
    value(await bob.inventory.pickUp(part.id));
    value(plugin.remove(gem.id));
    value(await plugin.saved());
    const owners = async ({ id }) => (await history({ item: id })).map(({ to }) => to);
    assert.deepEqual(await owners(part), ["player:bob", "world:island", "player:alice"]);
    assert.deepEqual(await owners(gem), [null, "player:alice"]);
    const pooled = (await history({ owner: "alice" })).filter(({ item }) => item.startsWith("*"));
    assert.deepEqual(
      pooled.map(({ type, count }) => `${type} ${count}`),
      ["destroyed 2", "made 2"],
    );
  });

  it("stops growing when new items keep leaving for an unsaved world", async () => {
    const { plugin, world, alice, store } = await setUp(false);
    const box = value(world.addChest({ id: "box", template: "crate", position: HERE })).inventory;
    for (let time = 0; time < 510; time++) {
      const { id } = give(plugin, "sword", alice.own);
      value(plugin.move(id, { parent: box }));
      value(plugin.remove(id));
    }
    value(await plugin.saved());
    const rows = await store.history({ by: "owner", value: "player:alice", limit: 2000, offset: 0 });
    assert.deepEqual([rows.filter(({ kind }) => kind === "sword").length, sumOf(rows, "sword")], [1002, 0]);
  });
});
