import type { Catalog } from "../catalog/catalog.ts";
import { quote } from "../catalog/json.ts";
import { didYouMean } from "../catalog/suggest.ts";

export function checkTemplate(catalog: Catalog, id: string): void {
  if (catalog.template(id)?.source) return;
  const known = catalog.templates.map((template) => template.id);
  const repair = didYouMean(String(id), known) || ' Add it to the "inventories" of a definitions file.';
  throw new Error(`The catalog has no inventory template ${quote(id)}.${repair}`);
}
