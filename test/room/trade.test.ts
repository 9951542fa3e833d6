import assert from "node:assert/strict";
import { InventoryPlugin, memoryStore } from "colyseus-inventory";
import { stock } from "colyseus-inventory/testing";
import { catalog } from "../support/catalog.ts";
import { assertInSync, beforeNextPatch, give, join, openTrade, startGame, until, value } from "../support/game.ts";
import { PAUSED } from "../support/paused.ts";
import { catalog as richCatalog } from "./behaviour.ts";

const effects = { heal() {}, remote() {} };
const stateOf = ({ inventory }) => inventory.trade.state();
const holdings = ({ inventory }) =>
  inventory
    .items(inventory.id)
    .map(({ kind, quantity }) => `${quantity} ${kind}`)
    .sort();

async function setUp(options = {}) {
  const game = await startGame({ trade: {}, ...options });
  const players = [await join(game.room, { user: "alice" }), await join(game.room, { user: "bob" })];
  const [alice, bob] = players;
  return {
    ...game,
    alice,
    bob,
    /** Both accept what they see. Resolves with the second's outcome. */
    async acceptBoth() {
      await Promise.all(players.map(({ caughtUp }) => caughtUp()));
      value(await alice.inventory.trade.accept());
      return bob.inventory.trade.accept();
    },
    async assertBothInSync() {
      for (const player of players) await assertInSync(game.plugin, player);
    },
  };
}

