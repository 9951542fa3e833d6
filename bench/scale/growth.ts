// Each job at a size and at ten times that size.
import { setImmediate as nextTurn } from "node:timers/promises";
import { GCProfiler } from "node:v8";
import { ENGINE_JOBS } from "./engine-jobs.ts";
import { type Job, quantile } from "./job.ts";
import { ROOM_JOBS } from "./room-jobs.ts";
import { server } from "./rooms.ts";
import { WORLD_JOBS } from "./world-jobs.ts";

const ROUNDS = 3;
const MEGABYTE = 1e6;

type Figures = Record<"ms" | "allocated" | "held", number>;

async function liveBytes(): Promise<number> {
  // A closed room's views let go of its state only in a finalizer, which runs some turns after a collection.
  for (let round = 0; round < 2; round++) {
    for (let turn = 0; turn < 5; turn++) await nextTurn();
    globalThis.gc?.();
  }
  return process.memoryUsage().heapUsed;
}

/** A pool in Colyseus's schema keeps the last state that was written, so a tiny one takes its place. */
async function displace(job: Job): Promise<void> {
  const prepared = await job.prepare(10);
  await prepared.run();
  await prepared.close?.();
}

async function measure(job: Job, size: number): Promise<Figures> {
  await displace(job);
  const empty = await liveBytes();
  const prepared = await job.prepare(size);
  const [before, profiler] = [await liveBytes(), new GCProfiler()];
  profiler.start();
  const start = process.cpuUsage();
  const kept = [prepared, await prepared.run()];
  const { user, system } = process.cpuUsage(start);
  const after = process.memoryUsage().heapUsed;
  const collected = profiler
    .stop()
    .statistics.map(
      ({ beforeGC, afterGC }) => beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize,
    )
    .reduce((sum, bytes) => sum + bytes, 0);
  const held = (await liveBytes()) - empty;
  kept.length = 0;
  await prepared.close?.();
  return { ms: (user + system) / 1000, allocated: (after - before + collected) / MEGABYTE, held: held / MEGABYTE };
}

const short = (figure: number): string => figure.toFixed(figure < 10 ? 1 : 0).replace("-0.0", "0.0");

console.log("\n| Job | N | CPU, ms | Ratio | Allocated, MB | Ratio | Held, MB | Ratio |");
console.log(`|${" --- |".repeat(8)}`);
for (const job of [...ENGINE_JOBS, ...ROOM_JOBS, ...WORLD_JOBS].filter(({ name }) =>
  name.includes(process.argv[2] ?? ""),
)) {
  const rounds: (readonly [Figures, Figures])[] = [];
  // The first round is for the compiler.
  for (let round = 0; round <= ROUNDS; round++) {
    rounds.push([await measure(job, job.size), await measure(job, 10 * job.size)]);
  }
  const cells = (["ms", "allocated", "held"] as const).map((figure) => {
    const median = (side: 0 | 1): number =>
      quantile(
        rounds.slice(1).map((pair) => pair[side][figure]),
        0.5,
      );
    const [small, large] = [median(0), median(1)];
    return `${short(small)} → ${short(large)} | ${small < 0.1 ? "" : short(large / small)}`;
  });
  console.log(`| ${[job.name, job.size.toLocaleString("en"), ...cells].join(" | ")} |`);
}
await server.gracefullyShutdown();
