import assert from "node:assert/strict";
import { addLoot, LIMITS } from "colyseus-inventory";
import { brief, savedGame } from "../saving/releases.ts";
import { catalogWith } from "../support/catalog.ts";
import { assertInSync, give, HERE, join, startGame, value } from "../support/game.ts";
import { PAUSED } from "../support/paused.ts";
import { catalogWith as jewelsWith, startWithAlice } from "./behaviour.ts";

const where = ({ items, inbox, overflow }) => [items, inbox, overflow].map(brief);

describe("loot that finds no room", () => {
  it("goes to the inbox of the player whose pack, bag, stash or other inventory it is for", async () => {
    const alice = await savedGame().login("alice", { template: "narrow" });
    const { plugin, own, inbox } = alice;
    const some = [["gem 1", "gem 1"], ["gem 1"], []];
    const stash = await alice.stash({ template: "narrow" });
    const mule = { parent: value(plugin.createInventory("mule", "narrow", { belongsTo: own.parent })).id };
    for (const to of [own, stash, mule]) assert.deepEqual(where(value(plugin.addLoot("gems", to))), some);
    const none = [[], ["gem 1", "gem 1", "gem 1"], []];
    assert.deepEqual(where(value(plugin.transact((tx) => addLoot(tx, "gems", own)))), none);
    assert.equal(plugin.count(inbox.parent, "gem"), 6);

    const bag = { parent: give(plugin, "bag", inbox).id };
    give(plugin, "coin", bag, { quantity: 1400 });
    assert.deepEqual(where(value(plugin.addLoot("gems", bag))), some);
    await assertInSync(plugin, alice, [stash.parent]);
  });

  it("stays unmade, and is reported, for a chest or where the game asks for that", async () => {
    const { plugin, world, own, inbox } = await savedGame().login("alice", { template: "narrow" });
    const chest = { parent: value(world.addChest({ template: "narrow", position: HERE })).inventory };
    for (const outcome of [plugin.addLoot("gems", chest), plugin.addLoot("gems", own, { inbox: false })])
      assert.deepEqual(where(value(outcome)), [["gem 1", "gem 1"], [], ["gem 1"]]);
    assert.deepEqual([plugin.items(inbox.parent), plugin.addLoot("gems", own, { inbox: 0 }).code], [[], "bad_request"]);
  });

  it("keeps a bag's contents with it, and what the bag or the weight limit does not take", async () => {
    const bag = { kind: "bag", contents: [{ kind: "gem" }, { kind: "anvil" }] };
    const catalog = catalogWith({ lootTables: [{ id: "boss", guaranteed: [bag] }] });
    for (const [template, expected, inside] of [
      ["player", [["bag 1"], ["anvil 1"], []], ["gem 1"]],
      ["tiny", [[], ["bag 1"], []], ["anvil 1", "gem 1"]],
    ]) {
      const { room, plugin } = await startGame({ catalog, template });
      const loot = value(plugin.addLoot("boss", (await join(room)).own));
      assert.deepEqual([where(loot), brief(plugin.items([...loot.items, ...loot.inbox][0].id))], [expected, inside]);
    }
  });

  it("is rolled anew, and not as a copy of what did fit", async () => {
    const catalog = jewelsWith({ lootTables: [{ id: "pair", guaranteed: [{ kind: "ring", quantity: 2 }] }] });
    const { plugin, own } = await startWithAlice({ catalog, template: "tiny" });
    const { items, inbox } = value(plugin.addLoot("pair", own, { seed: 1 }));
    assert.notDeepEqual(items[0].state, inbox[0].state);
  });

  it("refuses the whole transaction when the inbox is full too", async () => {
    const { room, plugin, own, inbox } = await savedGame().login(undefined, { template: "narrow" });
    room.patchRate = PAUSED;
    const key = give(plugin, "torch", own);
    give(plugin, "gem", inbox, { quantity: LIMITS.itemsInInventory });
    const { code } = plugin.transact((tx) => [tx.remove(key.id), addLoot(tx, "gems", own)]);
    assert.deepEqual([code, plugin.items(own.parent)], ["too_many_items", [key]]);
    value(plugin.clear(inbox));
  });
});