describe("trade", () => {
  it("opens when both have asked, and exchanges when both have accepted", async () => {
    const { plugin, alice, bob, assertBothInSync } = await setUp({ world: false });
    const [sword, coins] = [give(plugin, "sword", alice.own), give(plugin, "coin", bob.own, { quantity: 20 })];
    value(await alice.inventory.trade.request(bob.sessionId));
    assert.equal((await alice.inventory.trade.offer([sword.id])).code, "not_found");
    await assertBothInSync();
    assert.deepEqual(
      [stateOf(alice).status, stateOf(bob).status, stateOf(bob).askedBy],
      ["asking", "none", [alice.sessionId]],
    );

    await openTrade(alice, bob, [sword], [coins]);
    value(await alice.inventory.trade.accept());
    await assertBothInSync();
    assert.deepEqual(stateOf(bob).theirs, {
      items: [{ id: sword.id, kind: "sword", quantity: 1, state: {} }],
      accepted: true,
    });
    assert.deepEqual([holdings(alice), holdings(bob)], [["1 sword"], ["20 coin"]]);
    const drawn = stateOf(bob);
    give(plugin, "gem", alice.own);
    await bob.caughtUp();
    assert.equal(stateOf(bob), drawn, "what is not offered changes nothing");

    value(await bob.inventory.trade.accept());
    await assertBothInSync();
    assert.deepEqual([holdings(alice), holdings(bob)], [["1 gem", "20 coin"], ["1 sword"]]);
    assert.deepEqual([stateOf(alice).status, stateOf(bob).status], ["done", "done"]);
    assert.equal((await bob.inventory.trade.accept(drawn.revision)).code, "not_found");
  });

  it("moves nothing when two items are offered to a player with one free cell", async () => {
    const { plugin, alice, bob, acceptBoth, assertBothInSync } = await setUp({
      template: (_, { user }) => (user === "bob" ? "tiny" : "player"),
    });
    const offered = [give(plugin, "gem", alice.own), give(plugin, "helmet", alice.own)];
    await openTrade(alice, bob, offered);
    assert.equal((await acceptBoth()).code, "no_space");
    await assertBothInSync();
    assert.deepEqual([plugin.items(alice.inventory.id), holdings(bob)], [offered, []]);
    const { status, refusal, mine, theirs } = stateOf(alice);
    assert.deepEqual([status, refusal, mine.accepted, theirs.accepted], ["open", "no_space", false, false]);

    value(await alice.inventory.trade.offer([offered[0].id]));
    value(await acceptBoth());
    assert.deepEqual(holdings(bob), ["1 gem"]);
  });

  it("uses the space and the weight that outgoing items free", async () => {
    const { plugin, alice, bob, acceptBoth } = await setUp({ template: "tiny" });
    const [gem, coins] = [give(plugin, "gem", alice.own), give(plugin, "coin", bob.own, { quantity: 4 })];
    for (const { inventory } of [alice, bob]) value(plugin.setMaxWeight(inventory.id, 10));
    await openTrade(alice, bob, [gem], [coins]);
    value(await acceptBoth());
    assert.deepEqual(
      [plugin.inventoryOf(gem.id).id, plugin.inventoryOf(coins.id).id],
      [bob.inventory.id, alice.inventory.id],
    );
  });

  for (const order of ["before", "after"]) {
    it(`never gives 1 for the price of 20, if the stack is split ${order} the partner accepts`, async () => {
      const { room, plugin, alice, bob, assertBothInSync } = await setUp();
      const [coins, sword] = [give(plugin, "coin", alice.own, { quantity: 20 }), give(plugin, "sword", bob.own)];
      await openTrade(alice, bob, [coins], [sword]);
      if (order === "after") value(await bob.inventory.trade.accept());
      const cheat = plugin.player(alice.sessionId);
      // Bob's client is kept from seeing the split, while Alice accepts the very latest state.
      const [accepted] = await beforeNextPatch(room, bob, () => {
        void cheat.split(coins.id, { quantity: 19 });
        void cheat.trade.accept();
        return [bob.inventory.trade.accept()];
      });
      assert.equal(accepted.code, "stale");
      await assertBothInSync();
      const { status, mine, theirs } = stateOf(bob);
      assert.deepEqual([status, mine.accepted, theirs.accepted, theirs.items[0].quantity], ["open", false, true, 1]);
      assert.deepEqual(holdings(bob), ["1 sword"]);
    });
  }

  it("voids acceptances on every sort of change to what is offered", async () => {
    const { plugin, alice, bob, assertBothInSync } = await setUp();
    const bag = give(plugin, "bag", alice.own);
    const inner = give(plugin, "bag", { parent: bag.id });
    const [gem, loose] = [give(plugin, "gem", { parent: inner.id }), give(plugin, "helmet", alice.own)];
    await openTrade(alice, bob, [bag]);
    for (const change of [
      () => plugin.setState(gem.id, { cracked: true }),
      () => plugin.add("coin", { parent: inner.id }),
      () => alice.inventory.move(gem.id, { ...alice.own, container: "belt" }),
      () => alice.inventory.move(gem.id, { parent: inner.id }),
      () => alice.inventory.discard(gem.id),
      () => alice.inventory.drop(inner.id),
      () => alice.inventory.trade.offer([bag.id, loose.id]),
      () => alice.inventory.move(loose.id, { parent: bag.id }),
      () => alice.inventory.drop(bag.id),
    ]) {
      value(await bob.inventory.trade.accept());
      value(await change());
      await assertBothInSync();
      assert.equal(stateOf(bob).mine.accepted, false, `${change}`);
    }
    assert.deepEqual(stateOf(bob).theirs.items, []);
  });

  it("keeps an offer right as bags move in and out of it, and keeps the rows that did not change", async () => {
    const { plugin, alice, bob } = await setUp();
    const { bag: outer, sword } = stock(plugin, alice.own, { bag: { sword: 1 } });
    const { bag: inner, gem, coin } = stock(plugin, { ...alice.own, container: "belt" }, { bag: { gem: 1, coin: 9 } });
    await openTrade(alice, bob, [outer, gem]);
    const rowOf = ({ id }) => stateOf(bob).theirs.items.find((row) => row.id === id);
    const swordRow = rowOf(sword);
    const steps = [
      [() => plugin.move(inner.id, { parent: outer.id }), [inner, gem, coin]],
      [() => plugin.remove(coin.id, { quantity: 2 }), [inner, gem, coin]],
      [() => plugin.move(inner.id, { ...alice.own, container: "belt" }), []],
      [() => plugin.move(inner.id, { parent: outer.id }), [inner, gem, coin]],
      [() => plugin.remove(inner.id), []],
    ];
    for (const [change, inside] of steps) {
      value(change());
      await bob.caughtUp();
      const { place, ...offered } = plugin.item(outer.id);
      const expected = [offered, ...[sword, ...inside].map(({ id }) => plugin.item(id))];
      assert.deepEqual(
        stateOf(bob).theirs.items,
        expected.sort((a, b) => (a.id < b.id ? -1 : 1)),
      );
      assert.equal(rowOf(sword), swordRow);
    }
  });

  it("delivers one copy when a bag and an item inside it are offered together", async () => {
    const { plugin, alice, bob, acceptBoth, assertBothInSync } = await setUp();
    const bag = give(plugin, "bag", alice.own);
    const gem = give(plugin, "gem", { parent: bag.id });
    await openTrade(alice, bob, [gem, bag, gem]);
    assert.deepEqual(stateOf(bob).theirs.items, [{ id: bag.id, kind: "bag", quantity: 1, state: {} }, gem]);
    value(await acceptBoth());
    await assertBothInSync();
    assert.deepEqual([holdings(alice), holdings(bob), bob.inventory.items(bag.id)], [[], ["1 bag", "1 gem"], [gem]]);
  });

  it("shows the partner the offer and nothing else, and a bystander nothing", async () => {
    const { room, plugin, alice, bob } = await setUp({ catalog: richCatalog, effects });
    const carol = await join(room);
    const mark = (kind, parent, mark, more = {}) => give(plugin, kind, { parent }, { state: { mark, ...more } });
    const outer = mark("bag", alice.inventory.id, "KEPT-BAG");
    const bag = mark("bag", outer.id, "OFFERED-BAG");
    mark("canteen", bag.id, "OFFERED-INSIDE", { poison: "SERVER-ONLY" });
    mark("gem", outer.id, "KEPT-GEM");
    await openTrade(alice, bob, [bag]);
    value(await alice.inventory.trade.cancel());
    mark("gem", bag.id, "ADDED-LATER");
    const secrets = ["KEPT-BAG", "OFFERED-BAG", "OFFERED-INSIDE", "SERVER-ONLY", "KEPT-GEM", "ADDED-LATER"];
    const learned = async ({ caughtUp, wire }) =>
      (await caughtUp()) ?? secrets.filter((text) => wire.received().includes(text));
    assert.deepEqual([await learned(bob), await learned(carol)], [["OFFERED-BAG", "OFFERED-INSIDE"], []]);
    assert.deepEqual(stateOf(bob).theirs.items, []);
  });

  it("refuses to offer what is not the player's, or is bound", async () => {
    const { plugin, world, alice, bob, acceptBoth } = await setUp({ catalog: richCatalog, effects });
    const chest = value(world.addChest({ id: "box", template: "crate", position: { x: 0, y: 0 } })).inventory;
    value(await alice.inventory.open("box"));
    const [bag, heirloom] = [give(plugin, "bag", alice.own), give(plugin, "heirloom", alice.own)];
    await openTrade(alice, bob, [bag]);
    for (const id of [
      give(plugin, "gem", bob.own).id,
      give(plugin, "gem", { parent: chest }).id,
      alice.inventory.id,
      "none",
    ]) {
      assert.equal((await alice.inventory.trade.offer([bag.id, id])).code, "not_found");
    }
    assert.equal((await alice.inventory.trade.offer(Array(65).fill(bag.id))).code, "bad_request");
    assert.equal((await alice.inventory.trade.offer([heirloom.id])).code, "bound");
    value(await alice.inventory.move(heirloom.id, { parent: bag.id }));
    assert.equal((await acceptBoth()).code, "bound");
    assert.equal(plugin.inventoryOf(heirloom.id).id, alice.inventory.id);
  });

  it("does not take an item that an action is using", async () => {
    const { plugin, alice, bob, acceptBoth } = await setUp({ catalog: richCatalog, effects });
    const bandage = give(plugin, "bandage", alice.own);
    await openTrade(alice, bob, [bandage]);
    void alice.inventory.use(bandage.id);
    assert.equal((await acceptBoth()).code, "locked");
    value(await alice.inventory.cancel());
    value(await acceptBoth());
  });

  it("is cancelled by dropping out, and both clients then equal the server", async () => {
    const { plugin, alice, bob, assertBothInSync } = await setUp();
    const [sword, coins] = [give(plugin, "sword", alice.own), give(plugin, "coin", bob.own, { quantity: 20 })];
    await openTrade(alice, bob, [sword], [coins]);
    value(await alice.inventory.trade.accept());
    const reconnect = await alice.drop();
    assert.equal((await bob.inventory.trade.accept()).code, "not_found");
    await reconnect();
    value(await alice.inventory.trade.cancel());
    await assertBothInSync();
    assert.deepEqual([stateOf(alice).status, stateOf(bob).status], ["cancelled", "cancelled"]);
    assert.deepEqual([holdings(alice), holdings(bob), stateOf(alice).theirs.items], [["1 sword"], ["20 coin"], []]);
  });

  it("is cancelled by a drop and a reconnection between two patches", async () => {
    const { room, plugin, alice, bob } = await setUp();
    await openTrade(alice, bob, [give(plugin, "sword", alice.own)]);
    value(await alice.inventory.trade.accept());
    room.patchRate = PAUSED;
    await (await alice.drop())();
    assert.equal((await plugin.player(bob.sessionId).trade.accept()).code, "not_found");
  });

  it("is cancelled by leaving, by a newer login and by walking away", async () => {
    const { room, alice } = await setUp({ trade: { reach: 5 } });
    for (const part of [
      (other) => other.connection.leave(),
      () => join(room, { user: "carol" }),
      (other) => room.positions.set(other.sessionId, { x: 5.1, y: 0 }),
    ]) {
      const other = await join(room, { user: "carol" });
      room.positions.set(other.sessionId, { x: 5, y: 0 });
      await openTrade(alice, other);
      await part(other);
      await until(alice.inventory, () => stateOf(alice).status === "cancelled");
    }
  });

  it("does not exchange with a player who stepped out of reach since the last patch", async () => {
    const { room, plugin, alice, bob } = await setUp();
    await openTrade(alice, bob, [give(plugin, "sword", alice.own)]);
    value(await alice.inventory.trade.accept());
    const [accepted] = await beforeNextPatch(room, bob, () => {
      room.positions.set(alice.sessionId, { x: 3, y: 0 });
      return [bob.inventory.trade.accept()];
    });
    assert.deepEqual([accepted.code, holdings(bob)], ["not_found", []]);
  });

  it("has one partner at a time, who is near, and lets a player turn others down", async () => {
    const { room, alice, bob } = await setUp();
    const carol = await join(room);
    const ask = async (player, { sessionId }) => (await player.inventory.trade.request(sessionId)).code;
    const codes = [await ask(alice, alice), await ask(alice, { sessionId: "nobody" })];
    for (const x of [3, 50, 0]) {
      room.positions.set(carol.sessionId, { x, y: 0 });
      await carol.caughtUp();
      codes.push(await ask(carol, alice));
    }
    assert.deepEqual(codes, ["bad_request", "not_found", "out_of_reach", "not_found", undefined]);
    await openTrade(alice, bob);
    assert.equal(await ask(alice, carol), "busy");
    value(await alice.inventory.trade.cancel());
    assert.deepEqual(stateOf(alice).askedBy, [carol.sessionId]);
    value(await alice.inventory.trade.cancel());
    await carol.caughtUp();
    assert.deepEqual([stateOf(alice).askedBy, stateOf(carol).status], [[], "cancelled"]);
  });

  it("does not let an acceptance of an earlier trade fit a later one", async () => {
    const { plugin, alice, bob } = await setUp();
    await openTrade(alice, bob, [give(plugin, "sword", alice.own)]);
    const { revision } = stateOf(bob);
    value(await alice.inventory.trade.cancel());
    await openTrade(alice, bob, [give(plugin, "gem", alice.own)]);
    assert.equal((await bob.inventory.trade.accept(revision)).code, "stale");
  });

  it("is off by default, obeys the veto, and says when its options are wrong", async () => {
    for (const [options, code] of [
      [{ trade: undefined }, "not_accepted"],
      [{ veto: ({ verb }) => verb === "tradeRequest" }, "vetoed"],
    ]) {
      const { alice, bob } = await setUp(options);
      assert.equal((await alice.inventory.trade.request(bob.sessionId)).code, code);
      assert.equal(alice.connection.state.inventory.trades?.size ?? 0, Number(code === "vetoed"));
    }
    const options = { catalog, store: memoryStore(), template: "player", trade: { reach: 2 } };
    assert.throws(() => new InventoryPlugin(options), /options.trade.reach needs a "world"/);
  });
});
