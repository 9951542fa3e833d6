// colyseus-inventory/engine: definitions, rules and loot, with no Colyseus and no Node.
export { definitionsJsonSchema } from "../catalog/formats/file.ts";
export { createCatalog } from "../catalog/loading/create-catalog.ts";
export type { CatalogOptions } from "../catalog/loading/options.ts";
export { CatalogError, type CatalogProblem } from "../catalog/loading/problems.ts";
export { spawnersFromTiled } from "../catalog/loading/tiled/map-source.ts";
export type { Seed } from "../catalog/random.ts";
export { type EngineOptions, InventoryEngine } from "../engine/inventory-engine.ts";
export { rollItem } from "../engine/roll-item.ts";
export { type LootOdds, lootOdds } from "../loot/odds.ts";
export { type LootDrop, type LootStamp, rollLoot } from "../loot/roll.ts";
export * from "./shared.ts";
