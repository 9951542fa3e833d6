// What a game's config needs to know about the place where it runs.
import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** Vitest and Jest set NODE_ENV only if it is unset. */
const RUNNER_VARIABLES = ["NODE_TEST_CONTEXT", "VITEST", "JEST_WORKER_ID"];
/** Mocha or one of its workers, or a test file that is run by itself. */
const TEST_SCRIPT = /[\\/](node_modules[\\/]mocha[\\/]|\.?bin[\\/]_?mocha(\.js)?$)|\.(test|spec)\.[cm]?[jt]sx?$/;

/** Looks for a path in a folder, and then in each of its ancestors. */
export function findUp(folder: string, path: string): string | undefined {
  if (existsSync(join(folder, path))) return join(folder, path);
  return dirname(folder) === folder ? undefined : findUp(dirname(folder), path);
}

/**
 * A path from the folder of the `package.json` above a module, so the same whether that runs from source or from a build.
 * `from` is the module's `import.meta.url`, or in CommonJS its `__filename`.
 */
export function projectPath(from: string | URL, path: string): string {
  const isFileUrl = /^file:/.test(String(from));
  if (typeof path !== "string" || !(isFileUrl || typeof from === "string"))
    throw new TypeError('Call it as projectPath(import.meta.url, "definitions"), or in CommonJS with __filename.');
  const file = isFileUrl ? fileURLToPath(from) : resolve(String(from));
  const manifest = findUp(dirname(file), "package.json");
  if (!manifest) throw new Error(`There is no package.json above ${file}. Put one in the folder that has "${path}".`);
  return resolve(dirname(manifest), path);
}

/** Whether this process runs tests: under `node --test`, Mocha, Vitest or Jest, or with `NODE_ENV=test`. */
export function isTestRun(): boolean {
  const { env, argv } = process;
  return env.NODE_ENV === "test" || RUNNER_VARIABLES.some((name) => env[name]) || TEST_SCRIPT.test(argv[1] ?? "");
}
