import { createHash } from "node:crypto";
import type { ItemRow, StoredItem } from "../../stores/store.ts";
import {
  ALICE,
  BOB,
  byId,
  type Checks,
  event,
  grant,
  historyOf,
  inventory,
  item,
  itemIds,
  loaded,
  NOW,
  range,
  roomHolding,
  same,
} from "./fixtures.ts";

const stored = (row: ItemRow, createdAt = NOW, updatedAt = createdAt): StoredItem => ({ ...row, createdAt, updatedAt });

/** Valid JSON that a JSON column would refuse or rewrite, or that careless quoting would break. */
const ODD_JSON = [
  JSON.stringify({ nul: "a\u0000b", high: "\ud800", low: "x\udc00" }),
  JSON.stringify({ "🗡️": "👩‍👩‍👧 剣 \u2028 \ufeff \uffff" }),
  JSON.stringify({ $set: { "a.b": "'); -- $1 $$ ? :name \\ \" {a,b} NULL" } }),
  '{"z": 1.0,  "a": 1e400, "a": 12345678901234567890}',
  "null",
  JSON.stringify({ long: "é".repeat(100_000) }),
];

/** As long as the longest name once it is URL-encoded, and too random for an index to compress. */
const longName = (seed: string): string =>
  createHash("shake256", { outputLength: 864 }).update(seed).digest("base64url");

export const rowChecks: Checks = {
  async "loads nothing under an unused key"(store) {
    same(await store.load(ALICE), { inventories: [], items: [] });
  },

  async "inserts, updates and deletes items, keeping when each was made"(store) {
    const room = await roomHolding(store, ALICE);
    await room.save({ inserted: [item("a"), item("b"), item("c")] });
    const changed = item("a", { inventory: "box", kind: "x/y", version: 2, quantity: 7, place: "{}", state: "[1]" });
    await room.save({ at: NOW + 5, inserted: [item("d")], updated: [changed], deleted: ["b", "never-stored"] });
    same((await loaded(store)).items, [stored(changed, NOW, NOW + 5), stored(item("c")), stored(item("d"), NOW + 5)]);
  },

  async "accepts an update that changes nothing"(store) {
    const room = await roomHolding(store, ALICE);
    await room.save({ inserted: [item("a")] });
    await room.save({ updated: [item("a")] });
  },

  async "puts, replaces and deletes inventories"(store) {
    const room = await roomHolding(store, ALICE);
    await room.save({ put: [inventory("a"), inventory("b"), inventory("c")] });
    await room.save({ put: [inventory("a", ALICE, "[2]")], dropped: ["b", "never-stored"] });
    same((await loaded(store)).inventories, [inventory("a", ALICE, "[2]"), inventory("c")]);
  },

  async "moves items and inventories between keys in one save"(store) {
    const room = await roomHolding(store, ALICE, BOB);
    await room.save({ put: [inventory("bag")], inserted: [item("a"), item("b", { key: BOB })] });
    await room.save({ at: NOW + 1, put: [inventory("bag", BOB)], updated: [item("a", { key: BOB }), item("b")] });
    same(await loaded(store), { inventories: [], items: [stored(item("b"), NOW, NOW + 1)] });
    const items = [stored(item("a", { key: BOB }), NOW, NOW + 1)];
    same(await loaded(store, BOB), { inventories: [inventory("bag", BOB)], items });
  },

  async "keeps the largest quantities as numbers"(store) {
    const room = await roomHolding(store, ALICE);
    const quantity = 2 ** 32 - 1;
    const [made, grown] = [item("a", { quantity }), item("b", { quantity })];
    await room.save({ inserted: [made, item("b")] });
    await room.save({ updated: [grown], history: [event(2 ** 40, { quantity })] });
    same((await loaded(store)).items, [stored(made), stored(grown)]);
    same(await historyOf(store), [event(2 ** 40, { quantity })]);
  },

  async "keeps JSON as the text it was given"(store) {
    const room = await roomHolding(store, ALICE);
    const put = ODD_JSON.map((data, index) => inventory(`${index}`, ALICE, data));
    const inserted = ODD_JSON.map((text, index) => item(`a${index}`, { state: text, place: text, kind: "$kind" }));
    const updated = inserted.map((row) => ({ ...row, id: `b${row.id}` }));
    await room.save({ put, inserted: [...inserted, ...updated.map(({ id }) => item(id))] });
    await room.save({ updated, history: [event(0, { reason: "$it's 🎁 \\ \"" })] });
    same(await loaded(store), { inventories: put, items: [...inserted, ...updated].map((row) => stored(row)) });
    same(await historyOf(store), [event(0, { reason: "$it's 🎁 \\ \"" })]);
    const grants = ODD_JSON.map((data, index) => ({ ...grant(`${index}`, ALICE, NOW + index), data }));
    for (const row of grants) await store.addGrant(row);
    same(await store.waitingGrants([ALICE]), grants);
    const odd = "$it's 🎁 \\ \" $$";
    const sent = grants.map((row) => ({ ...row, key: odd, id: odd + row.id }));
    await room.save({ grants: { put: sent, deleted: [] } });
    for (const row of sent) same(await store.findGrant(odd, row.id), { ...row, waiting: true });
    await room.save({ grants: { put: [], deleted: sent.slice(1).map(({ key, id }) => ({ key, id })) } });
    same(await store.waitingGrants([odd]), sent.slice(0, 1));
  },

  async "keeps the longest keys whole"(store) {
    const owner = `player:${longName("owner")}`;
    const personal = `world:${longName("world")}/${owner}`.slice(0, -1);
    const [key, twin] = [`${personal}a`, `${personal}b`];
    const room = await roomHolding(store, owner, key, twin);
    const gift = grant(longName("order"), owner);
    await store.addGrant(gift);
    const history = [event(0, { to: owner, by: owner })];
    await room.save({
      put: [inventory("bag", key)],
      inserted: [item("a", { key })],
      claims: [{ key: owner, id: gift.id }],
      history,
    });
    same([await itemIds(store, key), await itemIds(store, twin)], [["a"], []]);
    same(await historyOf(store, owner), history);
    await store.erase(twin);
    same(await itemIds(store, key), ["a"]);
  },

  async "saves and loads more than 20,000 items at once"(store) {
    const room = await roomHolding(store, ALICE);
    const rows = byId(range(20_001).map((index) => item(`i${index}`, { quantity: index + 1 })));
    await room.save({ inserted: rows });
    const updated = rows.slice(0, 2500).map((row) => ({ ...row, version: 2 }));
    same(
      (await loaded(store)).items,
      rows.map((row) => stored(row)),
      "The items differ.",
    );
    const history = range(2500).map((sequence) => event(sequence));
    await room.save({ updated, deleted: rows.slice(2500).map(({ id }) => id), history });
    same(
      (await loaded(store)).items,
      updated.map((row) => stored(row)),
      "The items differ.",
    );
    same(await historyOf(store, ALICE, 10, 2499), [event(0)]);
  },
};
