import { execFile } from "node:child_process";
import { setMaxListeners } from "node:events";
import { readdirSync, realpathSync, statSync, watch } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Context } from "../command.ts";

const MAIN = fileURLToPath(new URL(`../main${extname(import.meta.url)}`, import.meta.url));
/** Definitions, maps, the code of a config and its fragments, and the generated file, which somebody may delete. */
const RELEVANT = /\.(jsonc?|tm[jx]|[cm]?[jt]s)$/i;
const IGNORED = /^\.|^node_modules$/;
/** Such as a folder that has just gone, or a database's volume that belongs to another user. */
const UNREADABLE = ["ENOENT", "ENOTDIR", "ELOOP", "EACCES", "EPERM"];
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

function unlessUnreadable(read: () => void): void {
  try {
    read();
  } catch (error) {
    if (!UNREADABLE.includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
  }
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** The roots need not exist. Node's own recursive watch would go through all of node_modules. */
function watchPaths(roots: Iterable<string>, signal: AbortSignal, onChange: () => void): void {
  const seen = new Set<string>();
  const listen = (path: string, matters: (name: string) => boolean): void => {
    watch(path, { signal }, (_, name) => (name === null || matters(name)) && onChange()).on("error", onChange);
  };
  /** It follows links, as the loader does. */
  const visit = (path: string): void =>
    unlessUnreadable(() => {
      const real = realpathSync(path);
      if (seen.has(real)) return;
      seen.add(real);
      if (!isFolder(path)) return RELEVANT.test(path) ? listen(path, () => true) : undefined;
      const below = new Set<string>();
      listen(
        path,
        (name) => !IGNORED.test(name) && (RELEVANT.test(name) || below.has(name) || isFolder(join(path, name))),
      );
      for (const entry of readdirSync(path, { withFileTypes: true })) {
        if (!entry.isFile() && !IGNORED.test(entry.name)) below.add(entry.name);
      }
      for (const name of below) visit(join(path, name));
    });
  for (const root of roots) {
    // A change of branch can remove the folder itself, and bring it back.
    let step = root;
    while (!isFolder(dirname(step)) && step !== dirname(step)) step = dirname(step);
    unlessUnreadable(() => listen(dirname(step), (name) => name === basename(step)));
    visit(root);
  }
}

/** Runs `types` with some flags now, and after each change at or below some paths, until the process is stopped. */
export async function watchTypes(flags: readonly string[], roots: readonly string[], context: Context): Promise<never> {
  const paths = new Set(roots);
  let watching = new AbortController();
  let last = "";
  for (;;) {
    watching.abort();
    watching = new AbortController();
    setMaxListeners(0, watching.signal);
    // Before the run, so that a change during it is not missed.
    const change = new Promise<void>((resolve) => watchPaths(paths, watching.signal, resolve));
    const { file, changed, definitions, error } = await runOnce(flags);
    if (definitions !== undefined && !paths.has(definitions)) {
      paths.add(definitions);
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
