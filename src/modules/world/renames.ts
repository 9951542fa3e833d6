import type { Catalog } from "../../catalog/catalog.ts";
import type { LootTableId, TemplateId } from "../../catalog/names.ts";
import type { ChestData, WorldData } from "./world-data.ts";

export function hasRenames({ renamedTemplates, renamedLootTables, renamedSpawners }: Catalog): boolean {
  return renamedTemplates.size + renamedLootTables.size + renamedSpawners.size > 0;
}

/** Stored data, with today's names for the templates, loot tables and spawners that they mention. */
export function withCurrentNames(catalog: Catalog, data: WorldData): WorldData {
  const { chest, berth: spawnSlot, seeded, rolls } = data;
  if (!chest && catalog.renamedSpawners.size === 0) return data;
  return {
    ...data,
    ...(chest && { chest: currentChest(catalog, chest) }),
    ...(spawnSlot !== undefined && { berth: currentSpawnSlot(catalog, spawnSlot) }),
    // The marker of one of the game's own ids counts no rolls.
    ...(seeded !== undefined && rolls !== undefined && { seeded: currentSpawnSlot(catalog, seeded) }),
  };
}

function currentChest(catalog: Catalog, chest: ChestData): ChestData {
  const { id, template, loot, spawner, personal } = chest;
  const currentId = spawner === undefined ? id : currentSpawnSlot(catalog, id);
  return {
    ...(personal && currentId !== id && { firstId: id }),
    ...chest,
    template: (catalog.renamedTemplates.get(template) ?? template) as TemplateId,
    ...(loot !== undefined && { loot: (catalog.renamedLootTables.get(loot) ?? loot) as LootTableId }),
    ...(spawner !== undefined && { id: currentId, spawner: currentSpawnSlot(catalog, spawner) }),
  };
}

/** A spawn slot is named `spawner` or `spawner#2`. */
function currentSpawnSlot({ renamedSpawners }: Catalog, spawnSlot: string): string {
  return spawnSlot.replace(/^[^#]+/, (spawner) => renamedSpawners.get(spawner) ?? spawner);
}
