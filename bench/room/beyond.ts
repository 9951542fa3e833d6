// What it costs to reach beyond one room: shared inventories, and edits from outside.
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@colyseus/sdk";
import pg from "pg";
import { connectInventory } from "../../src/entries/client.ts";
import { postgresStore } from "../../src/entries/postgres.ts";
import { defineModule, type InventoryStore, memoryStore, SavedInventories } from "../../src/entries/server.ts";
import { launchPostgres } from "../../test/servers/support/launch.ts";
import { must, quantile } from "../measure.ts";
import { atMost, type Row, round, time } from "../report.ts";
import { cpuPerRequest } from "./requests.ts";
import { catalog, listen, type OurRoom, ourRoom } from "./rooms.ts";

const PATCH_MS = 50;

/** A room whose players have next to nothing, and open a bank of 200 items as they join. */
async function roomWithBanks(store: InventoryStore, nameOf: (sessionId: string) => string): Promise<OurRoom> {
  const opener = defineModule({
    name: "bench/banks",
    setup(host) {
      host.on("join", ({ sessionId }) =>
        room.plugins.inventory.openShared(sessionId, { name: nameOf(sessionId), template: "player", access: "full" }),
      );
    },
  });
  const room: OurRoom = await ourRoom({ store, template: "empty", modules: [opener] });
  return room;
}

export async function bank(): Promise<Row[]> {
  const url = await listen();
  const [ours = 0, own = 0] = await cpuPerRequest(url, [
    await roomWithBanks(memoryStore(), (id) => id),
    await ourRoom(),
  ]);
  const work = "Server CPU for a move in a shared inventory that no other room wants";
  return [
    { work, ours: time(ours), beside: `In the player's own: ${time(own)}`, ...atMost(1.2, ours / own, "× the time") },
  ];
}

export async function contention(): Promise<Row[]> {
  const [ROOMS, PLAYERS, PER_SECOND, SECONDS] = [4, 5, 4, 10];
  const sdk = new Client(await listen());
  const store = postgresStore(new pg.Pool({ connectionString: (await launchPostgres()).url }));
  const results: { ms: number; refused: number }[] = [];
  for (const contended of [true, false]) {
    const [rooms, movers] = [[] as OurRoom[], [] as (() => Promise<boolean>)[]];
    while (rooms.length < ROOMS) {
      const name = contended ? "all" : `room ${rooms.length}`;
      const room = await roomWithBanks(store, () => name);
      rooms.push(room);
      for (let count = 0; count < PLAYERS; count++) {
        const inventory = await connectInventory(await sdk.joinById(room.roomId));
        const [item] = must(room.plugins.inventory.add("goods/0", { parent: inventory.id }));
        while (!item || !inventory.item(item.id) || inventory.opened().length === 0) await sleep(PATCH_MS);
        const places = [inventory.opened()[0]?.id ?? "", inventory.id];
        movers.push(async () => (await inventory.move(item.id, { parent: places.reverse()[1] ?? "" })).ok);
      }
    }
    const [times, end] = [[] as number[], performance.now() + 1000 * SECONDS];
    let refused = 0;
    const play = async (move: () => Promise<boolean>): Promise<void> => {
      while (performance.now() < end) {
        await sleep((2000 / PER_SECOND) * Math.random());
        const start = performance.now();
        if (!(await move())) refused++;
        times.push(performance.now() - start);
      }
    };
    await Promise.all(movers.map(play));
    results.push({ ms: quantile(times, 0.99), refused });
    await Promise.all(rooms.map((room) => room.disconnect()));
  }
  const [ours, apart] = results.map(({ ms, refused }) => `${time(1000 * ms)}, ${refused} refused`);
  const { ms = 0, refused } = results[0] ?? {};
  const judged = atMost(5, ms / PATCH_MS, " patches");
  const work = `Request to outcome, p99, while ${ROOMS} rooms share one`;
  return [{ work, ours: ours ?? "", beside: `With one each: ${apart}`, ...judged, met: judged.met && refused === 0 }];
}

export async function edits(): Promise<Row[]> {
  const [sdk, inner] = [new Client(await listen()), memoryStore()];
  let calls = 0;
  const count =
    (method: (...values: never[]) => unknown) =>
    (...values: never[]): unknown => {
      calls++;
      return method(...values);
    };
  const methods = Object.entries(inner).map(([name, value]) => [
    name,
    typeof value === "function" ? count(value) : value,
  ]);
  const store = Object.fromEntries(methods) as InventoryStore;
  const callsOf = async (work: () => Promise<unknown>): Promise<number> => {
    const before = calls;
    await work();
    await sleep(2 * PATCH_MS);
    return calls - before;
  };
  const [room, saved] = [await ourRoom({ store, owner: () => "alice" }), new SavedInventories({ catalog, store })];
  const edit = async (key: string): Promise<unknown> => {
    const [item] = copy?.items(copy.inventories[0] ?? "") ?? [];
    return must(await saved.perform("alice", [{ verb: "setState", item: item?.id ?? "", state: { key } }], { key }));
  };
  await callsOf(async () => (await sdk.joinById(room.roomId)).leave());
  const copy = await saved.read({ owner: "alice" });
  const offline = await callsOf(() => edit("offline"));
  const join = await callsOf(() => sdk.joinById(room.roomId));
  const online = await callsOf(() => edit("online"));
  return Object.entries({ offline, online }).map(([where, ours]) => ({
    work: `Store calls for a \`perform\` on a player who is ${where}`,
    ours: round(ours),
    beside: `A join: ${join}`,
    ...atMost(2, ours / join, "×"),
  }));
}
