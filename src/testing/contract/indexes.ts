import type { IndexEntry, IndexQuery, MailStore } from "../../stores/store.ts";
import { ALICE, BOB, byId, type Checks, inventory, item, loaded, NOW, range, roomHolding, same } from "./fixtures.ts";

function entry(id: string, rank: number, fields: Partial<IndexEntry> = {}): IndexEntry {
  return { index: "swords", rank, id, until: NOW + 1, ...fields };
}

async function found(store: MailStore, query: Partial<IndexQuery> = {}): Promise<string[]> {
  return (await store.search({ index: "swords", now: NOW, limit: 100, ...query })).map(({ id }) => id);
}

export const indexChecks: Checks = {
  async "finds the keys in an index, each with its rows"(store) {
    const room = await roomHolding(store, ALICE, BOB);
    await room.save({
      put: [inventory("bag")],
      inserted: [item("a"), item("b")],
      indexes: [
        { key: ALICE, entries: [entry("x", 7), entry("x", 1, { index: "swords/long" })] },
        { key: BOB, entries: [entry("y", 3), entry("y", 1, { index: "sword" })] },
      ],
    });
    const results = await store.search({ index: "swords", now: NOW, limit: 10 });
    same(
      results.map((result) => ({ ...result, items: byId(result.items) })),
      [
        { key: BOB, rank: 3, id: "y", inventories: [], items: [] },
        { key: ALICE, rank: 7, id: "x", ...(await loaded(store)) },
      ],
    );
    same([await found(store, { index: "Swords" }), await found(store, { limit: 0 })], [[], []]);
  },

  async "pages an index by rank and then by the bytes of the id, even from an entry that has since gone"(store) {
    const ids = ["A", "a", "a.10", "a.9", "\uff21", "\u{1f392}"];
    const ranks = [0, 9, 10, 2 ** 32, Number.MAX_SAFE_INTEGER];
    const entries = ranks.flatMap((rank) => ids.map((id) => entry(id, rank)));
    await (await roomHolding(store, ALICE)).save({ indexes: [{ key: ALICE, entries: entries.toReversed() }] });
    const seen: IndexEntry[] = [];
    for (const _ of range(entries.length / 3 + 1)) {
      const last = seen.at(-1);
      const after = last && { rank: last.rank, id: last.id };
      const page = await store.search({ index: "swords", after, now: NOW, limit: 3 });
      seen.push(...page.map(({ id, rank }) => entry(id, rank)));
    }
    same(seen, entries);
    same(await found(store, { after: { rank: 9, id: "a.5" }, limit: 1 }), ["a.9"]);
  },

  async "replaces a key's index entries with its save, and only if that is saved"(store) {
    const room = await roomHolding(store, ALICE, BOB);
    const bobs = { key: BOB, entries: [entry("b", 5)] };
    await room.save({ indexes: [{ key: ALICE, entries: [entry("a", 1), entry("c", 2)] }, bobs] });
    const emptied = [{ key: ALICE, entries: [] }];
    same((await store.save(room.build(2, { indexes: emptied, updated: [item("none")] }))).status, "rejected");
    await room.save({ inserted: [item("a")] });
    same(await found(store), ["a", "c", "b"]);
    await room.save({ indexes: [{ key: ALICE, entries: [entry("a", 9), entry("c", 2)] }] });
    same(await found(store), ["c", "b", "a"]);
    await room.save({ indexes: emptied });
    same(await found(store), ["b"]);
    await store.erase(BOB);
    same(await found(store), []);
  },

  async "leaves out the index entries that have ended, and prunes them"(store) {
    const entries = range(5).map((rank) => entry(`e${rank}`, rank, { until: NOW + rank - 2 }));
    await (await roomHolding(store, ALICE)).save({ put: [inventory("bag")], indexes: [{ key: ALICE, entries }] });
    same(await found(store, { limit: 1 }), ["e3"]);
    same(
      [await store.pruneIndexes(NOW, 0), await store.pruneIndexes(NOW, 2), await store.pruneIndexes(NOW, 2)],
      [0, 2, 1],
    );
    same(await found(store, { now: 0 }), ["e3", "e4"]);
    same((await loaded(store)).inventories, [inventory("bag")]);
  },
};
