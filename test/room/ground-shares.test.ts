import assert from "node:assert/strict";
import { memoryStore } from "colyseus-inventory";
import { catalogWith } from "../support/catalog.ts";
import { stopClock } from "../support/clock.ts";
import { give, HERE, join, startGame, value } from "../support/game.ts";

const catalog = catalogWith({ spawners: [{ id: "herb", position: HERE, kind: "helmet", respawnMs: 1000 }] });

/** Returns a function that opens a saved world, after closing its last room. Each owner's share is 4 of its 40. */
function savedWorld(world = {}) {
  const store = memoryStore();
  let last: Awaited<ReturnType<typeof startGame>>;
  return async (more = {}) => {
    await last?.room.disconnect();
    const game = await startGame({ catalog, store, world: { save: "island", maxItems: 40, ...world, ...more } });
    const enter = async (user) => {
      const player = await join(game.room, { user });
      const { id } = give(game.plugin, "coin", player.own, { quantity: 100 });
      /** Drops coins one by one, and counts those that were let. */
      const litter = async (tries) => {
        const outcomes = await Promise.all(
          Array.from({ length: tries }, () => player.inventory.drop(id, { quantity: 1 })),
        );
        for (const { code } of outcomes) assert.equal(code ?? "too_many_items", "too_many_items");
        return outcomes.filter(({ ok }) => ok).length;
      };
      return { ...player, coins: id, litter };
    };
    last = game;
    return { ...game, enter };
  };
}

describe("shares of the ground", () => {
  it("stop one owner's litter, across restarts, until somebody picks it up", async () => {
    const open = savedWorld();
    assert.equal(await (await (await open()).enter("alice")).litter(9), 4);
    const { world, enter } = await open();
    const [alice, bob] = [await enter("alice"), await enter("bob")];
    assert.equal(await alice.litter(1), 0);
    value(await bob.inventory.pickUp(world.worldItems().find(({ kind }) => kind === "coin").id));
    assert.deepEqual([await alice.litter(9), await bob.litter(9)], [1, 4]);
  });

  it("keep half for the game and its spawners, however many owners drop things", async () => {
    const pass = stopClock();
    const open = savedWorld({ maxItemsPerOwner: 15 });
    const first = await open();
    const [alice, bob, carol] = [await first.enter("alice"), await first.enter("bob"), await first.enter("carol")];
    value(await alice.inventory.pickUp(first.world.worldItems()[0].id));
    assert.deepEqual([await alice.litter(20), await bob.litter(20), await carol.litter(20)], [15, 5, 0]);

    pass(1000);
    const { plugin, world, enter } = await open();
    await (await enter("dave")).caughtUp();
    value(world.addItem({ kind: "gem", quantity: 19, position: HERE }));
    assert.equal(world.addItem({ kind: "gem", position: HERE }).code, "too_many_items");
    assert.equal(world.worldItems().length, 40);

    for (const { id, kind } of world.worldItems()) if (kind === "gem") value(plugin.remove(id));
    const lowered = await open({ maxItems: 10 });
    value(lowered.world.addItem({ kind: "gem", quantity: 4, position: HERE }));
    assert.equal(lowered.world.worldItems().length, 25, "a lower maxItems destroys nothing");
  });

  it("count what is in a dropped bag, and what is put in or split off later", async () => {
    const { plugin, enter } = await savedWorld()();
    const { inventory, own, coins, litter } = await enter("alice");
    const bag = give(plugin, "bag", own);
    const gems = value(plugin.add("gem", { parent: bag.id }, { quantity: 4 }));
    assert.equal((await inventory.drop(bag.id)).code, "too_many_items");
    for (const { id } of gems.slice(2)) value(await inventory.discard(id));
    value(await inventory.drop(bag.id));
    const parent = value(await inventory.open(bag.id));
    const [stack] = value(await inventory.move(coins, { parent }, { quantity: 10 }));
    assert.equal((await inventory.split(stack.id, { quantity: 1 })).code, "too_many_items");
    assert.equal((await inventory.move(give(plugin, "gem", own).id, { parent })).code, "too_many_items");
    value(await inventory.move(coins, { parent }, { quantity: 10 }));
    assert.equal(await litter(1), 0);
    value(await inventory.discard(gems[0].id));
    assert.equal(await litter(9), 1);
  });

  it("charge a bag to whoever adds to it, and not to who left it there", async () => {
    const open = savedWorld();
    const first = await open();
    const [alice, bob] = [await first.enter("alice"), await first.enter("bob")];
    const dropped = value(await alice.inventory.drop(give(first.plugin, "bag", alice.own).id));
    const [games, another] = value(first.world.addItem({ kind: "bag", quantity: 2, position: HERE }));
    const stuff = async ({ id }) =>
      (await bob.inventory.move(bob.coins, { parent: value(await bob.inventory.open(id)) }, { quantity: 1 })).code;
    assert.deepEqual(
      [await stuff(dropped), await stuff(games), await stuff(another)],
      [undefined, undefined, "too_many_items"],
    );
    const { enter } = await open();
    assert.deepEqual([await (await enter("alice")).litter(9), await (await enter("bob")).litter(9)], [4, 0]);
  });

  it("hold for whoever adds to a bag, though a player with room has it open", async () => {
    const { plugin, enter } = await savedWorld()();
    const [alice, bob] = [await enter("alice"), await enter("bob")];
    const { id } = value(await bob.inventory.drop(give(plugin, "bag", bob.own).id));
    for (const { inventory } of [bob, alice]) value(await inventory.open(id));
    assert.equal(await alice.litter(9), 4);
    assert.equal((await alice.inventory.move(alice.coins, { parent: id })).code, "too_many_items");
  });

  it("keep room for owners, however often a player without an owner id rejoins, and across restarts", async () => {
    const open = savedWorld();
    const first = await open();
    const dropped = [];
    for (let joins = 0; joins < 5; joins++) {
      const guest = await first.enter(undefined);
      dropped.push(await guest.litter(9));
      await guest.connection.leave();
    }
    assert.deepEqual(dropped, [4, 4, 2, 0, 0]);
    const { world, enter } = await open();
    const [guest, carol] = [await enter(undefined), await enter("carol")];
    assert.deepEqual([await guest.litter(9), await carol.litter(9)], [0, 4]);
    value(await carol.inventory.pickUp(world.worldItems().find(({ kind }) => kind === "coin").id));
    assert.equal((await guest.litter(9)) + (await carol.litter(9)), 1);
  });

  it("bound an owner's corpses across restarts, and lose nothing in them", async () => {
    const pass = stopClock();
    const open = savedWorld();
    const die = async (times) => {
      const { plugin, world, enter } = await open();
      const { own, sessionId } = await enter("alice");
      for (let x = 0; x < times; x++) {
        pass(1);
        give(plugin, "gem", own);
        value(world.spill(sessionId, { position: { x: x + times, y: 0 } }));
        assert.deepEqual(plugin.items(own.parent), []);
      }
      const corpses = world.chests();
      const gems = corpses.reduce((sum, { inventory }) => sum + plugin.count(inventory, "gem"), 0);
      return [corpses.length, gems, Math.min(...corpses.map(({ position }) => position.x))];
    };
    assert.deepEqual(await die(10), [10, 10, 10]);
    assert.deepEqual(await die(15), [16, 25, 10]);
  });
});
