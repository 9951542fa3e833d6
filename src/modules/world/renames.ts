import type { Catalog } from "../../catalog/catalog.ts";
import type { ChestFacts, WorldFacts } from "./world-data.ts";

/** Stored data, with today's names for the templates, loot tables and spawners that they mention. */
export function withCurrentNames(catalog: Catalog, data: WorldFacts): WorldFacts {
  const { chest, berth, seeded, rolls } = data;
  if (!chest && catalog.renamedSpawners.size === 0) return data;
  return {
    ...data,
    ...(chest && { chest: currentChest(catalog, chest) }),
    ...(berth !== undefined && { berth: currentBerth(catalog, berth) }),
    // The marker of one of the game's own ids counts no rolls.
    ...(seeded !== undefined && rolls !== undefined && { seeded: currentBerth(catalog, seeded) }),
  };
}

function currentChest(catalog: Catalog, chest: ChestFacts): ChestFacts {
  const { id, template, loot, spawner } = chest;
  return {
    ...chest,
    template: catalog.renamedTemplates.get(template) ?? template,
    ...(loot !== undefined && { loot: catalog.renamedLootTables.get(loot) ?? loot }),
    ...(spawner !== undefined && { id: currentBerth(catalog, id), spawner: currentBerth(catalog, spawner) }),
  };
}

/** A berth is named `spawner` or `spawner#2`. */
function currentBerth({ renamedSpawners }: Catalog, berth: string): string {
  return berth.replace(/^[^#]+/, (spawner) => renamedSpawners.get(spawner) ?? spawner);
}
