import type { Catalog } from "../catalog/catalog.ts";
import type { LootTable } from "../catalog/definitions.ts";
import { quote } from "../catalog/json.ts";
import { didYouMean } from "../catalog/suggest.ts";

export function findTable(catalog: Catalog, id: string): LootTable {
  const table = catalog.lootTable(id);
  if (table) return table;
  const known = catalog.lootTables.map((each) => each.id);
  throw new Error(`The catalog has no loot table ${quote(id)}.${didYouMean(String(id), known)}`);
}
