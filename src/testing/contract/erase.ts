import assert from "node:assert/strict";
import { ERASED_OWNER, type MailStore } from "../../stores/store.ts";
import {
  ALICE,
  BOB,
  type Checks,
  event,
  grant,
  historyOf,
  inventory,
  item,
  itemIds,
  loaded,
  range,
  roomHolding,
  same,
} from "./fixtures.ts";

const BANK = "chest:bank";

const ofItem = (store: MailStore) => store.history({ by: "item", value: "a", limit: 10_000, offset: 0 });

export const eraseChecks: Checks = {
  async "erases a key's hold, inventories, items and grants, and no other key's"(store) {
    const erased = [ALICE, "%", "$it's 🎁 \\ \" $$"];
    const kept = [`${ALICE}/stash`, `${ALICE} `, ALICE.toUpperCase(), ALICE.slice(0, -1)];
    const keys = [...erased, ...kept];
    const room = await roomHolding(store, ...keys);
    await room.save({
      put: keys.map((key) => inventory(key, key)),
      inserted: keys.map((key) => item(key, { key })),
      grants: { put: keys.flatMap((key) => [grant("waiting", key), grant("🎁 paid", key)]), deleted: [] },
      claims: keys.map((key) => ({ key, id: "🎁 paid" })),
      history: keys.map((key, index) => event(index, { to: key })),
    });
    const under = (key: string): Promise<unknown> =>
      Promise.all([
        store.findHold(key),
        loaded(store, key),
        store.waitingGrants([key]),
        store.findGrant(key, "🎁 paid"),
        historyOf(store, key),
      ]);
    const [unused, others] = [await under("unused"), await Promise.all(kept.map(under))];
    for (const key of [...erased, ALICE, "unused"]) {
      await store.erase(key);
      same(await under(key), unused);
    }
    same([await Promise.all(kept.map(under)), await store.keys("", 9)], [others, kept.toSorted()]);
    assert.equal(await store.addGrant(grant("🎁 paid")), true);
    await (await roomHolding(store, ALICE)).save({ inserted: [item(ALICE)] });
  },

  async "answers lost to an erased key's holder, even once another has reached the same epoch"(store) {
    const room = await roomHolding(store, ALICE);
    const save = room.build(1, { holder: room.name, inserted: [item("a")] });
    await store.erase(ALICE);
    same(await store.save(save), { status: "lost", keys: [ALICE] });
    assert.equal(await store.take(ALICE, 1, "stale"), false);
    same((await roomHolding(store, ALICE)).holds, room.holds);
    same(await store.save(save), { status: "lost", keys: [ALICE] });
    same(await itemIds(store), []);
  },

  async "takes an erased owner out of history, and keeps the other side's rows"(store) {
    const room = await roomHolding(store, ALICE);
    const type = "transferred";
    const own = [
      {},
      { by: BOB },
      { type: "destroyed", from: ALICE, to: null },
      { type, from: ALICE, to: ALICE },
    ] as const;
    const shared = (owner: string) => [
      event(14, { type, from: owner, to: BOB, count: 2, firstAt: 1 }),
      event(13, { type, from: BANK, to: owner, by: owner }),
      event(12, { type, from: owner, to: BANK, by: BOB }),
      event(11, { to: BANK, by: owner }),
      event(10, { to: BOB }),
    ];
    await room.save({ history: [...own.map((fields, index) => event(index, fields)), ...shared(ALICE)] });
    await store.erase(ALICE);
    same(await ofItem(store), shared(ERASED_OWNER));
    await store.erase(ERASED_OWNER);
    same(await historyOf(store, BANK), shared(ERASED_OWNER).slice(1, 4));
  },

  async "erases an owner who is only named as having done something, and one with a long history"(store) {
    const room = await roomHolding(store, ALICE);
    const kinds = [{}, { type: "transferred", from: ALICE, to: BANK, by: ALICE }, { to: BANK, by: BOB }] as const;
    await room.save({ history: range(1800).map((index) => event(index, kinds[index % 3])) });
    await Promise.all([store.erase(ALICE), store.erase(BOB)]);
    const left = await ofItem(store);
    assert.equal(left.length, 1200);
    same(new Set(left.flatMap(({ from, to, by }) => [from, to, by])), new Set([ERASED_OWNER, BANK, null]));
  },
};
