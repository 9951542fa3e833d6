import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { InventoryStore } from "colyseus-inventory";
import type { Catalog, CatalogError } from "colyseus-inventory/engine";
import { visit } from "../../stores/visiting.ts";
import { COULD_NOT_RUN, Failure } from "../command.ts";
import { messageOf } from "../output/output.ts";
import { missingPackage } from "./load-package.ts";

export interface Config {
  readonly catalog: Catalog;
  readonly store?: InventoryStore;
  /** The folder of the catalog's files, from the config's own. It only gives warnings their lines. */
  readonly definitions?: string | URL;
}

const EXTENSIONS = ["ts", "mts", "js", "mjs"];

export function configIn(folder: string): string | undefined {
  return EXTENSIONS.map((extension) => join(folder, `inventory.config.${extension}`)).find((file) => existsSync(file));
}

/** By name, as a config may use another copy of the package than the command does. */
export function isCatalogError(error: unknown): error is CatalogError {
  return error instanceof Error && error.name === "CatalogError";
}

const badConfig = (message: string): Failure => new Failure("bad_config", COULD_NOT_RUN, message);

export async function importConfig(file: string): Promise<Config> {
  const config: Partial<Config> = await visit(() => import(pathToFileURL(resolve(file)).href)).catch((error) => {
    if (isCatalogError(error)) throw error;
    const name = missingPackage(error);
    const why = name
      ? `it needs the package ${name}. Install that, or pass --definitions to load a folder without the config.`
      : messageOf(error);
    throw badConfig(`${file} could not be loaded: ${why}`);
  });
  if (typeof config.catalog?.definition !== "function") {
    throw badConfig(`${file} must export a catalog: export const catalog = await loadCatalog("definitions");`);
  }
  if (config.store !== undefined && typeof config.store?.load !== "function") {
    throw badConfig(`The store that ${file} exports is not one. Export what a call such as sqliteStore() returns.`);
  }
  return config as Config;
}
