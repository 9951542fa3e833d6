import type { SlotName, TemplateId } from "../names.ts";
import type { ContainerDefinition } from "./containers.ts";
import type { ItemTree } from "./item-trees.ts";
import type { ItemState } from "./items.ts";

export interface StartingItem extends ItemTree {
  readonly quantity: number;
  readonly state?: ItemState;
  /** Short for the same fields of `place`. */
  readonly container?: string;
  readonly slot?: SlotName | number;
}

/** The names of a station's containers, and what divides the time of its recipes. */
export interface StationSettings {
  readonly input: string;
  readonly output: string;
  readonly fuel?: string | undefined;
  readonly speed: number;
}

export interface InventoryTemplate {
  readonly id: TemplateId;
  /** In grams; null is unlimited. */
  readonly maxWeight: number | null;
  readonly quickSlots: number;
  readonly containers: readonly ContainerDefinition[];
  readonly startingItems: readonly StartingItem[];
  /** Set if it makes the timed recipes that name it. */
  readonly station?: StationSettings | undefined;
  /** The file and line where it was written, for messages. Clients do not get it. */
  readonly source?: string;
}
