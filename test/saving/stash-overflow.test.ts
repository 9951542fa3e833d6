import assert from "node:assert/strict";
import { assertInSync, give, value } from "../support/game.ts";
import { brief, release, savedGame } from "./releases.ts";

const NEXT = { catalog: release({ torch: null }) };
const THREE_GEMS = ["gem 1", "gem 1", "gem 1"];
const inboxOf = ({ inventory }) => [brief(inventory.inbox().items), brief(inventory.inbox().unavailable)];

/** A stash with a torch, and three gems that lie beyond the "narrow" template. */
async function setUp(owner) {
  const game = savedGame();
  const alice = await game.login("alice");
  const stash = await alice.stash({ owner });
  give(alice.plugin, "torch", stash);
  for (const x of [2, 3, 4]) give(alice.plugin, "gem", { ...stash, x, y: 0 });
  return { ...game, stash, items: alice.plugin.items(stash.parent) };
}

describe("what no longer fits a stash", () => {
  it("goes to its owner, and not to a visitor who loads it first", async () => {
    const { login, stash } = await setUp("alice");
    for (const access of [null, "read"]) {
      const bob = await login("bob", NEXT);
      await bob.stash({ owner: "alice", template: "narrow", access });
      assert.deepEqual(inboxOf(bob), [[], []]);
      await assertInSync(bob.plugin, bob, access ? [stash.parent] : []);
    }
    const alice = await login("alice", NEXT);
    await alice.stash({ template: "narrow" });
    assert.deepEqual(inboxOf(alice), [THREE_GEMS, ["torch 1"]]);
    await assertInSync(alice.plugin, alice, [stash.parent]);
  });

  for (const [owner, access] of [
    ["account", "full"],
    ["alice", "take"],
  ]) {
    it(`can be taken by a player with ${access} access to the stash of ${owner}, for as long as they have that`, async () => {
      const { login, stash } = await setUp(owner);
      const bob = await login("bob", NEXT);
      const { plugin, inventory, sessionId, own } = bob;
      await bob.stash({ owner, template: "narrow", access });
      const waiting = inventory.opened().find(({ id }) => id !== stash.parent);
      const [gem] = inventory.items(waiting.id);
      assert.deepEqual([waiting.access, brief(inventory.items(waiting.id))], ["take", THREE_GEMS]);
      assert.deepEqual(inboxOf(bob), [[], ["torch 1"]]);
      await assertInSync(plugin, bob, [stash.parent, waiting.id]);

      for (const revoke of [() => plugin.show(sessionId, stash.parent), () => plugin.hide(sessionId, stash.parent)]) {
        revoke();
        assert.deepEqual([(await inventory.move(gem.id, own)).code, inboxOf(bob)], ["not_found", [[], []]]);
        value(plugin.show(sessionId, stash.parent, { access }));
      }
      assert.deepEqual(value(await inventory.moveAll({ parent: waiting.id }, own)), []);
      await assertInSync(plugin, bob, [stash.parent]);
      assert.deepEqual(brief(value(plugin.addLoot("gems", stash)).inbox), ["gem 1"]);
      await assertInSync(plugin, bob, [stash.parent, waiting.id]);

      await (await login("carol", NEXT)).stash({ owner, template: "narrow" });
      await assertInSync(plugin, bob);
      assert.deepEqual(inboxOf(bob), [[], []]);
    });
  }

  it("stays with an account's stash, and returns to its place there", async () => {
    const { login, stash, items } = await setUp("account");
    const mage = await login("mage");
    await mage.stash({ owner: "account", template: "narrow" });
    assert.deepEqual(inboxOf(mage), [[], []]);
    const knight = await login("knight");
    await knight.stash({ owner: "account" });
    assert.deepEqual(knight.inventory.items(stash.parent), items);
  });
});
