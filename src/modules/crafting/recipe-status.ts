import type { RecipeCheck } from "../../engine/crafting/plan.ts";

export interface RecipeStatus extends RecipeCheck {
  /** False if the recipe has a station that the player does not have open. */
  readonly atStation: boolean;
  /** Nothing is missing, the station included. The outputs may still not fit. */
  readonly ready: boolean;
}

/** `open` has the templates of the inventories that the player has open. */
export function toRecipeStatus({ recipe, missing }: RecipeCheck, open: ReadonlySet<string | undefined>): RecipeStatus {
  const atStation = recipe.station === undefined || open.has(recipe.station);
  return Object.freeze({ recipe, missing, atStation, ready: atStation && missing.length === 0 });
}
