import { dirname, resolve } from "node:path";
import { findUp } from "../../server/project.ts";

/** The current folder, and those above it up to its project's. Outside a project, nothing above is the game's. */
export function foldersInProject(): string[] {
  const root = dirname(findUp(resolve(), "package.json") ?? resolve("package.json"));
  const folders = [resolve()];
  for (let folder = resolve(); folder !== root; folder = dirname(folder)) folders.push(dirname(folder));
  return folders;
}
