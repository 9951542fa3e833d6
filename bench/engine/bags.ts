// Verbs that search through bags, beside themselves among a tenth as many. If N of them are linear, the ratio is 1.
import { median } from "../measure.ts";
import { atMost, type Row, time } from "../report.ts";
import { BAG_JOBS } from "../scale/engine-jobs.ts";
import { type Job, times } from "../scale/job.ts";

const [FEW, MANY] = [1000, 10_000];
const ROUNDS = 5;

/** CPU microseconds for each of a job's N steps. A small job runs several times, as the clock is coarse. */
async function perStep(job: Job, size: number): Promise<number> {
  const copies = await Promise.all(times(MANY / size, () => job.prepare(size)));
  const start = process.threadCpuUsage();
  for (const { run } of copies) await run();
  const { user, system } = process.threadCpuUsage(start);
  return (user + system) / MANY;
}

export async function bags(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const job of BAG_JOBS) {
    const rounds: (readonly [number, number])[] = [];
    for (let round = 0; round < ROUNDS; round++) rounds.push([await perStep(job, FEW), await perStep(job, MANY)]);
    const [few, many] = [median(rounds.map(([each]) => each)), median(rounds.map(([, each]) => each))];
    rows.push({
      work: `Each of ${job.name}, N = ${MANY.toLocaleString("en")}`,
      ours: time(many),
      beside: `N = ${FEW.toLocaleString("en")}: ${time(few)}`,
      ...atMost(1.5, many / few, "× the time"),
    });
  }
  return rows;
}
