import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { Catalog } from "../catalog.ts";
import { isRecord } from "../json.ts";
import { buildCatalog, type ConvertedSource } from "./create-catalog.ts";
import { objectSource } from "./object-source.ts";
import type { CatalogOptions } from "./options.ts";
import { parseSource } from "./parse-source.ts";
import { CatalogError, type Source } from "./problems.ts";
import { mapSource } from "./tiled/map-source.ts";
import { fromTiledXml } from "./tiled/xml.ts";

const DEFINITIONS_FILE = /\.(jsonc?|tmj|tmx)$/i;
/** Hidden files, which editors and macOS leave behind, and the JSON Schema that is kept beside definitions. */
const IGNORED = /^\.|(^|\.)schema\.json$/i;
const FOLDER_REPAIR =
  "Pass the folder that holds your definition files. A build moves your code but not them, so find them from " +
  'package.json: projectPath(import.meta.url, "definitions").';

/** Loads every `.json` and `.jsonc` file, and Tiled map, below a folder. Throws a `CatalogError` with every problem. */
export async function loadCatalog(folder: string | URL, options: CatalogOptions = {}): Promise<Catalog> {
  return loadCatalogSync(folder, options);
}

/** The same, for a module that cannot `await` at its top level, as in CommonJS. */
export function loadCatalogSync(folder: string | URL, options: CatalogOptions = {}): Catalog {
  return buildCatalog(readSources(folder instanceof URL ? fileURLToPath(folder) : folder), options);
}

/** Throws a `CatalogError` only for the folder. A file's problems stay in its source. */
export function readSources(root: string): ConvertedSource[] {
  const refuse = (message: string): never => {
    throw new CatalogError([{ file: root, path: "", message }]);
  };
  let files: string[] = [];
  try {
    files = findFiles(root, new Set());
  } catch (error) {
    refuse(`The folder cannot be read (${(error as Error).message}). ${FOLDER_REPAIR}`);
  }
  if (files.length === 0) refuse('The folder has no definitions. Add a .json file with "items" and "inventories".');
  const sources: Source[] = [];
  const xmlMaps = files.filter((file) => /\.tmx$/i.test(file));
  const maps = new Set<string>();
  for (const file of files.filter((each) => !xmlMaps.includes(each))) {
    const source = readSource(file, readFileSync(file));
    const type = tiledTypeOf(source);
    if (type === "map") maps.add(mapName(file));
    if (type === "map") sources.push(readMap(source));
    else if (type !== "tileset" && type !== "template") sources.push(source);
  }
  // A JSON map of the same name is taken for its export.
  for (const file of xmlMaps.filter((each) => !maps.has(mapName(each)))) sources.push(readMap(readXmlMap(file)));
  return sources;
}

/** Tiled can save maps, tilesets and object templates as `.json`. A definitions file has none of these fields. */
function tiledTypeOf({ file, data }: Source): unknown {
  if (/\.tmj$/i.test(file)) return "map";
  if (!isRecord(data)) return undefined;
  return data.type ?? ("layers" in data && "tilewidth" in data ? "map" : undefined);
}

function mapName(file: string): string {
  return basename(file).replace(DEFINITIONS_FILE, "");
}

function readXmlMap(file: string): Source {
  try {
    return objectSource(file, fromTiledXml(readFileSync(file, "utf8")));
  } catch (error) {
    const message = `The map is not valid XML (${(error as Error).message.split("\n")[0]}). Save it again in Tiled.`;
    return { file, data: {}, unreadable: [{ file, path: "", message }] };
  }
}

function readMap(source: Source): ConvertedSource {
  const read = (path: string): string | undefined => {
    try {
      return new TextDecoder().decode(readFileSync(resolve(dirname(source.file), path)));
    } catch {
      // A server often has a map without its art. It is reported only if a spawner needs the file.
      return undefined;
    }
  };
  return mapSource(source, mapName(source.file), read);
}

/** Sorted, so that every machine numbers the kinds alike. Links are followed, to each folder once. */
function findFiles(folder: string, seen: Set<string>): string[] {
  const real = realpathSync(folder);
  if (seen.has(real)) return [];
  seen.add(real);
  const files: string[][] = [];
  for (const name of readdirSync(folder)
    .filter((each) => !IGNORED.test(each))
    .sort()) {
    const path = join(folder, name);
    if (statSync(path).isDirectory()) files.push(findFiles(path, seen));
    else if (DEFINITIONS_FILE.test(name)) files.push([path]);
  }
  return files.flat();
}

function readSource(file: string, bytes: Uint8Array): Source {
  let text: string;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    const message = "The file is not UTF-8 text. Save it again with the encoding UTF-8.";
    return { file, data: {}, unreadable: [{ file, path: "", message }] };
  }
  return parseSource(file, text);
}
