import type { Catalog } from "../catalog/catalog.ts";
import { unknownNameError } from "../catalog/unknown-name.ts";

export function checkTemplate(catalog: Catalog, id: string): void {
  if (!catalog.template(id)?.source) throw unknownNameError(catalog, "inventory template", id);
}
