import assert from "node:assert/strict";
import { assertInSync, give } from "../support/game.ts";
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
