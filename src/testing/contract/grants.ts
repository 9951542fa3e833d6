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
    same(await store.waitingGrants([...range(9998).map((index) => `player:${index}`), ALICE, BOB]), rows);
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

  async "finds a grant by key and id, waiting or claimed"(store) {
    const room = await roomHolding(store, ALICE);
    await store.addGrant(grant("order"));
    same(await store.findGrant(ALICE, "order"), { ...grant("order"), waiting: true });
    await room.save({ at: NOW + 1, claims: [{ key: ALICE, id: "order" }] });
    same(await store.findGrant(ALICE, "order"), { ...grant("order"), waiting: false });
    same([await store.findGrant(BOB, "order"), await store.findGrant(ALICE, "Order")], [undefined, undefined]);
  },

  async "puts grants in a save under any key, and replaces only the data of one that is there"(store) {
    const room = await roomHolding(store, ALICE);
    const [first, second, third] = [grant("c", BOB), grant("b", BOB, NOW + 1), grant("a", BOB, NOW + 2)];
    for (const row of [first, grant("paid")]) await store.addGrant(row);
    await room.save({ claims: [{ key: ALICE, id: "paid" }], grants: { put: [third, second], deleted: [] } });
    const put = [first, grant("paid")].map((row) => ({ ...row, data: "[1]", at: NOW + 9 }));
    await room.save({ grants: { put, deleted: [] } });
    same(await store.waitingGrants([ALICE, BOB]), [{ ...first, data: "[1]" }, second, third]);
    same(await store.findGrant(ALICE, "paid"), { ...grant("paid"), data: "[1]", waiting: false });
    assert.equal(await store.addGrant(second), false);
    same([await store.keys("", 9), await store.findHold(BOB)], [[BOB], { epoch: 0, holder: null }]);
  },

  async "stores a grant that one save puts and claims as claimed, with the new data"(store) {
    const room = await roomHolding(store, ALICE);
    await store.addGrant(grant("old"));
    const put = ["old", "new"].map((id) => ({ ...grant(id), data: "[1]" }));
    const parts = { claims: put.map(({ key, id }) => ({ key, id })), grants: { put, deleted: [] } };
    await room.save(parts);
    for (const row of put) same(await store.findGrant(ALICE, row.id), { ...row, waiting: false });
    assert.equal((await store.save(room.build(2, parts))).status, "rejected", "A put made a claimed grant wait again.");
  },

  async "deletes grants in a save under any key, and leaves no trace of them"(store) {
    const room = await roomHolding(store, ALICE);
    const gone = [grant("paid"), grant("order", BOB)];
    for (const row of [...gone, grant("order")]) await store.addGrant(row);
    await room.save({ claims: [{ key: ALICE, id: "paid" }] });
    const deleted = [...gone, grant("never")].map(({ key, id }) => ({ key, id }));
    await room.save({ grants: { put: [], deleted } });
    same([await store.waitingGrants([ALICE, BOB]), await store.keys("", 9)], [[grant("order")], [ALICE]]);
    for (const row of gone)
      same([await store.findGrant(row.key, row.id), await store.addGrant(row)], [undefined, true]);
  },

  async "adds one of many equal grants sent at once"(store) {
    for (const round of range(5)) {
      const added = await Promise.all(range(8).map(() => store.addGrant(grant(`order${round}`))));
      assert.equal(added.filter(Boolean).length, 1);
    }
    assert.equal((await store.waitingGrants([ALICE])).length, 5);
  },
};
