import { Catalog } from "../catalog.ts";
import type { InventoryTemplate } from "../definitions.ts";
import { referenceFormats } from "../formats/references.ts";
import { templateFormat } from "../formats/template.ts";
import { quote } from "../json.ts";
import { LIMITS } from "../limits.ts";
import { objectSource } from "./object-source.ts";
import { parseFormat } from "./parse-format.ts";
import { CatalogError, type CatalogProblem, problemAt, type Report, type Source } from "./problems.ts";

/** Extended catalogs by their base, and then by the JSON of the templates as they were written. */
const extensions = new WeakMap<Catalog, Map<string, Catalog>>();

/**
 * A catalog with further inventory templates, written like the rows of a definitions file's `inventories`. `source`
 * says whose they are in messages, such as `module "mail"`. Throws a `CatalogError` with every problem.
 *
 * The same catalog and equal templates give the same object, so that rooms share what is cached by catalog.
 */
export function extendCatalog(catalog: Catalog, templates: readonly object[], source: string): Catalog {
  if (!Array.isArray(templates)) {
    throw new TypeError(`The templates of ${source} must be a list, not ${quote(templates)}.`);
  }
  if (templates.length === 0) return catalog;
  const written = objectSource(source, { templates });
  if (written.unreadable) throw new CatalogError(written.unreadable);
  // JSON would write NaN and Infinity as null, which is a valid weight limit.
  const key = JSON.stringify(written.data, (_, value) => (typeof value === "number" ? { $: `${value}` } : value));
  const cache = extensions.get(catalog) ?? new Map<string, Catalog>();
  let extended = cache.get(key);
  if (!extended) {
    extended = new Catalog({ ...catalog, templates: [...catalog.templates, ...parseTemplates(catalog, written)] });
    extensions.set(catalog, cache.set(key, extended));
  }
  return extended;
}

function parseTemplates(catalog: Catalog, source: Source): InventoryTemplate[] {
  const format = templateFormat(referenceFormats({ kind: new Set(catalog.items.map(({ kind }) => kind)) }));
  const { items, templates, lootTables, spawners, rarities, affixes, sets, recipes, shops } = catalog;
  const defined = [items, templates, lootTables, spawners, rarities, affixes, sets, recipes, shops].flat().length;
  const added = new Map<string, InventoryTemplate>();
  const problems: CatalogProblem[] = [];
  for (const [index, row] of (source.data as { templates: unknown[] }).templates.entries()) {
    const report: Report = (path, message) => problems.push(problemAt(source, ["templates", index, ...path], message));
    if (defined + index >= LIMITS.definitions) {
      report([], `is past the limit of ${LIMITS.definitions} definitions in a catalog. Remove some.`);
      break;
    }
    const template = parseFormat(format, row, report);
    if (!template) continue;
    const { id } = template;
    const [earlier, renamed] = [catalog.template(id) ?? added.get(id), catalog.renamedTemplates.get(id)];
    if (earlier) report(["id"], `${quote(id)} is already defined at ${earlier.source}. Rename or remove one.`);
    else if (renamed) report(["id"], `${quote(id)} is the former id of the template ${quote(renamed)}. Use another.`);
    else added.set(id, { ...template, source: source.file });
  }
  if (problems.length > 0) throw new CatalogError(problems);
  return [...added.values()];
}
