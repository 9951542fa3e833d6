import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import type { CatalogProblem } from "colyseus-inventory/engine";
import { isRecord } from "../../catalog/json.ts";
import { parseSource } from "../../catalog/loading/parse-source.ts";
import { problemAt, type Source } from "../../catalog/loading/problems.ts";
import type { Concern } from "./concern.ts";

type Index = Map<string, { readonly source: Source; readonly row: number }>;

/** As the loader does, it follows links, to each folder once. */
function filesIn(folder: string, seen: Set<string>): string[] {
  if (!existsSync(folder) || seen.has(realpathSync(folder))) return [];
  seen.add(realpathSync(folder));
  const names = readdirSync(folder).filter((name) => !name.startsWith("."));
  return names.sort().flatMap((name) => {
    const path = join(folder, name);
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return filesIn(path, seen);
    return /\.jsonc?$/i.test(name) ? path : [];
  });
}

function indexOf(folder: string): Index {
  const index: Index = new Map();
  for (const file of filesIn(folder, new Set())) {
    const source = parseSource(file, new TextDecoder().decode(readFileSync(file)));
    for (const [section, rows] of Object.entries(isRecord(source.data) ? source.data : {})) {
      for (const [row, raw] of Array.isArray(rows) ? rows.entries() : []) {
        const key = `${section}\n${Object(raw)[section === "items" ? "kind" : "id"]}`;
        if (!index.has(key)) index.set(key, { source, row });
      }
    }
  }
  return index;
}

/**
 * A catalog does not remember where its definitions were written, so this reads the files again, when first asked.
 * What is in none of them, such as a definition made in code, is placed in `origin`.
 */
export function locator(folder: string, origin: string): (concern: Concern) => CatalogProblem {
  let index: Index | undefined;
  return ({ section, name, path, message }) => {
    index ??= indexOf(folder);
    const found = index.get(`${section}\n${name}`);
    return found
      ? problemAt(found.source, [section, found.row, ...path], message)
      : { file: origin, path: "", message };
  };
}
