import type { Catalog } from "../catalog/catalog.ts";
import type { LootTable } from "../catalog/definitions.ts";
import { unknownNameError } from "../catalog/unknown-name.ts";

export function findTable(catalog: Catalog, id: string): LootTable {
  const table = catalog.lootTable(id);
  if (table) return table;
  throw unknownNameError(catalog, "loot table", id);
}
