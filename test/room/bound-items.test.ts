import assert from "node:assert/strict";
import { SavedInventories } from "colyseus-inventory";
import { release, savedGame } from "../saving/releases.ts";
import { give, HERE, openTrade, value } from "../support/game.ts";

/**
 * Tries each verb that could take a stack of seals, or the bag around it, to a place: as the player, by their client's
 * `can`, and as the server. The player must have both places open.
 */
async function assertCannotMove({ plugin, inventory, caughtUp }, seals, to) {
  const from = { parent: plugin.inventoryOf(seals.id).id };
  const [twin, gem] = [give(plugin, "seal", to), give(plugin, "gem", to)];
  const outermost = seals.place.parent === from.parent ? seals.id : seals.place.parent;
  const before = plugin.item(seals.id);
  await caughtUp();
  for (const attempt of [
    (on) => on.move(seals.id, to),
    (on) => on.move(seals.id, twin.place, { quantity: 1 }),
    (on) => on.split(seals.id, { quantity: 1, to }),
    (on) => on.swap(seals.id, gem.id),
    (on) => on.swap(gem.id, outermost),
    (on) => on.move(outermost, to),
  ]) {
    const outcomes = [inventory.can(attempt), await attempt(inventory), attempt(plugin)];
    assert.deepEqual(
      outcomes.map(({ code }) => code),
      ["bound", "bound", "bound"],
      String(attempt),
    );
  }
  value(await inventory.moveAll(from, to));
  assert.deepEqual([plugin.item(seals.id), plugin.inventoryOf(seals.id).id], [before, from.parent]);
  value(plugin.clear(to));
}

const sealsInBag = (plugin, place) => give(plugin, "seal", { parent: give(plugin, "bag", place).id }, { quantity: 5 });
const CRATE = { template: "crate" };

