/** Does its work this many times. */
export type Work = (times: number) => unknown;

const ROUNDS = 31;
const ROUND_MS = 20;
const WARM_UP_MS = 500;

export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))] as number;
}

export function median(values: readonly number[]): number {
  return quantile(values, 0.5);
}

async function msFor(work: Work, times: number): Promise<number> {
  const start = performance.now();
  await work(times);
  return performance.now() - start;
}

/** Warms some work up, and returns how many times it runs in a round. */
async function calibrate(work: Work): Promise<number> {
  let times = 1;
  for (let spent = 0; spent < WARM_UP_MS; ) {
    const ms = await msFor(work, times);
    spent += ms;
    times = Math.ceil(times * Math.min(4, ROUND_MS / ms));
  }
  return times;
}

/** The median microseconds of each side. Their rounds take turns, so a busy machine slows them alike. */
export async function race<const Sides extends readonly Work[]>(
  ...sides: Sides
): Promise<{ [Index in keyof Sides]: number }> {
  const runners = [];
  for (const work of sides) runners.push({ work, times: await calibrate(work), results: [] as number[] });
  for (let round = 0; round < ROUNDS; round++) {
    for (const { work, times, results } of runners) results.push((1000 * (await msFor(work, times))) / times);
  }
  return runners.map(({ results }) => median(results)) as { [Index in keyof Sides]: number };
}

/** A refusal is quicker than the work, so it must never be timed in its place. */
export function must<T>(outcome: { ok: true; value: T } | { ok: false; message: string }): T {
  if (!outcome.ok) throw new Error(`A benchmark's verb was refused. ${outcome.message}`);
  return outcome.value;
}

/** A `patchRate` that holds all patches back. With none, the plugin would send its own. */
export const PAUSED = 2 ** 30;
