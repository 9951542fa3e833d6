import { execFile } from "node:child_process";
import { readdirSync, watch } from "node:fs";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Context } from "../command.ts";

const MAIN = fileURLToPath(new URL(`../main${extname(import.meta.url)}`, import.meta.url));
/** Definitions, maps, the code of a config and its fragments, and folders. */
const RELEVANT = /\.(jsonc?|tm[jx]|(?<!\.d\.)[cm]?ts|[cm]?js)$|^[^.]+$/i;
/** An editor's save is often several events. */
const SETTLE_MS = 100;

interface Answer {
  readonly file?: string;
  readonly changed?: boolean;
  readonly definitions?: string;
  readonly error?: { readonly message: string };
}

/** In a process of its own, as Node would not import a changed config or fragment again. */
function runOnce(flags: readonly string[]): Promise<Answer> {
  return new Promise((resolve) => {
    const args = [...process.execArgv, MAIN, "--json", "types", ...flags];
    execFile(process.execPath, args, { maxBuffer: Infinity }, (error, stdout) => {
      resolve(stdout.trimEnd().endsWith("}") ? JSON.parse(stdout) : { error: error ?? { message: stdout } });
    });
  });
}

/** Node's own recursive watch would go through all of node_modules. Returns a function that stops the watching. */
function watchTree(folder: string, onChange: () => void): () => void {
  const stops: (() => void)[] = [];
  try {
    const watcher = watch(folder, (_, name) => RELEVANT.test(name ?? "unknown") && onChange()).on("error", onChange);
    stops.push(() => watcher.close());
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      if (entry.isDirectory() && !/^\.|^node_modules$/.test(entry.name))
        stops.push(watchTree(join(folder, entry.name), onChange));
    }
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
  }
  return () => {
    for (const stop of stops) stop();
  };
}

/** Runs `types` with some flags now, and after each change below some folders, until the process is stopped. */
export async function watchTypes(flags: readonly string[], roots: readonly string[], context: Context): Promise<never> {
  const folders = new Set(roots);
  let [stops, last]: [(() => void)[], string] = [[], ""];
  for (;;) {
    for (const stop of stops) stop();
    // Before the run, so that a change during it is not missed.
    const change = new Promise<void>((resolve) => {
      stops = [...folders].map((folder) => watchTree(folder, resolve));
    });
    const { file, changed, definitions, error } = await runOnce(flags);
    if (definitions !== undefined && !folders.has(definitions)) {
      folders.add(definitions);
      if (changed) context.note(`Wrote ${file}.`);
      continue;
    }
    const status = error?.message ?? `${file} is up to date. Watching for changes.`;
    if (changed) context.note(`Wrote ${file}.`);
    if (status !== last) context.note(status);
    last = status;
    await change;
    await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
  }
}
