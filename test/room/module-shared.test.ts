import assert from "node:assert/strict";
import { defineModule, defineVerb, memoryStore } from "colyseus-inventory";
import { join, startGame, value } from "../support/game.ts";

const STOCK = { name: "stock", template: "crate" };

const takeCoin = defineVerb({
  name: "game/takeCoin",
  run({ tx, use, inventory }) {
    tx.spend("coin", { parent: use("game/stock").watch.id });
    tx.add("coin", { parent: inventory });
  },
});
const stock = defineModule({
  name: "game/stock",
  verbs: [takeCoin],
  setup: async (host) => ({ host, watch: value(await host.shared.watch(STOCK)) }),
});

async function start(store, options = {}) {
  const game = await startGame({ store, world: false, modules: [stock], ...options });
  return { ...game, ...game.plugin.module(stock) };
}

describe("a module's shared inventory", () => {
  it("follows other rooms while it is watched, and gives its last unit to one verb", async () => {
    const store = memoryStore();
    const [a, b] = [await start(store), await start(store)];
    const heard = new Promise((resolve) => b.host.on("changes", resolve));
    value(await a.host.shared.transact(STOCK, (tx, parent) => tx.add("coin", { parent })));
    await heard;
    assert.equal(b.host.reads.itemCount(b.watch.id), 1);
    const players = [await join(a.room, { user: "alice" }), await join(b.room, { user: "bob" })];
    const outcomes = await Promise.all(players.map(({ inventory }) => inventory.perform(takeCoin)));
    assert.deepEqual(outcomes.map(({ code }) => code).sort(), ["not_enough", undefined]);
    assert.deepEqual(players[0].inventory.opened(), []);
  });

  it("is opened for a player, and obeys the rules in a transaction for one", async () => {
    const { room, host, watch } = await start(memoryStore(), { rules: [() => "No."] });
    const player = host.players.get((await join(room, { user: "alice" })).sessionId);
    assert.equal(value(await host.shared.open(player, STOCK)).id, watch.id);
    const adding = await host.shared.transact(STOCK, (tx, parent) => tx.add("coin", { parent }), { players: [player] });
    assert.equal(adding.code, "vetoed");
    assert.equal((await host.shared.watch({ name: "stock", template: "none" })).code, "not_found");
  });
});
