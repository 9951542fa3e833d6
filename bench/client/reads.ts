// Connecting, reading, listening and asking, with a small inventory and a large one.
import { connectInventory } from "../../src/entries/client.ts";
import { loadCatalog } from "../../src/entries/server.ts";
import { median, must, race } from "../measure.ts";
import type { Table } from "../report.ts";
import { catalogOf, fill } from "./goods.ts";
import { type Game, startGame, startSession, timeOf } from "./session.ts";
import { beside, besideSdk, counted } from "./table.ts";

const repeat = (work: () => unknown) => (times: number) => {
  for (let turn = 0; turn < times; turn++) work();
};

/** Microseconds of this process's CPU, the server's share included. */
async function cpuOf(work: () => Promise<unknown>): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return user + system;
}

async function connecting(work: string, game: Game, items: number): Promise<Table[number]> {
  const [ours, joins] = [[] as number[], [] as number[]];
  const catalogCache = { get: () => undefined, set() {} };
  for (let round = 0; round < 7; round++) {
    const connection = await game.join();
    await new Promise((resolve) => connection.onStateChange.once(resolve));
    const { id } = game.plugin.player(game.room.clients.at(-1) as Game["room"]["clients"][number]);
    if (items > 0) {
      fill(game.plugin, id, items);
      joins.push(await cpuOf(() => new Promise((resolve) => connection.onStateChange.once(resolve))));
    } else {
      const text = JSON.stringify(game.plugin.catalog.items);
      joins.push(timeOf(() => JSON.parse(text)));
    }
    ours.push(await cpuOf(() => connectInventory(connection, { catalogCache })));
    await connection.leave();
  }
  return beside(work, median(ours), items > 0 ? "sending them to the SDK" : "parsing their JSON", median(joins));
}

async function reading(count: number): Promise<Table> {
  const { plugin, inventory, patch, patches } = await startSession(await startGame({ catalog: catalogOf() }));
  const [main, belt] = ["main", "belt"].map((container) => ({ parent: inventory.id, container }));
  if (!main || !belt) return [];
  const items = fill(plugin, inventory.id, count);
  const coins = items[0]?.id ?? "";
  const hat = must(plugin.add("hat", belt))[0]?.id ?? "";
  await patch();
  const among = `among ${counted(count)} items`;
  const rows: Table = [];
  const reads: Record<string, (reader: typeof inventory | typeof plugin) => unknown> = {
    "`can` of a move": (reader) => must(reader.can((tx) => tx.move(coins, belt))),
    "`count`": (reader) => reader.count(inventory.id, "coin"),
    "`itemsIn` again": (reader) => reader.itemsIn(main),
  };
  for (const [name, read] of Object.entries(reads)) {
    const [ours, theirs] = await race(
      repeat(() => read(inventory)),
      repeat(() => read(plugin)),
    );
    rows.push(beside(`${name}, ${among}`, ours, "on the server", theirs));
  }
  const moveHat = (turn: number): unknown => must(plugin.move(hat, { ...belt, slot: 1 + (turn % 2) }));
  inventory.on("moved", () => {});
  rows.push(besideSdk(`A move arrives, with its event, ${among}`, await patches(50, moveHat)));
  const stop = inventory.subscribe(() => inventory.items(inventory.id));
  rows.push(besideSdk("The same, and `items` is read", await patches(50, moveHat)));
  stop();
  inventory.subscribe(() => inventory.itemsIn(main).map(({ id }) => inventory.cellsOf(id)));
  rows.push(besideSdk("The same, and another grid is read with `cellsOf` each item", await patches(20, moveHat)));
  return rows;
}

/** Beside the same requests made 100 at a time. */
async function asking(count: number, predict: boolean): Promise<Table[number]> {
  const { room, plugin, inventory, patch } = await startSession(await startGame({ catalog: catalogOf() }), { predict });
  const hat = must(plugin.add("hat", { parent: inventory.id }))[0]?.id ?? "";
  await patch();
  room.patchRate = 1;
  const ask = async (turn: number): Promise<unknown> =>
    must(
      await inventory.perform("move", { item: hat, to: { parent: inventory.id, container: "belt", slot: turn % 4 } }),
    );
  const burst = (size: number): Promise<unknown> => Promise.all(Array.from({ length: size }, (_, turn) => ask(turn)));
  const inHundreds = async (): Promise<void> => {
    for (let sent = 0; sent < count; sent += 100) await burst(100);
  };
  await burst(1000);
  const [ours, theirs] = [await cpuOf(() => burst(count)), await cpuOf(inHundreds)];
  const work = `Each of ${counted(count)} moves asked for at once${predict ? ", predicted" : ""}, with the server's share`;
  return beside(work, ours / count, "100 at a time", theirs / count);
}

export async function clientReads(folder: string): Promise<Table> {
  const large = await loadCatalog(folder);
  const template = large.templates[0]?.id ?? "";
  const definitions = `Connecting, with ${counted(large.items.length)} definitions and no cache`;
  return [
    await connecting(definitions, await startGame({ catalog: large, template }), 0),
    await connecting("Connecting, with 3,000 items", await startGame({ catalog: catalogOf() }), 3000),
    ...(await reading(50)),
    ...(await reading(3000)),
    await asking(5000, false),
    await asking(5000, true),
  ];
}
