// npm run bench:scale -- [part of a job's name, or "flood"]
import { spawnSync } from "node:child_process";
import { cpus } from "node:os";
import { fileURLToPath } from "node:url";

const [only = ""] = process.argv.slice(2);

function run(script: string, flags: readonly string[]): void {
  const path = fileURLToPath(new URL(script, import.meta.url));
  const { status } = spawnSync(process.execPath, [...process.execArgv, ...flags, path, only], { stdio: "inherit" });
  if (status !== 0) process.exit(1);
}

console.log(`Node ${process.version}, ${process.arch}, ${cpus()[0]?.model}`);
// With one thread, the collector and the compiler cannot bill one job for work that another caused.
if (only !== "flood") run("growth.ts", ["--expose-gc", "--single-threaded"]);
if (only === "flood" || only === "") run("flood.ts", []);