describe("a bound item that a player has", () => {
  for (const [who, user] of [
    ["with", "alice"],
    ["without", undefined],
  ]) {
    it(`reaches nothing that is nobody's or another's, from a player ${who} an owner id`, async () => {
      const { plugin, world, enter } = await savedGame().open({ trade: {} });
      const [alice, bob] = [await enter(user), await enter(user && "bob")];
      const seals = sealsInBag(plugin, alice.own);
      const shown = (parent) => value(plugin.show(alice.sessionId, parent, { access: "full" })) ?? { parent };
      const opened = async (id) => ({ parent: value(await alice.inventory.open(id)) });
      const chest = (options) => opened(value(world.addChest({ ...CRATE, position: HERE, ...options })).id);
      for (const to of [
        await chest({}),
        await chest({ id: "saved", save: true }),
        await chest({ id: "personal", personal: true }),
        await opened(value(world.addItem({ kind: "bag", position: HERE }))[0].id),
        shown(value(plugin.createInventory("desk", "crate")).id),
        shown(value(plugin.createInventory("bin", "crate", { belongsTo: null })).id),
        shown(bob.own.parent),
        shown(bob.inbox.parent),
        shown((await bob.stash(CRATE)).parent),
        await alice.stash({ ...CRATE, owner: "account" }),
        await alice.stash({ ...CRATE, name: "house", owner: "bob" }),
      ]) {
        await assertCannotMove(alice, seals, to);
      }

      await openTrade(alice, bob);
      for (const id of [seals.id, seals.place.parent]) {
        const outcomes = [await alice.inventory.drop(id), await alice.inventory.trade.offer([id])];
        assert.deepEqual(
          outcomes.map(({ code }) => code),
          ["bound", "bound"],
        );
      }
      value(world.spill(alice.sessionId));
      assert.equal(plugin.count(alice.own.parent, "seal"), 5);
      value(await alice.inventory.move(plugin.items(alice.own.parent)[0].id, await alice.stash(CRATE)));
    });
  }

  it("stays its owner's in their stash, whoever loads it and wherever the owner is", async () => {
    const { login, open } = savedGame();
    const first = await login(7);
    const seals = sealsInBag(first.plugin, first.own);
    const stash = await first.stash({ ...CRATE, owner: "7" });
    value(await first.inventory.move(seals.place.parent, stash));

    const { plugin, enter } = await open();
    const bob = await enter("bob");
    await bob.stash({ ...CRATE, owner: 7 });
    await assertCannotMove(bob, seals, bob.own);
    await assertCannotMove(bob, seals, await bob.stash({ ...CRATE, owner: "account" }));
    assert.equal((await bob.inventory.drop(seals.id)).code, "bound");
    give(plugin, "gem", stash);
    value(await bob.inventory.craft("stamp", stash));
    await assertCannotMove(bob, plugin.item(seals.id), bob.own);
    assert.equal(bob.inventory.inventoryOf(stash.parent).belongsTo, first.own.parent, "an opaque id");

    const owner = await enter(7);
    value(plugin.show(owner.sessionId, stash.parent, { access: "full" }));
    value(await owner.inventory.move(seals.id, owner.own));
    const unused = await bob.stash({ name: "unused", owner: 7 });
    value(plugin.show(owner.sessionId, unused.parent, { access: "full" }));
    value(await owner.inventory.move(seals.id, unused));
  });

  it("stays its owner's in a stash that format 1 stored, or that they have never loaded", async () => {
    const { store, login } = savedGame();
    const alice = await login("alice");
    const seals = sealsInBag(alice.plugin, await alice.stash(CRATE));
    await alice.room.disconnect();
    const load = async (key) => {
      const { inventories, items } = await store.load(key);
      const old = ({ data }) => JSON.stringify({ ...JSON.parse(data), format: 1, belongsTo: undefined });
      return { inventories: inventories.map((row) => ({ ...row, data: old(row) })), items };
    };
    const bob = await login("bob", { store: { ...store, load } });
    await bob.stash({ ...CRATE, owner: "alice" });
    await assertCannotMove(bob, seals, bob.own);
    const unused = await bob.stash({ ...CRATE, name: "unused", owner: "alice" });
    await assertCannotMove(bob, sealsInBag(bob.plugin, unused), bob.own);
  });

  it("stays its owner's in an inbox, where a load, loot or a grant has put it", async () => {
    const { store, login, open } = savedGame();
    const first = await login("alice");
    give(first.plugin, "seal", { ...(await first.stash()), x: 4, y: 0 }, { quantity: 2 });
    give(first.plugin, "seal", { ...first.own, x: 5, y: 3 }, { quantity: 3 });
    await first.room.disconnect();

    const { plugin, enter } = await open({ template: "narrow" });
    const bob = await enter("bob");
    const stash = await bob.stash({ owner: "alice", template: "narrow", access: "take" });
    value(plugin.addLoot("seals", stash));
    const saved = new SavedInventories({ catalog: release(), store });
    value(await saved.grant("alice", [{ kind: "seal", quantity: 30 }], { key: "order" }));
    const alice = await enter("alice");
    const inboxes = plugin.inventories().filter(({ id, template }) => template === "$inbox" && id !== bob.inbox.parent);
    assert.equal(inboxes.length, 2);
    for (const { id } of inboxes) {
      value(plugin.show(bob.sessionId, id, { access: "full" }));
      await assertCannotMove(bob, plugin.items(id)[0], bob.own);
    }
    await alice.stash({ template: "narrow" });
    const hers = [alice.own, alice.inbox, stash].map(({ parent }) => plugin.count(parent, "seal"));
    assert.deepEqual(hers, [20, 20, 20]);
  });
});

describe("a bound item that nobody has had", () => {
  it("may be taken by anyone from a chest, the ground or an account's stash", async () => {
    const { plugin, world, inventory, own, stash } = await savedGame().login("alice");
    const chest = value(world.addChest({ ...CRATE, position: HERE }));
    value(await inventory.open(chest.id));
    for (const place of [{ parent: chest.inventory }, await stash({ owner: "account" })])
      value(await inventory.move(give(plugin, "seal", place).id, own));
    value(await inventory.pickUp(value(world.addItem({ kind: "seal", position: HERE }))[0].id));
    assert.equal(plugin.count(own.parent, "seal"), 3);
  });
});
