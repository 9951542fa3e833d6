import assert from "node:assert/strict";
import { loadCatalog, SavedInventories } from "colyseus-inventory";
import { stopClock } from "../../support/clock.ts";
import { HERE, join, startGame, value } from "../../support/game.ts";

const brief = (items) => items.map(({ kind, quantity }) => `${quantity} ${kind}`).sort();

/** Plays on from the stored game, a day later, and finds all of it. */
export async function assertOpensFormat1(store) {
  stopClock(Date.parse("2027-01-02"));
  const catalog = await loadCatalog(new URL("definitions", import.meta.url));
  const saved = new SavedInventories({ catalog, store });
  const { room, plugin, world } = await startGame({ catalog, store, world: { save: "island" } });
  const { inventory, sessionId } = await join(room, { user: "alice" });

  const items = plugin.items(inventory.id);
  const [bag, sword] = ["bag", "sword"].map((kind) => items.find((item) => item.kind === kind));
  assert.deepEqual(brief(items), ["1 bag", "1 gem", "1 gem", "1 sword", "25 coin"], "10 to start, and two grants");
  assert.deepEqual(bag.place, { parent: inventory.id, container: "equipment", slot: "Backpack" });
  assert.deepEqual(sword.place, { parent: bag.id, container: "main", x: 1, y: 3, rot: 90 });
  assert.deepEqual(sword.state, { durability: 7, engraving: 'Ünï "☠"' });
  const { quickSlots, hand, examined, maxWeight, unlockedSlots } = plugin.inventoryOf(inventory.id);
  assert.deepEqual(
    [quickSlots, hand, examined, maxWeight, unlockedSlots],
    [{ 2: sword.id }, sword.id, ["gem"], 1234, { belt: 5 }],
  );

  const stash = value(await plugin.loadInventory(sessionId, { name: "stash", template: "crate" }));
  assert.deepEqual(brief(plugin.items(stash.id)), ["100 coin", "50 coin"]);

  const ground = world.worldItems().toSorted((a, b) => a.position.x - b.position.x);
  assert.deepEqual(
    ground.map(({ kind, position }) => [kind, position]),
    [
      ["bag", { x: -1, y: 0.5, z: 2 }],
      ["coin", { x: 0, y: 1 }],
      ["gem", { x: 1, y: 0 }],
    ],
    "the gem has respawned, and the coins have not been seeded again",
  );
  assert.deepEqual(brief(plugin.items(ground[0].id)), ["3 coin"]);
  assert.equal(world.addItem({ id: "welcome", kind: "gem", position: HERE }).code, "already_seeded");
  assert.deepEqual(brief(inventory.items(value(await inventory.open("shrine")))), []);
  assert.deepEqual(brief(inventory.items(value(await inventory.open("vault")))), ["1 gem", "9 coin"]);

  assert.equal(value(await saved.grant("alice", [{ kind: "coin" }], { key: "claimed" })).granted, false);
  const [made] = await saved.history({ item: sword.id });
  assert.deepEqual([made.type, made.to, made.reason], ["made", "player:alice", "add"]);
}
