import assert from "node:assert/strict";
import { ALICE, BOB, type Checks, grant, NOW, range, roomHolding, same } from "./fixtures.ts";

export const grantChecks: Checks = {
  async "adds a grant once for each key and id"(store) {
    const distinct = [grant("order"), grant("Order"), grant("order", BOB), grant("b:c", "a"), grant("c", "a:b")];
    for (const row of distinct) assert.equal(await store.addGrant(row), true);
    assert.equal(await store.addGrant({ ...grant("order", BOB, NOW + 1), data: "[]" }), false);
    same(await store.waitingGrants([BOB]), [grant("order", BOB)]);
  },

  async "lists the waiting grants of the keys asked for, oldest first"(store) {
    const rows = [grant("c", ALICE, NOW), grant("b", BOB, NOW + 1), grant("a", ALICE, NOW + 2)];
    for (const row of [...rows.toReversed(), grant("d", "player:carol")]) await store.addGrant(row);
    same(await store.waitingGrants([BOB, ALICE, "player:nobody"]), rows);
    same(await store.waitingGrants([]), []);
  },

  async "remembers a claimed grant for ever"(store) {
    const room = await roomHolding(store, ALICE);
    const others = [grant("other", ALICE, NOW + 1), grant("order", BOB, NOW + 2)];
    for (const row of [grant("order"), ...others]) await store.addGrant(row);
    await room.save({ claims: [{ key: ALICE, id: "order" }] });
    await store.pruneHistory(NOW * 2, 100);
    assert.equal(await store.addGrant(grant("order")), false);
    same(await store.waitingGrants([ALICE, BOB]), others);
  },

  async "adds one of many equal grants sent at once"(store) {
    for (const round of range(5)) {
      const added = await Promise.all(range(8).map(() => store.addGrant(grant(`order${round}`))));
      assert.equal(added.filter(Boolean).length, 1);
    }
    assert.equal((await store.waitingGrants([ALICE])).length, 5);
  },
};
