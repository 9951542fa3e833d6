import assert from "node:assert/strict";
import { defineModule, memoryStore } from "colyseus-inventory";
import { olderStore } from "../saving/older-store.ts";
import { give, join, startGame, value } from "../support/game.ts";

const [gifts, other] = ["game/gifts", "game/other"].map((name) => defineModule({ name, setup: (host) => host }));

async function start(store, user) {
  const { room, plugin } = await startGame({ store, world: false, modules: [gifts, other] });
  const host = plugin.module(gifts);
  const player = host.players.get((await join(room, { user })).sessionId);
  const offer = (options = {}) => {
    const { id: item } = give(plugin, "gem", { parent: player.inventory });
    return host.transact((tx) => {
      const { id } = host.escrow.create(tx, player, { returnAt: Date.now() + 60_000, indexes: { all: 1 }, ...options });
      tx.move(item, { parent: id });
      return id;
    });
  };
  return { plugin, host, player, offer };
}

describe("a module's escrow", () => {
  it("is found and taken from another room, by its own module alone, even after steps that threw", async () => {
    const store = memoryStore();
    const [a, b] = [await start(store, "alice"), await start(store, "bob")];
    const id = value(a.offer());
    value(await a.host.saved());
    const [found] = value(await b.host.escrow.search({ index: "all", limit: 5 })).escrows;
    assert.deepEqual([found.id, found.ownerKey, found.reads.count(id, "gem")], [id, "player:alice", 1]);

    const take = (tx) => void tx.moveAll({ parent: id }, { parent: b.player.inventory });
    const { escrow } = b.plugin.module(other);
    assert.deepEqual(value(await escrow.search({ index: "all", limit: 5 })).escrows, []);
    assert.deepEqual([(await escrow.transact(id, take)).code, value(await escrow.count(a.player))], ["not_found", 0]);
    await assert.rejects(
      b.host.escrow.transact(id, () => assert.fail("A bug.")),
      /A bug/,
    );
    value(await b.host.escrow.transact(id, take));
    assert.deepEqual([b.plugin.count(b.player.inventory, "gem"), value(await a.host.escrow.count(a.player))], [1, 0]);
  });

  it("refuses what a store could not index, and a store without an index", async () => {
    const { offer } = await start(memoryStore(), "alice");
    const mistakes = [{ returnAt: 1.5 }, { indexes: { all: -1 } }, { indexes: { "a\n": 1 } }, { index: {} }];
    for (const mistake of mistakes) assert.equal(offer(mistake).code, "bad_request");
    assert.match((await start(olderStore(), "alice")).offer().message, /needs search/);
  });
});
