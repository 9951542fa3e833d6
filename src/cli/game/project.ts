import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

/** Looks for a path in a folder, and then in each of its ancestors. */
export function findUp(folder: string, path: string): string | undefined {
  if (existsSync(join(folder, path))) return join(folder, path);
  return dirname(folder) === folder ? undefined : findUp(dirname(folder), path);
}

/** The current folder, and those above it up to its project's. Outside a project, nothing above is the game's. */
export function foldersInProject(): string[] {
  const root = dirname(findUp(resolve(), "package.json") ?? resolve("package.json"));
  const folders = [resolve()];
  for (let folder = resolve(); folder !== root; folder = dirname(folder)) folders.push(dirname(folder));
  return folders;
}
