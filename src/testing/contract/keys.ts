import assert from "node:assert/strict";
import { ALICE, BOB, type Checks, grant, inventory, item, range, roomHolding, same } from "./fixtures.ts";

export const keyChecks: Checks = {
  async "lists the keys that have an inventory, an item or a waiting grant, with or without a hold"(store) {
    same(await store.keys("", 10), []);
    const room = await roomHolding(store, ALICE, BOB, "chest:bare");
    for (const key of ["player:waiting", "player:paid", ALICE]) await store.addGrant(grant("order", key));
    await room.save({
      put: [inventory("bag"), inventory("box", "chest:empty"), inventory("gone", BOB)],
      inserted: [item("a"), item("b"), item("stray", { key: "world:stray" }), item("c", { key: BOB })],
    });
    await room.save({ dropped: ["gone"], deleted: ["c"], claims: [{ key: "player:paid", id: "order" }] });
    same(await store.keys("", 10), ["chest:empty", ALICE, "player:waiting", "world:stray"]);
    same(await store.keys("", 0), []);
  },

  async "pages keys in the order of their bytes, even from a key that has since gone"(store) {
    const room = await roomHolding(store);
    const names = [
      ...range(12).map((index) => `k${index}`),
      "K",
      "k",
      "k ",
      "k/a",
      "k1/b",
      "%",
      "\u00e1",
      "\uff21",
      "\u{1f392}",
    ];
    const third = (which: number): string[] => names.filter((_, index) => index % 3 === which);
    const inserted = third(0).flatMap((key) => range(9).map((index) => item(`${key}.${index}`, { key })));
    await room.save({ inserted, put: third(1).map((key) => inventory(key, key)) });
    for (const key of third(2)) await store.addGrant(grant("order", key));
    const all = await store.keys("", 100);
    same(
      all,
      names.toSorted((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b))),
    );
    for (const limit of [1, 2, 7]) {
      for (let start = 0; start <= all.length; start += limit) {
        same(await store.keys(all[start - 1] ?? "", limit), all.slice(start, start + limit));
      }
    }
    await room.save({ dropped: ["k1"] });
    assert.ok(!(await store.keys("", 100)).includes("k1"));
    same(await store.keys("k1", 100), all.slice(all.indexOf("k1") + 1));
  },
};
