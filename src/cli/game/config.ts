import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { InventoryStore, SavedInventoriesOptions } from "colyseus-inventory";
import type { Catalog, CatalogError } from "colyseus-inventory/engine";
import { asVisitor } from "../../stores/visiting.ts";
import { COULD_NOT_RUN, Failure } from "../command.ts";
import { messageOf } from "../output/output.ts";
import { missingPackage } from "./load-package.ts";

export interface Config extends Pick<SavedInventoriesOptions, "presence" | "saving"> {
  readonly catalog: Catalog;
  readonly store?: InventoryStore;
  /** The folder of the catalog's files, from the config's own. It only gives warnings their lines. */
  readonly definitions?: string | URL;
}

const EXTENSIONS = ["ts", "mts", "js", "mjs"];
const NEEDS_TSX = ["ERR_MODULE_NOT_FOUND", "ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX"];
const TSX_ADVICE = ". If it is written for a compiler, install tsx, or pass the compiled file with --config.";

export function configIn(folder: string): string | undefined {
  return [folder, join(folder, "src")]
    .flatMap((place) => EXTENSIONS.map((extension) => join(place, `inventory.config.${extension}`)))
    .find((file) => existsSync(file));
}

/** By name, as a config may use another copy of the package than the command does. */
export function isCatalogError(error: unknown): error is CatalogError {
  return error instanceof Error && error.name === "CatalogError";
}

const badConfig = (message: string): Failure => new Failure("bad_config", COULD_NOT_RUN, message);

/** A game that has tsx writes its TypeScript for that: with decorators, and imports that do not name the `.ts` file. */
async function importModule(file: string): Promise<Partial<Config>> {
  const url = pathToFileURL(resolve(file));
  const { resolve: find } = createRequire(url);
  const hasTsx = find.paths("tsx")?.some((folder) => existsSync(join(folder, "tsx")));
  if (hasTsx && /\.m?ts$/.test(file)) await import(pathToFileURL(find("tsx")).href);
  const exported = await import(url.href);
  // What CommonJS exports arrives as the default.
  return exported.catalog ? exported : (exported.default ?? exported);
}

export async function importConfig(file: string): Promise<Config> {
  const config = await asVisitor(() => importModule(file)).catch((error) => {
    if (isCatalogError(error)) throw error;
    const name = missingPackage(error);
    const why = name
      ? `it needs the package ${name}. Install that, or pass --definitions to load a folder without the config.`
      : `${messageOf(error)}${/\.m?ts$/.test(file) && NEEDS_TSX.includes(error?.code) ? TSX_ADVICE : ""}`;
    throw badConfig(`${file} could not be loaded: ${why}`);
  });
  if (typeof config.catalog?.definition !== "function") {
    throw badConfig(`${file} must export a catalog: export const catalog = await loadCatalog("definitions");`);
  }
  if (config.store !== undefined && typeof config.store?.load !== "function") {
    throw badConfig(`The store that ${file} exports is not one. Export what a call such as sqliteStore() returns.`);
  }
  if (config.presence !== undefined && typeof config.presence?.publish !== "function") {
    throw badConfig(`The presence that ${file} exports is not one. Export the game's, such as new RedisPresence().`);
  }
  return config as Config;
}
