import assert from "node:assert/strict";
import { ALICE, BOB, type Checks, event, historyOf, NOW, range, roomHolding, same } from "./fixtures.ts";

export const historyChecks: Checks = {
  async "finds history by item, and by either owner"(store) {
    const room = await roomHolding(store, ALICE, BOB);
    const made = event(0);
    const given = event(1, { type: "transferred", from: ALICE, to: BOB });
    const destroyed = event(2, { type: "destroyed", from: BOB, to: null });
    const other = event(3, { item: "A", to: ALICE.toUpperCase() });
    const kept = event(4, { type: "transferred", item: "b", from: BOB, to: BOB });
    await room.save({ history: [made, given, destroyed, other, kept] });
    same(await store.history({ by: "item", value: "a", limit: 10, offset: 0 }), [destroyed, given, made]);
    same(await store.history({ by: "item", value: ALICE, limit: 10, offset: 0 }), []);
    same(await historyOf(store, ALICE), [given, made]);
    same(await historyOf(store, BOB), [kept, destroyed, given]);
    same(await historyOf(store, "a"), []);
  },

  async "pages history newest first, by time and then sequence"(store) {
    const room = await roomHolding(store, ALICE);
    const given = { type: "transferred", from: ALICE, to: BOB } as const;
    const rows = [event(1, { at: NOW + 1 }), event(10, given), event(9), event(2, given), event(50, { at: NOW - 1 })];
    await room.save({ history: rows.filter((_, index) => index % 2 === 0) });
    await room.save({ history: rows.filter((_, index) => index % 2 === 1) });
    for (const offset of [0, 2, 4, 6]) {
      const page = rows.slice(offset, offset + 2);
      same(await historyOf(store, ALICE, 2, offset), page);
      same(await store.history({ by: "item", value: "a", limit: 2, offset }), page);
    }
  },

  async "keeps history rows that share a time and a sequence, as two rooms' may"(store) {
    for (const reason of ["one", "two"])
      await (await roomHolding(store, ALICE)).save({ history: [event(0, { reason })] });
    const pages = [...(await historyOf(store, ALICE, 1, 0)), ...(await historyOf(store, ALICE, 1, 1))];
    same(pages.map(({ reason }) => reason).sort(), ["one", "two"]);
  },

  async "prunes history from before a time, up to a limit"(store) {
    const room = await roomHolding(store, ALICE);
    const rows = range(7).map((index) => event(index, { at: NOW + index }));
    await room.save({ history: rows });
    assert.equal(await store.pruneHistory(NOW + 5, 0), 0);
    assert.equal(await store.pruneHistory(NOW + 5, 3), 3);
    assert.equal((await historyOf(store)).length, 4);
    assert.equal(await store.pruneHistory(NOW + 5, 3), 2);
    assert.equal(await store.pruneHistory(NOW + 5, 3), 0);
    same(await historyOf(store), rows.slice(5).reverse());
  },
};
