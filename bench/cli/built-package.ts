// The package as it is shipped, in a temporary folder. Stripping the source's types would take longer than most commands.
import { execSync, spawnSync } from "node:child_process";
import { copyFileSync, cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder } from "../data.ts";
import { median } from "../measure.ts";

const ROOT = join(import.meta.dirname, "../..");
const ROUNDS = 3;

function runNode(args: readonly string[], cwd: string): void {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: "utf8", maxBuffer: 1e9 });
  if (status !== 0) throw new Error(`node ${args.join(" ")} failed.\n${stderr}${stdout}`);
}

/** Code in the folder that it returns can import the package by its name. */
export function buildPackage(): string {
  const folder = temporaryFolder();
  copyFileSync(join(ROOT, "package.json"), join(folder, "package.json"));
  symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"), "junction");
  execSync("npm run build", { cwd: ROOT });
  cpSync(join(ROOT, "dist"), join(folder, "dist"), { recursive: true });
  return folder;
}

/** The median microseconds from start to exit of a Node process with each list of arguments. They take turns. */
export function timeProcesses(cwd: string, ...sides: readonly (readonly string[])[]): number[] {
  const results = sides.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [side, args] of sides.entries()) {
      const start = performance.now();
      runNode(args, cwd);
      results[side]?.push(1000 * (performance.now() - start));
    }
  }
  return results.map(median);
}
