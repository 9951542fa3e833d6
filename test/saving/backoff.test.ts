import assert from "node:assert/strict";
import { SavedInventories } from "colyseus-inventory";
import { catalogWith } from "../support/catalog.ts";
import { stopClock } from "../support/clock.ts";
import { give, HERE, join, startGame, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";
import { PAUSED } from "../support/paused.ts";
import { watchedStore } from "../support/watched-store.ts";

const catalog = catalogWith({
  lootTables: [{ id: "one-helmet", guaranteed: [{ kind: "helmet" }] }],
  spawners: [{ id: "herb", position: HERE, kind: "sword", respawnMs: 1000 }],
});
const inserts = (wanted) => (save) => save.items.inserted.some(({ kind }) => kind === wanted);
const despawning = (world) => value(world.addItem({ kind: "coin", position: HERE, despawnMs: 1000 }))[0];

/** Each starts some work that the room does by itself within a second, and returns a test for the save of that. */
const WORK = {
  despawn({ world }) {
    const { id } = despawning(world);
    return (save) => save.items.deleted.includes(id);
  },
  respawn({ plugin, world }) {
    value(plugin.remove(world.worldItems()[0].id));
    return inserts("sword");
  },
  async restock({ plugin, world }) {
    const chest = value(world.addChest({ template: "crate", position: HERE, loot: "one-helmet", restockMs: 1000 }));
    value(plugin.remove(plugin.items(chest.inventory)[0].id));
    value(await plugin.saved());
    return inserts("helmet");
  },
  async sweep({ plugin, world, room }) {
    const [{ id }] = value(world.addItem({ kind: "coin", position: HERE }));
    const { parent } = plugin.item(id).place;
    room.patchRate = PAUSED;
    value(plugin.remove(id));
    value(await plugin.saved());
    room.patchRate = 4;
    return (save) => save.inventories.deleted.includes(parent);
  },
  async claim({ store }) {
    value(await new SavedInventories({ catalog, store }).grant("alice", [{ kind: "helmet" }], { key: "gift" }));
    return (save) => save.claims.length > 0;
  },
};

async function setUp(start) {
  const [pass, store] = [stopClock(), watchedStore()];
  const game = await startGame({ catalog, store, world: { save: "island" }, saving: { grantPollMs: 5 } });
  const alice = await join(game.room, { user: "alice" });
  const gem = give(game.plugin, "gem", alice.own);
  value(await game.plugin.saved());
  const seen = { rejections: 0, saved: 0, broken: true };
  let isCulprit = (_save) => false;
  store.intercept("save", async (call, save) => {
    if (!isCulprit(save)) return call();
    seen[seen.broken ? "rejections" : "saved"]++;
    return seen.broken ? { status: "rejected", reason: "Over a limit." } : call();
  });
  isCulprit = await start({ ...game, store });
  let x = 0;
  const move = async () => {
    x = 1 + (x % 3);
    return (await alice.inventory.move(gem.id, { ...alice.own, container: "pockets", x, y: 0 })).code;
  };
  /** Moves the clock on, again and again, until a condition holds. */
  const passUntil = async (ms, condition) => {
    while (!condition()) {
      await alice.caughtUp();
      await game.plugin.saved();
      if (!condition()) pass(ms);
    }
  };
  return { ...game, seen, move, pass, passUntil };
}

describe("work that the room repeats by itself, after the store has rejected it", () => {
  for (const [name, start] of Object.entries(WORK)) {
    it(`pauses a ${name} for ever longer, lets others play, and does it in the end`, async () => {
      const { seen, move, passUntil } = await setUp(start);
      await passUntil(500, () => seen.rejections > 0);
      const began = Date.now();
      for (let moves = 0; moves < 5; moves++) assert.equal(await move(), undefined);
      assert.equal(seen.rejections, 1);
      await passUntil(1000, () => seen.rejections >= 5);
      assert.ok(Date.now() - began >= 1000 + 2000 + 4000 + 8000);
      seen.broken = false;
      await passUntil(60_000, () => seen.saved > 0);
      assert.match(takeLogs(), /Over a limit/);
    });
  }

  it("holds up no other work, even what shared the rejected save", async () => {
    let innocent = { id: "" };
    const { world, seen, passUntil } = await setUp((game) => {
      innocent = despawning(game.world);
      return WORK.despawn(game);
    });
    await passUntil(500, () => seen.rejections > 0);
    await passUntil(250, () => !world.worldItem(innocent.id));
    assert.match(takeLogs(), /Over a limit/);
  });
});
