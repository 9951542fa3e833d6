// Importing and exporting owners on SQLite, beside the store alone.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createCatalog, type ItemTree, SavedInventories } from "../../src/entries/server.ts";
import { sqliteStore } from "../../src/entries/sqlite.ts";
import type { InventoryStore, ItemRow } from "../../src/stores/store.ts";
import { must } from "../measure.ts";
import { noAim, type Row, time } from "../report.ts";

const KINDS = Array.from({ length: 20 }, (_, index) => `goods/${index}`);

const catalog = createCatalog({
  items: [
    ...KINDS.map((kind) => ({ kind, name: kind, weight: 100 })),
    { kind: "bag", name: "Bag", tags: { "inventory/storage": { grid: { w: 4, h: 4 } } } },
  ],
  inventories: [{ id: "player", containers: { main: { grid: { w: 110, h: 110 } } } }],
});

/** Half of them are in bags, and none has a place. */
function itemsOf(count: number): ItemTree[] {
  const goods = (length: number): ItemTree[] =>
    Array.from({ length }, (_, index) => ({ kind: KINDS[index % KINDS.length] as string, state: { level: index } }));
  return [...goods(0.45 * count), ...Array.from({ length: count / 20 }, () => ({ kind: "bag", contents: goods(10) }))];
}

async function microsecondsOf(times: number, work: (index: number) => Promise<unknown>): Promise<number> {
  const start = performance.now();
  for (let index = 0; index < times; index++) await work(index);
  return 1000 * (performance.now() - start);
}

/** Each owner's rows in one save, with nothing built or checked. */
async function saveBare(
  store: InventoryStore,
  owners: number,
  name: string,
  rows: readonly ItemRow[],
): Promise<number> {
  const room = await store.openRoom();
  return microsecondsOf(owners, async (index) => {
    const key = `player:${name}${index}`;
    await store.take(key, 0, room);
    const inserted = rows.map((row) => ({ ...row, key, id: `${key}.${row.id}` }));
    const { status } = await store.save({
      ...{ room, holder: room, number: index + 1, at: Date.now(), holds: [{ key, epoch: 1, release: true }] },
      ...{
        inventories: { put: [], deleted: [] },
        items: { inserted, updated: [], deleted: [] },
        claims: [],
        history: [],
      },
    });
    if (status !== "saved") throw new Error(`A bare save was ${status}.`);
  });
}

export async function transfers(): Promise<Row[]> {
  const folder = mkdtempSync(join(tmpdir(), "transfers-"));
  const store = sqliteStore(join(folder, "inventory.db"));
  const saved = new SavedInventories({ catalog, store });
  const rows: Row[] = [];
  try {
    for (const [owners, count] of [
      [1000, 200],
      [1, 20_000],
    ] as const) {
      const data = { template: "player", items: itemsOf(count) };
      const importing = await microsecondsOf(owners, async (index) =>
        must(await saved.import(`${count}-${index}`, data)),
      );
      const exporting = await microsecondsOf(owners, async (index) => must(await saved.export(`${count}-${index}`)));
      const loading = await microsecondsOf(owners, (index) => store.load(`player:${count}-${index}`));
      const bare = await saveBare(store, owners, `bare-${count}-`, (await store.load(`player:${count}-0`)).items);
      const what = `${owners.toLocaleString("en")} × ${count.toLocaleString("en")} items on SQLite`;
      rows.push(
        {
          work: `Import ${what}`,
          ours: time(importing),
          beside: `Their rows alone, with no history: ${time(bare)}`,
          ...noAim(importing / bare, "×"),
        },
        {
          work: `Export ${what}`,
          ours: time(exporting),
          beside: `Loading their rows: ${time(loading)}`,
          ...noAim(exporting / loading, "×"),
        },
      );
    }
    return rows;
  } finally {
    await store.close();
    rmSync(folder, { recursive: true });
  }
}
