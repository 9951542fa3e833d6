// What requests cost a server: beside a bare room, and with each store.
import { join } from "node:path";
import type { Room } from "colyseus";
import pg from "pg";
import { postgresStore } from "../../src/entries/postgres.ts";
import { type InventoryStore, memoryStore } from "../../src/entries/server.ts";
import { sqliteStore } from "../../src/entries/sqlite.ts";
import { launchPostgres } from "../../test/servers/support/launch.ts";
import { temporaryFolder } from "../data.ts";
import { median, quantile } from "../measure.ts";
import { atLeast, atMost, type Row, round, time } from "../report.ts";
import { type Crowd, cpuOf, crowdFor } from "./crowd.ts";
import type { Pace } from "./load.ts";
import { bareRoom, listen, ourRoom } from "./rooms.ts";

const PATCH_MS = 50;
const ROUND_MS = 1000;
const [WARM_UP_ROUNDS, ROUNDS] = [5, 15];

/** What each crowd's rounds gave. They take turns. */
async function inTurns<T>(crowds: readonly Crowd[], measure: (crowd: Crowd) => Promise<T>): Promise<T[][]> {
  const results = crowds.map((): T[] => []);
  for (let turn = 0; turn < WARM_UP_ROUNDS + ROUNDS; turn++) {
    for (const [index, crowd] of crowds.entries()) results[index]?.push(await measure(crowd));
  }
  for (const crowd of crowds) await crowd.leave();
  return results.map((each) => each.slice(WARM_UP_ROUNDS));
}

async function joined(crowd: Crowd, players: number): Promise<Crowd> {
  await crowd.join(players);
  return crowd;
}

/** The microseconds of CPU for a request in each of some rooms, which it closes. */
export async function cpuPerRequest(
  url: string,
  rooms: readonly Room[],
  pace: Pace = { perSecond: 20 },
): Promise<number[]> {
  const crowds: Crowd[] = [];
  for (const room of rooms) crowds.push(await joined(crowdFor(url, room), 100));
  const rounds = await inTurns(crowds, async (crowd) => {
    const { cpu, result } = await cpuOf(() => crowd.play(pace, ROUND_MS));
    return cpu / result.length;
  });
  return rounds.map(median);
}

export async function requestCpu(): Promise<Row[]> {
  const [url, rows] = [await listen(), [] as Row[]];
  const paces = { "Server CPU for a request": { perSecond: 20 }, "The same, at full load": { underWay: 32 } };
  for (const [work, pace] of Object.entries(paces)) {
    const [ours = 0, bare = 0] = await cpuPerRequest(url, [await ourRoom(), await bareRoom()], pace);
    rows.push({
      work,
      ours: time(ours),
      beside: `A bare room: ${time(bare)}`,
      ...atMost(1, ours / bare, "× the time"),
    });
  }
  return rows;
}

const newSqlite = (): InventoryStore => sqliteStore(join(temporaryFolder(), "bench.db"));

export async function stores(): Promise<Row[]> {
  const url = await listen();
  const pool = new pg.Pool({ connectionString: (await launchPostgres()).url });
  const crowds: Crowd[] = [];
  for (const store of [memoryStore(), newSqlite(), postgresStore(pool)]) {
    crowds.push(await joined(crowdFor(url, await ourRoom({ store })), 100));
  }
  const rounds = await inTurns(crowds, async (crowd) => {
    const [start, loop] = [performance.now(), performance.eventLoopUtilization()];
    const { length } = await crowd.play({ underWay: 32 }, ROUND_MS);
    return {
      rate: (1000 * length) / (performance.now() - start),
      busy: performance.eventLoopUtilization(loop).utilization,
    };
  });
  // A server that is not busy was held back by something else, which would flatter the slower stores.
  const [memory, ...others] = rounds.map((each) => {
    const rate = median(each.map((one) => one.rate));
    return { rate, text: `${round(rate)}, ${Math.round(100 * median(each.map(({ busy }) => busy)))}% busy` };
  });
  return others.map(({ rate, text }, index) => ({
    work: `Requests a second, ${["SQLite", "PostgreSQL"][index]}`,
    ours: text,
    beside: `\`memoryStore()\`: ${memory?.text}`,
    ...atLeast(0.5, rate / (memory?.rate ?? 0), "× the rate"),
  }));
}

export async function latency(): Promise<Row[]> {
  const crowd = await joined(crowdFor(await listen(), await ourRoom({ store: newSqlite() })), 200);
  const rounds = await inTurns([crowd], () => crowd.play({ perSecond: 5 }, ROUND_MS));
  const ms = quantile(rounds.flat(2), 0.99);
  const beside = `The patch interval: ${PATCH_MS} ms`;
  return [{ work: "Request to outcome, p99", ours: time(1000 * ms), beside, ...atMost(1.5, ms / PATCH_MS, "×") }];
}
