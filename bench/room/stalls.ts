// The longest that a large job keeps the process from serving its other rooms, beside the whole job.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createCatalog, defineModule, type InventoryPluginOptions, type World } from "../../src/entries/server.ts";
import { sqliteStore } from "../../src/entries/sqlite.ts";
import { must, PAUSED } from "../measure.ts";
import { atMost, noAim, type Row, time } from "../report.ts";
import { catalogWith } from "../scale/game.ts";
import type { Game } from "../scale/rooms.ts";

const ITEMS = 50_000;
const CHESTS = 1000;
const CARRIED = 18_000;
/** Of the whole job, in percent. */
const AIM = 5;

interface Timed<T> {
  readonly value: T;
  /** In microseconds, by the clock and as the main thread's CPU, which other processes do not lengthen. */
  readonly whole: readonly [wall: number, cpu: number];
  readonly stall: readonly [wall: number, cpu: number];
}

function clocks(): [wall: number, cpu: number] {
  const { user, system } = process.threadCpuUsage();
  return [1000 * performance.now(), user + system];
}

/** A stall is the time between two runs of a timer that is always due. */
export async function timed<T>(job: () => Promise<T>): Promise<Timed<T>> {
  globalThis.gc?.();
  const start = clocks();
  let [last, stall] = [start, [0, 0] as [number, number]];
  const probe = (): void => {
    const now = clocks();
    stall = [Math.max(stall[0], now[0] - last[0]), Math.max(stall[1], now[1] - last[1])];
    last = now;
  };
  const timer = setInterval(probe, 1);
  const value = await job();
  clearInterval(timer);
  probe();
  return { value, stall, whole: [last[0] - start[0], last[1] - start[1]] };
}

export function row(
  work: string,
  { stall, whole }: Timed<unknown>,
  aim?: number,
  job = "The whole job",
  of = whole,
): Row {
  const share = (100 * stall[0]) / of[0];
  return {
    work: `Longest stall: ${work}`,
    ours: `${time(stall[0])} (CPU ${time(stall[1])})`,
    beside: `${job}: ${time(of[0])} (CPU ${time(of[1])})`,
    ...(aim === undefined ? noAim(share, "%") : atMost(aim, share, "%")),
  };
}

async function until(condition: () => boolean): Promise<void> {
  while (!condition()) await sleep(5);
}

function checkHas({ plugin }: Game, items: number): void {
  if (plugin.stats().items !== items) throw new Error(`The room has ${plugin.stats().items} items, not ${items}.`);
}

export async function stalls(): Promise<Row[]> {
  const { startGame, HERE } = await import("../scale/rooms.ts");
  const folder = mkdtempSync(join(tmpdir(), "stalls-"));
  const store = sqliteStore(join(folder, "world.db"));
  const open = (save: string, more: object = {}, options: Partial<InventoryPluginOptions> = {}): Promise<Game> =>
    startGame({
      store,
      catalog: catalogWith(more),
      world: { save, reach: 2, sight: 30, position: () => HERE },
      ...options,
    });

  async function spawned(): Promise<Row[]> {
    const area = { from: { x: -800, y: -800 }, to: { x: 800, y: 800 } };
    const spawners = Array.from({ length: ITEMS / 1000 }, (_, id) => ({
      id: `s${id}`,
      area,
      kind: "gem",
      maxAlive: 1000,
    }));
    const firstPatch = async (): Promise<Game> => {
      const game = await open("spawned", { spawners });
      game.room.broadcastPatch();
      checkHas(game, ITEMS);
      return game;
    };
    const seeding = await timed(firstPatch);
    await seeding.value.close();
    const opening = await timed(firstPatch);
    const closing = await timed(opening.value.close);
    const catalog = createCatalog({
      items: [{ kind: "gem", name: "Gem", version: 2 }],
      inventories: [{ id: "grid", containers: { main: { slots: 1 } } }],
    });
    const migrating = await timed(() => open("spawned", {}, { catalog }));
    checkHas(migrating.value, ITEMS);
    await migrating.value.close();
    return [
      row("spawners seed a saved world of 50,000 items", seeding, AIM),
      row("it opens", opening, AIM),
      row("it closes", closing, AIM, "Opening it", opening.whole),
      row("it opens after a change to every item's definition", migrating, AIM),
    ];
  }

  async function addedInOneLoop(): Promise<Row[]> {
    let saving: Timed<unknown> | undefined;
    const seeder = defineModule({
      name: "bench/seeder",
      async setup(host) {
        const world = host.use<World>("world") as World;
        for (let x = 0; x < ITEMS; x++) must(world.addItem({ kind: "gem", position: { x, y: 0 } }));
        saving = await timed(async () => must(await host.saved()));
      },
    });
    const game = await open("added", {}, { modules: [seeder] });
    await game.close();
    return [row("saving a new room's 50,000 calls of `addItem`", saving as Timed<unknown>, AIM)];
  }

  async function restocked(): Promise<Row[]> {
    const each = ITEMS / CHESTS;
    const game = await open("chests", {
      lootTables: [{ id: "gems", pools: [{ rolls: each, entries: [{ kind: "gem" }] }] }],
    });
    const { plugin, room } = game;
    room.patchRate = PAUSED;
    for (let x = 0; x < CHESTS; x++) {
      const chest = { template: "list", loot: "gems", restockMs: 1, position: { x, y: 0 } };
      must(plugin.clear({ parent: must(plugin.world.addChest(chest)).inventory as string }));
    }
    must(await plugin.saved());
    const restocking = await timed(async () => {
      room.patchRate = 16;
      await until(() => plugin.stats().items === ITEMS);
      must(await plugin.saved());
    });
    await game.close();
    return [row("1,000 chests restock 50 items each", restocking, AIM)];
  }

  async function carried(): Promise<Row[]> {
    const game = await open("lobby");
    const ann = (await game.join("ann")).sessionId;
    const stash = { name: "stash", template: "grid" };
    must(
      game.plugin.add("gem", { parent: must(await game.plugin.loadInventory(ann, stash)).id }, { quantity: CARRIED }),
    );
    await game.close();
    const next = await open("lobby");
    const { sessionId } = await next.join("ann");
    const loading = await timed(async () => must(await next.plugin.loadInventory(sessionId, stash)));
    checkHas(next, CARRIED);
    await next.close();
    return [row("one inventory of 18,000 items loads", loading)];
  }

  try {
    return [...(await spawned()), ...(await addedInOneLoop()), ...(await restocked()), ...(await carried())];
  } finally {
    await store.close();
    rmSync(folder, { recursive: true });
  }
}
