import type { CatalogProblem } from "colyseus-inventory/engine";
import { isRecord } from "../../catalog/json.ts";
import { readSources } from "../../catalog/loading/load-catalog.ts";
import { type Path, problemAt } from "../../catalog/loading/problems.ts";
import type { Diagnostic } from "./diagnostic.ts";

/**
 * A catalog does not remember where its definitions were written, so this reads the files again, at the first diagnostic.
 * What is in none of them, such as a definition made in code, is placed in `origin`.
 */
export function locator(folder: string, origin: string): (diagnostic: Diagnostic) => CatalogProblem {
  let index: ReturnType<typeof indexOf> | undefined;
  return ({ section, name, path, message }) => {
    index ??= indexOf(folder);
    return index.get(`${section}\n${name}`)?.(path, message) ?? { file: origin, path: "", message };
  };
}

function indexOf(folder: string): Map<string, (path: Path, message: string) => CatalogProblem> {
  const index = new Map<string, (path: Path, message: string) => CatalogProblem>();
  for (const source of sourcesIn(folder)) {
    const locate = source.locate ?? problemAt.bind(undefined, source);
    for (const [section, rows] of Object.entries(isRecord(source.data) ? source.data : {})) {
      for (const [row, raw] of Array.isArray(rows) ? rows.entries() : []) {
        const key = `${section}\n${Object(raw)[section === "items" ? "kind" : "id"]}`;
        if (!index.has(key)) index.set(key, (path, message) => locate([section, row, ...path], message));
      }
    }
  }
  return index;
}

/** A config's catalog need not come from a folder at all. */
function sourcesIn(folder: string): ReturnType<typeof readSources> {
  try {
    return readSources(folder);
  } catch {
    return [];
  }
}
