// Heap that stays in use. The store is SQLite, which keeps its rows outside this heap.
import { join } from "node:path";
import { InventoryEngine, loadCatalog } from "../../src/entries/server.ts";
import { sqliteStore } from "../../src/entries/sqlite.ts";
import { temporaryFolder } from "../data.ts";
import { must } from "../measure.ts";
import { round, type Table } from "../report.ts";
import { crowdFor } from "./crowd.ts";
import { ITEMS } from "./load.ts";
import { bareRoom, catalog, listen, ourRoom } from "./rooms.ts";

const COUNT = 100;
const kept: unknown[] = [];

/** The bytes that each of a hundred more things adds, after a first hundred. */
async function bytesEach(makeHundred: () => unknown): Promise<number> {
  const used: number[] = [];
  for (let batch = 0; batch < 2; batch++) {
    kept.push(await makeHundred());
    (globalThis.gc as () => void)();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    used.push(heapUsed + arrayBuffers);
  }
  return ((used[1] as number) - (used[0] as number)) / COUNT;
}

async function hundredOf<T>(make: (index: number) => T): Promise<T[]> {
  const made: T[] = [];
  while (made.length < COUNT) made.push(await make(made.length));
  return made;
}

export async function heap(definitions: string): Promise<Table> {
  const [url, store] = [await listen(), sqliteStore(join(temporaryFolder(), "bench.db"))];
  const inEngine = await bytesEach(async () => {
    const engine = new InventoryEngine(catalog);
    // Counting builds the index by kind, which most games soon need.
    await hundredOf((index) => engine.count(must(engine.createInventory(`p${index}`, "player")).id, "ammo"));
    return engine;
  });
  const emptyRoom = await bytesEach(() => hundredOf(() => ourRoom({ store })));
  const large = await loadCatalog(definitions);
  const template = large.templates[0]?.id;
  const largeRoom = await bytesEach(() => hundredOf(() => ourRoom({ store, catalog: large, template })));
  const emptyBare = await bytesEach(() => hundredOf(bareRoom));
  const [ours, bare] = [crowdFor(url, await ourRoom({ store })), crowdFor(url, await bareRoom())];
  const [player, barePlayer] = [await bytesEach(() => ours.join(COUNT)), await bytesEach(() => bare.join(COUNT))];
  await Promise.all([ours.leave(), bare.leave()]);
  const size = (bytes: number): string => {
    const power = Math.floor(Math.log10(bytes) / 3);
    return `${round(bytes / 1000 ** power)} ${["B", "KB", "MB"][power]}`;
  };
  return [
    { "Heap for": "An item in the engine alone", Ours: size(inEngine / ITEMS), "A bare room": "" },
    {
      "Heap for": "An item in a room, with its share of its player",
      Ours: size(player / ITEMS),
      "A bare room": size(barePlayer / ITEMS),
    },
    { "Heap for": "An empty room", Ours: size(emptyRoom), "A bare room": size(emptyBare) },
    {
      "Heap for": `The same, with a catalog of ${round(large.items.length)} items`,
      Ours: size(largeRoom),
      "A bare room": "",
    },
    {
      "Heap for": "A room of 100 players",
      Ours: size(emptyRoom + 100 * player),
      "A bare room": size(emptyBare + 100 * barePlayer),
    },
  ];
}
