import assert from "node:assert/strict";
import { catalogWith } from "../support/catalog.ts";
import { assertInSync, beforeNextPatch, give, HERE, join, openTrade, startGame, value } from "../support/game.ts";
import { passed, stopMonotonicClock } from "./rates.ts";

/** A slab fits only in an empty warehouse. */
const WITH_SLAB = {
  catalog: catalogWith({
    items: [{ kind: "slab", name: "Slab", size: { w: 80, h: 80 } }],
    recipes: [{ id: "press", inputs: [{ kind: "gem", quantity: 400 }], outputs: [{ kind: "slab" }] }],
  }),
  template: "warehouse",
  limits: { requestsPerSecond: 10 },
};

describe("a client's limits", () => {
  it("allow a burst and then a rate, for that client alone and over reconnections", async () => {
    const pass = stopMonotonicClock();
    const { room, plugin } = await startGame();
    const [alice, bob] = [await join(room), await join(room)];
    const close = () => alice.inventory.close("nothing");
    assert.equal(await passed(600, close), 500);
    value(await bob.inventory.sort(bob.own));
    value(await plugin.player(alice.sessionId).sort(alice.own));
    await (await alice.drop())();
    pass(200);
    assert.equal(await passed(50, close), 20);
    pass(3_600_000);
    assert.equal(await passed(600, close), 500);
  });

  it("count a request for more the more items it goes through", async () => {
    const pass = stopMonotonicClock();
    const { room, plugin } = await startGame({ template: "warehouse", limits: { requestsPerSecond: 10 } });
    const { inventory, own } = await join(room);
    const [gem] = value(plugin.add("gem", own, { quantity: 480 }));
    assert.equal(await passed(10, () => inventory.sort(own)), 2, "each costs 1 + 480 / 20 of the 50");
    pass(5000);
    assert.equal(await passed(60, () => inventory.actions(gem.id)), 50);
  });

  it("count a search through many bags", async () => {
    stopMonotonicClock();
    const { room, plugin } = await startGame({ template: "warehouse", limits: { requestsPerSecond: 10 } });
    const { inventory, own } = await join(room);
    const bags = value(plugin.add("bag", own, { quantity: 1600 }));
    value(plugin.add("anvil", own, { quantity: 4 * 400 }));
    value(await inventory.move(give(plugin, "anvil", { parent: bags.at(-1).id }).id, own));
    assert.equal(await passed(50, () => inventory.close("nothing")), 28, "the move cost 1 + 402 / 20 of the 50");
  });

  it("count the search of an action, and of an exchange that is refused", async () => {
    stopMonotonicClock();
    const unwrap = {
      id: "unwrap",
      label: "Unwrap",
      transact: (tx, { inventory }) => tx.add("slab", { parent: inventory }),
    };
    const { room, plugin } = await startGame({ ...WITH_SLAB, actions: [unwrap], trade: {} });
    const [alice, bob, carol] = [await join(room), await join(room), await join(room)];
    const [bag] = value(plugin.add("bag", alice.own, { quantity: 199 }));
    assert.equal((await alice.inventory.act(bag.id, "unwrap")).code, "no_space");
    assert.equal(
      await passed(50, () => alice.inventory.close("nothing")),
      37,
      "it searched 200 containers, a few of them twice",
    );

    value(plugin.add("bag", bob.own, { quantity: 999 }));
    await openTrade(bob, carol, [], [give(plugin, "slab", carol.own)]);
    value(await carol.inventory.trade.accept());
    assert.equal((await bob.inventory.trade.accept()).code, "no_space");
    assert.equal((await bob.inventory.close("nothing")).code, "rate_limited");
  });

  it("count what a craft spends, even if it is then refused", async () => {
    stopMonotonicClock();
    const { room, plugin } = await startGame(WITH_SLAB);
    const { inventory, own } = await join(room);
    value(plugin.add("gem", own, { quantity: 401 }));
    assert.equal((await inventory.craft("press")).code, "no_space");
    assert.equal(await passed(50, () => inventory.close("nothing")), 28, "it cost 1 + 403 / 20 of the 50");
  });

  it("let only 256 messages without numbers wait", async () => {
    const { room } = await startGame({ limits: { requestsPerSecond: Infinity } });
    const alice = await join(room);
    for (const [type, message] of [["inventory:hello"], ["inventory:request", { verb: "cancel" }]]) {
      const send = () => Array.from({ length: 300 }, () => alice.connection.request(type, message));
      const outcomes = await beforeNextPatch(room, alice, send);
      assert.equal(await passed(300, (_, index) => outcomes[index]), 256);
    }
  });

  it("count a large offer against the player who makes it, and not against the partner", async () => {
    stopMonotonicClock();
    const { room, plugin } = await startGame({ template: "warehouse", trade: {}, limits: { requestsPerSecond: 10 } });
    const [alice, bob] = [await join(room), await join(room)];
    await openTrade(alice, bob, value(plugin.add("gem", alice.own, { quantity: 60 })));
    const counts = [alice, bob].map(({ inventory }) => passed(50, () => inventory.close("nothing")));
    assert.deepEqual(await Promise.all(counts), [10, 48]);
  });

  it("take back a prediction that came too fast", async () => {
    const pass = stopMonotonicClock();
    const { room, plugin } = await startGame({ limits: { requestsPerSecond: 0.2 } });
    const alice = await join(room, {}, { predict: true });
    const gem = give(plugin, "gem", alice.own);
    await alice.caughtUp();
    assert.equal((await alice.inventory.move(gem.id, { ...alice.own, container: "belt" })).code, "rate_limited");
    assert.deepEqual(alice.inventory.item(gem.id), gem);
    pass(5001);
    await assertInSync(plugin, alice);
  });

  it("let 10,000 requests wait in a client, and refuse the next without the server", async () => {
    const { room } = await startGame();
    const alice = await join(room);
    const reconnect = await alice.drop();
    const waiting = Array.from({ length: 10_000 }, () => alice.inventory.close("nothing"));
    const { code, message } = await alice.inventory.close("nothing");
    assert.deepEqual([code, message], ["rate_limited", "10000 requests are waiting already."]);
    assert.equal(alice.inventory.pending().length, waiting.length);
    // A client that is left in mid-reconnection keeps the process alive for minutes.
    await reconnect();
    await Promise.all(waiting);
  });

  it("bound the chests and bags that are open at once, saved ones that load together included", async () => {
    const { room, plugin, world } = await startGame({ limits: { openChests: 2 } });
    const { inventory, sessionId } = await join(room);
    for (const id of ["a", "b", "c"]) value(world.addChest({ id, template: "crate", position: HERE, save: true }));
    const [bag] = value(world.addItem({ kind: "bag", position: HERE }));
    value(plugin.show(sessionId, value(plugin.createInventory("shop", "crate")).id));
    const open = async (...ids) => (await Promise.all(ids.map((id) => inventory.open(id)))).map(({ code }) => code);
    assert.deepEqual(await open("a", "b", "c"), [undefined, undefined, "too_many_open"]);
    assert.deepEqual(await open("a", bag.id), [undefined, "too_many_open"]);
    value(await inventory.close("a"));
    value(await inventory.open(bag.id));
  });
});
