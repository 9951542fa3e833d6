// Where a command gets the game's catalog and store. What is named on the command line wins over the config.
import { existsSync, statSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { InventoryStore } from "colyseus-inventory";
import type { Catalog } from "colyseus-inventory/engine";
import type { Command } from "commander";
import { loadCatalog } from "../../catalog/loading/load-catalog.ts";
import type { SavedInventoriesOptions } from "../../server/outside/saved-inventories.ts";
import { type Context, wrongUsage } from "../command.ts";
import { type Config, configIn, importConfig } from "./config.ts";
import { loadPackage } from "./load-package.ts";
import { openStore } from "./open-store.ts";
import { foldersInProject } from "./project.ts";
import type { SavedGame } from "./saved-game.ts";

export interface GameOptions {
  readonly config?: string;
  readonly definitions?: string;
  readonly store?: string;
}

const DEFINITIONS = "definitions";

export function withCatalogOptions(command: Command): Command {
  return command
    .option("--config <file>", "a module that exports catalog, and maybe store (default: inventory.config.ts, .js …)")
    .option("--definitions <folder>", `a folder to load, in place of the config's catalog (default: ${DEFINITIONS})`);
}

export function withStoreOptions(command: Command): Command {
  return withCatalogOptions(command).option(
    "--store <address>",
    "a SQLite file, or a postgres:// or mongodb:// URL (default: $INVENTORY_STORE, then the config's store)",
  );
}

/** The nearest folder of the project that has a config or definitions, from the current one. */
export function gameFolder(): string {
  const folders = foldersInProject();
  const nearest = folders.find((folder) => configIn(folder) ?? existsSync(join(folder, DEFINITIONS)));
  const config = nearest && configIn(nearest);
  // A game whose config is in `src` runs from the folder above that.
  const found = config ? folders.findLast((folder) => configIn(folder) === config) : nearest;
  return relative(".", found ?? ".") || ".";
}

/** A config's relative paths mean what they do to the game, wherever the command is run. */
async function loadConfig(file: string, { config }: GameOptions): Promise<Config> {
  const [current, path, folder] = [resolve(), resolve(file), config === undefined ? gameFolder() : "."];
  if (folder === ".") return importConfig(file);
  process.chdir(folder);
  return importConfig(path).finally(() => process.chdir(current));
}

function configFile({ config }: GameOptions): string | undefined {
  if (config !== undefined && !existsSync(config)) throw wrongUsage(`The config ${config} does not exist.`);
  if (config !== undefined && statSync(config).isDirectory())
    throw wrongUsage(`--config takes a file, and ${config} is a folder.`);
  return config ?? configIn(gameFolder());
}

/** The config or the folder that the catalog comes from. */
export function catalogOrigin(options: GameOptions): { readonly name: string; readonly isConfig: boolean } {
  const file = configFile(options);
  if (file !== undefined && options.definitions === undefined) return { name: file, isConfig: true };
  return { name: options.definitions ?? join(gameFolder(), DEFINITIONS), isConfig: false };
}

function checkFolder(name: string): void {
  if (!existsSync(name)) {
    throw wrongUsage(
      `There is no folder ${name}. Pass --definitions or --config, or start with: colyseus-inventory init`,
    );
  }
  const advice = "Name the folder of definitions, or pass a config with --config.";
  if (!statSync(name).isDirectory()) throw wrongUsage(`${name} is a file. ${advice}`);
  // The loader would read every JSON file of every package.
  if (existsSync(join(name, "node_modules"))) throw wrongUsage(`The folder ${name} is a whole project. ${advice}`);
}

/** For a config's catalog, `folder` is where its files probably are. */
export async function findCatalog(
  options: GameOptions,
): Promise<Omit<Config, "store" | "definitions"> & { folder: string }> {
  const { name, isConfig } = catalogOrigin(options);
  if (isConfig) {
    const beside = existsSync(join(dirname(name), DEFINITIONS));
    const { catalog, presence, saving, ...config } = await loadConfig(name, options);
    const { definitions = beside ? DEFINITIONS : resolve(gameFolder(), DEFINITIONS) } = config;
    const folder = definitions instanceof URL ? fileURLToPath(definitions) : String(definitions);
    return { catalog, presence, saving, folder: resolve(dirname(name), folder) };
  }
  checkFolder(name);
  return { catalog: await loadCatalog(name), folder: name };
}

export async function findStore(options: GameOptions, context: Context): Promise<InventoryStore> {
  const address = options.store ?? (context.env.INVENTORY_STORE || undefined);
  if (address !== undefined) return openStore(address, context);
  const file = configFile(options);
  const { store }: Partial<Config> = file === undefined ? {} : await loadConfig(file, options);
  if (!store) throw wrongUsage("Which store? Pass --store, set INVENTORY_STORE, or export a store from the config.");
  if (!store.durable) {
    throw wrongUsage(`The store of ${file} is in memory, so only the game's own process can reach its inventories.`);
  }
  context.defer(() => (store as { close?(): unknown }).close?.());
  return store;
}

/** The config gives its presence and its limits only together with its catalog. Without `catalog`, that is found too. */
export async function findSaved(options: GameOptions, context: Context, catalog?: Catalog): Promise<SavedGame> {
  const game: Omit<SavedInventoriesOptions, "store"> = catalog ? { catalog } : await findCatalog(options);
  const store = await findStore(options, context);
  const { savedGame } = await loadPackage("This command", () => import("./saved-game.ts"));
  return savedGame({ catalog: game.catalog, presence: game.presence, saving: game.saving, store });
}
