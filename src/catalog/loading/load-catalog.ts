import { readdir, readFile, realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Catalog } from "../catalog.ts";
import { buildCatalog } from "./create-catalog.ts";
import type { CatalogOptions } from "./options.ts";
import { parseSource } from "./parse-source.ts";
import { CatalogError, type Source } from "./problems.ts";

const DEFINITIONS_FILE = /\.jsonc?$/i;
/** Hidden files, which editors and macOS leave behind, and the JSON Schema that is kept beside definitions. */
const IGNORED = /^\.|(^|\.)schema\.json$/i;

/** Loads every `.json` and `.jsonc` file below a folder. Throws a `CatalogError` with every problem. */
export async function loadCatalog(folder: string | URL, options: CatalogOptions = {}): Promise<Catalog> {
  const root = folder instanceof URL ? fileURLToPath(folder) : folder;
  const refuse = (message: string): never => {
    throw new CatalogError([{ file: root, path: "", message }]);
  };
  const files = await findFiles(root, new Set()).catch((error: Error) =>
    refuse(`The folder cannot be read (${error.message}). Pass the folder that holds your definition files.`),
  );
  if (files.length === 0) refuse('The folder has no definitions. Add a .json file with "items" and "inventories".');
  const sources: Source[] = [];
  for (const file of files) sources.push(readSource(file, await readFile(file)));
  return buildCatalog(sources, options);
}

/** Sorted, so that every machine numbers the kinds alike. Links are followed, to each folder once. */
async function findFiles(folder: string, seen: Set<string>): Promise<string[]> {
  const real = await realpath(folder);
  if (seen.has(real)) return [];
  seen.add(real);
  const files: string[][] = [];
  for (const name of (await readdir(folder)).filter((each) => !IGNORED.test(each)).sort()) {
    const path = join(folder, name);
    if ((await stat(path)).isDirectory()) files.push(await findFiles(path, seen));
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
