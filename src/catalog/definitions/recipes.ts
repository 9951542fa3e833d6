import type { KindFilter, RecipeId, TemplateId } from "../names.ts";
import type { ItemTree } from "./item-trees.ts";
import type { ItemState } from "./items.ts";
import type { Ingredient } from "./selectors.ts";

/** Clients do not get the `serverOnly` fields of its states. */
export interface RecipeOutput extends ItemTree {
  readonly quantity: number;
  readonly state?: ItemState;
}

export interface Recipe {
  readonly id: RecipeId;
  readonly name?: string;
  readonly inputs: readonly Ingredient[];
  /** Needed, and not used up. */
  readonly tools: readonly Ingredient[];
  readonly outputs: readonly RecipeOutput[];
  /**
   * The template of a chest that a player must have open or, beside `durationMs`, a filter for the kinds of item that
   * make it. The engine's `craft` looks at neither.
   */
  readonly station?: TemplateId | KindFilter;
  /** How long a station takes to make it. */
  readonly durationMs?: number;
}
