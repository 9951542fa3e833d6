import assert from "node:assert/strict";
import { ALICE, item, itemIds, roomHolding } from "../../src/testing/contract/fixtures.ts";
import { closeOf, force, savedItems } from "../saving/support.ts";
import { give, join, startGame, value } from "../support/game.ts";
import { takeLogs } from "../support/logs.ts";

/** `open` gives a new store, and `backUp`, which resolves with the function that restores the backup. */
export function restoringSuite(name, open) {
  describe(`restoring a backup of ${name} under a running game`, () => {
    it("closes a room whose saves are gone, and lets another open its world", async () => {
      const { store, backUp } = await open();
      const options = { store, world: { save: "island" }, saving: { takeoverMs: 60 } };
      const { room, plugin } = await startGame(options);
      const alice = await join(room, { user: "alice" });
      const coins = give(plugin, "coin", alice.own, { quantity: 10 });
      value(await plugin.saved());
      const restore = await backUp();
      value(await alice.inventory.drop(coins.id, { quantity: 1 }));
      await restore();

      const closed = [closeOf(alice), store.closed()];
      value(plugin.remove(coins.id));
      assert.equal((await plugin.saved()).code, "store_unavailable");
      assert.equal(plugin.add("gem", alice.own).ok, false);
      await Promise.all(closed);
      assert.equal(takeLogs().match(/Was a backup restored/g).length, 1);
      const { inventory } = await join((await startGame(options)).room, { user: "alice" });
      assert.deepEqual([inventory.count(inventory.id, "coin"), inventory.worldItems()], [10, []]);
    });

    it("gives no room's name out again, so a room that is gone is never answered saved", async () => {
      const { store, backUp } = await open();
      await store.openRoom();
      const restore = await backUp();
      const before = await roomHolding(store, ALICE);
      await restore();
      const after = await roomHolding(store, ALICE);
      await after.save({ inserted: [item("after")] });
      assert.notEqual(after.name, before.name);
      const { status, fatal } = (await store.save(before.build(1, { inserted: [item("before")] }))) as never;
      assert.deepEqual([status, fatal, await itemIds(store)], ["rejected", true, ["after"]]);
    });

    it("writes nothing for a room whose epoch was given out again", async () => {
      const { store, backUp } = await open();
      const [first, second] = [await startGame({ store }), await startGame({ store })];
      const coins = give(first.plugin, "coin", (await join(first.room, { user: "alice" })).own, { quantity: 10 });
      const released = store.released(ALICE);
      first.room.clients[0].leave(4000);
      await released;
      const restore = await backUp();
      const alice = await join(second.room, { user: "alice" });
      const hold = await store.findHold(ALICE);
      await restore();
      await force(store, ALICE);
      assert.equal((await store.findHold(ALICE)).epoch, hold.epoch);

      const closed = closeOf(alice);
      assert.equal((await alice.inventory.drop(coins.id)).code, "store_unavailable");
      await closed;
      assert.deepEqual(await savedItems(store, { owner: "alice" }), [["coin", 10]]);
    });
  });
}
