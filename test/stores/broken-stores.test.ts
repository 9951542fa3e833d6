import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { type InventoryStore, type ItemRow, memoryStore, type StoreSave } from "colyseus-inventory";
import { storeContract } from "colyseus-inventory/testing";
import { roomHolding } from "../../src/testing/contract/fixtures.ts";

type Flaw = (real: InventoryStore) => Partial<InventoryStore>;

const rewritingSaves =
  (rewrite: (save: StoreSave) => Partial<StoreSave>): Flaw =>
  (real) => ({ save: (save) => real.save({ ...save, ...rewrite(save) }) });

const rewritingItems = (rewrite: (row: ItemRow) => Partial<ItemRow>): Flaw =>
  rewritingSaves(({ items }) => ({
    items: { ...items, inserted: items.inserted.map((row) => ({ ...row, ...rewrite(row) })) },
  }));

/** What is wrong, the test that must notice, and the flaw. */
const FLAWS: [string, RegExp, Flaw][] = [
  ["ignores epochs", /^answers lost/, rewritingSaves(() => ({ holds: [] }))],
  ["ignores holders", /another holder/, rewritingSaves(() => ({ holder: undefined }))],
  ["only appends history", /^merges like rows/, rewritingSaves(() => ({ merge: undefined }))],
  ["pools nothing", /^pools/, rewritingSaves(({ merge }) => ({ merge: merge && { ...merge, pooled: [] } }))],
  ["forgets claims", /^remembers a claimed/, rewritingSaves(() => ({ claims: [] }))],
  ["ignores a save's grants", /^puts grants/, rewritingSaves(() => ({ grants: undefined }))],
  [
    "forgets who did it",
    /^keeps who did it/,
    rewritingSaves(({ history }) => ({ history: history.map((row) => ({ ...row, by: undefined })) })),
  ],
  [
    "puts grants outside the transaction",
    /^answers lost with every key/,
    (real) => ({
      async save(save) {
        for (const row of save.grants?.put ?? []) await real.addGrant(row);
        return real.save(save);
      },
    }),
  ],
  [
    "orders keys as JavaScript does",
    /^pages keys/,
    (real) => ({
      keys: async (after, limit) =>
        (await real.keys("", 1000))
          .filter((key) => key > after)
          .sort()
          .slice(0, limit),
    }),
  ],
  [
    "lets a taker in while it erases",
    /^lets a taker that raced an erase/,
    (real) => ({
      async erase(key) {
        await sleep(5);
        const { items } = await real.load(key);
        if ((await real.findHold(key)).holder !== "taker") return real.erase(key);
        await (await roomHolding(real)).save({ deleted: items.map(({ id }) => id) });
      },
    }),
  ],
  ["has 32-bit quantities", /largest quantities/, rewritingItems(({ quantity }) => ({ quantity: quantity | 0 }))],
  [
    "parses state",
    /keeps JSON/,
    rewritingItems(({ state }) => ({ state: state && JSON.stringify(JSON.parse(state)) })),
  ],
  ["cuts long keys", /longest keys/, rewritingItems(({ key }) => ({ key: key.slice(0, 255) }))],
  ["ignores case", /exactly/, (real) => ({ load: (key) => real.load(key.toLowerCase()) })],
  [
    "lists only the keys that were taken",
    /^lists the keys/,
    (real) => ({
      async keys(after, limit) {
        const keys = await real.keys(after, limit);
        const holds = await Promise.all(keys.map(real.findHold));
        return keys.filter((_, index) => holds[index].epoch > 0);
      },
    }),
  ],
  ["ends a page early", /^pages keys/, (real) => ({ keys: (after, limit) => real.keys(after, Math.min(limit, 5)) })],
  [
    "reuses the names of closed rooms",
    /never twice/,
    (real) => {
      const free: string[] = [];
      return { closeRoom: async (room) => void free.push(room), openRoom: async () => free.pop() ?? real.openRoom() };
    },
  ],
  [
    "checks epochs before the save's number",
    /after its keys were taken/,
    (real) => ({
      async save(save) {
        for (const { key, epoch } of save.holds) {
          if ((await real.findHold(key)).epoch !== epoch) return { status: "lost", keys: [key] };
        }
        return real.save(save);
      },
    }),
  ],
  [
    "writes history outside the transaction",
    /^rejects inserting/,
    (real) => ({
      async save(save) {
        const nothing = { inventories: { put: [], deleted: [] }, items: { inserted: [], updated: [], deleted: [] } };
        await real.save({ ...save, ...nothing, holds: [], claims: [], room: await real.openRoom(), number: 1 });
        return real.save({ ...save, history: [] });
      },
    }),
  ],
  [
    "checks epochs with a read",
    /raced it/,
    (real) => ({
      async save(save) {
        for (const { key, epoch } of save.holds) {
          if ((await real.findHold(key)).epoch !== epoch) return { status: "lost", keys: [key] };
        }
        await sleep(5);
        return real.save({ ...save, holds: [] });
      },
    }),
  ],
  [
    "takes with a read and then a write",
    /one of many takers/,
    (real) => ({
      async take(key, epoch, holder) {
        if ((await real.findHold(key)).epoch !== epoch) return false;
        await real.take(key, epoch, holder);
        return true;
      },
    }),
  ],
  [
    "loads in two statements",
    /one moment/,
    (real) => ({
      async load(key) {
        const { inventories } = await real.load(key);
        await sleep(2);
        return { inventories, items: (await real.load(key)).items };
      },
    }),
  ],
];

describe("the store contract on broken stores", () => {
  for (const [what, noticedBy, flaw] of FLAWS) {
    it(`fails a store that ${what}, and still closes it`, async () => {
      let closed = 0;
      const create = (): InventoryStore => {
        const real = memoryStore();
        return { ...real, ...flaw(real) };
      };
      const test = storeContract(create, () => closed++).find(({ name }) => noticedBy.test(name));
      assert.ok(test);
      await assert.rejects(test.run, assert.AssertionError);
      assert.equal(closed, 1);
    });
  }
});
