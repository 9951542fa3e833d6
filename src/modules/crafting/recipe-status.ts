import type { Recipe } from "../../catalog/definitions.ts";
import type { RecipeCheck } from "../../engine/crafting/plan.ts";
import type { InventoryReads } from "../../engine/reads.ts";
import type { OpenedInventory } from "../../protocol/records.ts";

export interface RecipeStatus extends RecipeCheck {
  /** False if the recipe has a station that the player does not have open, or takes time. */
  readonly atStation: boolean;
  /** Nothing is missing, the station included. The outputs may still not fit. */
  readonly ready: boolean;
}

/** The templates of the inventories that a player has open. */
export type Stations = ReadonlySet<string | undefined>;

export function stationsOf(reads: InventoryReads, opened: readonly OpenedInventory[]): Stations {
  return new Set(opened.map(({ id }) => reads.inventoryOf(id)?.template));
}

export function isAtStation({ station, durationMs }: Recipe, open: Stations): boolean {
  return station === undefined || (!durationMs && open.has(station));
}

export function toRecipeStatus({ recipe, missing, times }: RecipeCheck, open: Stations): RecipeStatus {
  const atStation = isAtStation(recipe, open);
  return Object.freeze({ recipe, missing, times, atStation, ready: atStation && missing.length === 0 });
}
