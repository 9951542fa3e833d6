// npm run simulate -- [--seed 1] [--runs 100] [--steps 10000] [--jobs <cores>]
// Each run has a process of its own, so that it follows from its seed alone.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const option = (value) => ({ type: "string", default: `${value}` });
const { values } = parseArgs({
  options: { seed: option(1), runs: option(100), steps: option(10_000), jobs: option(availableParallelism()) },
});
const [first, runs, steps, jobs] = [values.seed, values.runs, values.steps, values.jobs].map(Number);
if (![first, runs, steps, jobs].every((number) => Number.isInteger(number) && number > 0)) {
  throw new Error("--seed, --runs, --steps and --jobs must be whole numbers from 1.");
}

const script = fileURLToPath(new URL("one-run.ts", import.meta.url));
let next = first;
async function work() {
  while (next < first + runs && !process.exitCode) {
    const seed = next++;
    const child = spawn(process.execPath, [...process.execArgv, script, `${seed}`, `${steps}`], {
      stdio: "inherit",
      // A broken tree can loop for ever.
      timeout: 60_000 + 100 * steps,
    });
    const [status] = await once(child, "close");
    if (status === 0) continue;
    const what = child.killed ? "ran out of time" : "failed";
    console.error(`Seed ${seed} ${what}. To repeat it: npm run simulate -- --seed ${seed} --runs 1 --steps ${steps}`);
    process.exitCode = 1;
  }
}
await Promise.all(Array.from({ length: jobs }, work));
