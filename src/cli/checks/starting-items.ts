import { type Catalog, InventoryEngine } from "colyseus-inventory/engine";
import { quote } from "../../catalog/json.ts";
import type { Diagnostic } from "./diagnostic.ts";

/** An error, as the plugin refuses to make a room with such a catalog. */
export function* checkStartingItems(catalog: Catalog): Generator<Diagnostic> {
  const engine = new InventoryEngine(catalog, { seed: 0 });
  for (const { id, startingItems } of catalog.templates) {
    if (startingItems.length === 0) continue;
    const outcome = engine.can((tx) => tx.createInventory("trial", id));
    if (outcome.ok) continue;
    const message = `The starting items of ${quote(id)} do not fit, so no room would start. ${outcome.message}`;
    yield {
      section: "inventories",
      name: id,
      severity: "error",
      code: "starting_items",
      path: ["startingItems"],
      message,
    };
  }
}
