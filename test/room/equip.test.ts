import assert from "node:assert/strict";
import { createCatalog } from "colyseus-inventory";
import { assertInSync, give, HERE, join, startGame, until, value } from "../support/game.ts";

const weapon = (kind, h) => ({ kind, name: kind, size: { w: 1, h }, tags: { "equipment/slot": { slots: ["Arms"] } } });
const catalog = createCatalog({
  items: [weapon("dagger", 1), weapon("sword", 3)],
  inventories: [
    { id: "player", containers: { worn: { equipment: true }, pack: { grid: { w: 2, h: 3 } } } },
    { id: "crate", containers: { main: { slots: 4 } } },
  ],
});

async function start() {
  const game = await startGame({ catalog, effects: {} });
  const alice = await join(game.room, { user: "alice" }, { predict: true });
  const sword = give(game.plugin, "sword", { ...alice.own, slot: "Arms" }).id;
  return { ...game, ...alice, alice, sword };
}

describe("a player's equip", () => {
  it("is predicted as the server then does it", async () => {
    const { plugin, inventory, alice, own, sword } = await start();
    const dagger = give(plugin, "dagger", { ...own, x: 1, y: 2 }).id;
    await until(inventory, () => inventory.item(dagger));
    const request = inventory.equip(dagger);
    const predicted = inventory.items(own.parent);
    assert.deepEqual(
      predicted.map(({ id, place }) => [id, place.container]),
      [
        [dagger, "worn"],
        [sword, "pack"],
      ],
    );
    assert.equal(value(await request).place.slot, "Arms");
    assert.deepEqual(plugin.items(own.parent), predicted);
    await assertInSync(plugin, alice);
  });

  it("takes from a chest and leaves nothing in it, and dresses nobody else", async () => {
    const { room, plugin, world, inventory, sessionId, own, sword } = await start();
    const chest = value(world.addChest({ id: "box", template: "crate", position: HERE })).inventory;
    const dagger = give(plugin, "dagger", { parent: chest }).id;
    const player = plugin.player(sessionId);
    assert.equal((await player.equip(dagger)).code, "not_found");
    value(await inventory.open("box"));
    assert.equal((await player.equip(dagger, { on: (await join(room)).own })).code, "not_found");
    value(await player.equip(dagger));
    assert.deepEqual([plugin.items(own.parent).map(({ id }) => id), plugin.items(chest)], [[dagger, sword], []]);
  });
});
