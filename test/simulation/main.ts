// npm run simulate -- [--seed 1] [--runs 100] [--steps 10000]
// Each run has a process of its own, so that it follows from its seed alone.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const option = (value) => ({ type: "string", default: value });
const { values } = parseArgs({ options: { seed: option("1"), runs: option("100"), steps: option("10000") } });
const [first, runs, steps] = [values.seed, values.runs, values.steps].map(Number);
if (![first, runs, steps].every((number) => Number.isInteger(number) && number > 0)) {
  throw new Error("--seed, --runs and --steps must be whole numbers from 1.");
}

const script = fileURLToPath(new URL("one-run.ts", import.meta.url));
for (let seed = first; seed < first + runs; seed++) {
  const { status } = spawnSync(process.execPath, [...process.execArgv, script, `${seed}`, `${steps}`], {
    stdio: "inherit",
    // A broken tree can loop for ever.
    timeout: 20_000 + 20 * steps,
  });
  if (status === 0) continue;
  console.error(`Seed ${seed} failed. To repeat it: npm run simulate -- --seed ${seed} --runs 1 --steps ${steps}`);
  process.exit(1);
}
