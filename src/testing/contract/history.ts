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

  async "merges like rows since a time, within a save and across rooms"(store) {
    const merge = { since: NOW, pooled: [] };
    const old = event(0, { at: NOW - 1 });
    const unlike = [{ item: "b" }, { kind: "gem" }, { reason: "$gift" }, { type: "transferred", from: BOB }] as const;
    const others = unlike.map((fields, index) => event(index + 1, fields));
    const given = event(5, { type: "transferred", from: ALICE, to: BOB });
    const most = { quantity: 2 ** 32 - 1 };
    const first = await roomHolding(store, ALICE);
    await first.save({ history: [old] });
    await first.save({ history: [...others, given, event(6, most), event(7, most)], merge });
    const second = await roomHolding(store, ALICE);
    const last = event(0, { at: NOW + 9 });
    await second.save({ history: [last], merge });
    // From a process whose clock is behind.
    await second.save({ history: [event(8, { at: NOW + 1 })], merge });
    const merged = { ...last, quantity: 2 ** 33, count: 4, firstAt: NOW };
    same(await historyOf(store), [merged, given, ...others.toReversed(), old]);
  },

  async "pools the rows of some items since a time, stored ones and new"(store) {
    const room = await roomHolding(store, ALICE);
    const merge = (...items: string[]) => ({ since: NOW, pooled: items.map((item) => ({ item, pool: "*" })) });
    const gone = { type: "destroyed", from: ALICE, to: null } as const;
    const [old, kept] = [event(0, { at: NOW - 1 }), event(1, { item: "kept" })];
    await room.save({ history: [old] });
    await room.save({ history: [kept, event(2), event(3), event(4, { item: "b" })], merge: merge() });
    await room.save({ history: [event(5, { ...gone, quantity: 2 })], merge: merge("a") });
    const history = [event(6, { item: "c" }), event(7, { ...gone, item: "b" }), event(8, { ...gone, item: "c" })];
    await room.save({ history, merge: merge("b", "c") });
    const pool = { item: "*", quantity: 4, firstAt: NOW };
    const pools = [event(8, { ...gone, ...pool, count: 3 }), event(6, { ...pool, count: 4 })];
    same(await historyOf(store), [...pools, kept, old]);
  },

  async "keeps who did it only on the rows that say, and merges only those that agree"(store) {
    const room = await roomHolding(store, ALICE);
    const rows = (start: number) => [event(start + 2, { by: "$it's 🎁" }), event(start + 1, { by: BOB }), event(start)];
    const merged = (count: number, item: string) =>
      rows(count * 10).map((row) => ({ ...row, item, quantity: count, count, firstAt: NOW }));
    await room.save({ history: rows(10) });
    same([await historyOf(store), await historyOf(store, BOB)], [rows(10), []]);
    await room.save({ history: rows(20), merge: { since: NOW, pooled: [] } });
    same(await historyOf(store), merged(2, "a"));
    await room.save({ history: rows(30), merge: { since: NOW, pooled: [{ item: "a", pool: "*" }] } });
    same(await historyOf(store), merged(3, "*"));
    const other = event(40, { item: "*", by: ALICE });
    await room.save({ history: [other], merge: { since: NOW, pooled: [] } });
    same(await historyOf(store), [other, ...merged(3, "*")]);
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
