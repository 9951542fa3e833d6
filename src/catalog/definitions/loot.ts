import type { Kind, LootTableId, SlotName } from "../names.ts";
import type { TreePlace } from "./item-trees.ts";
import type { ItemState } from "./items.ts";
import type { Count, LootCondition, StateRolls } from "./rolls.ts";

/** Gives a `kind`, rolls another `table`, or, with neither, gives nothing. */
export interface Reward {
  readonly kind?: Kind;
  readonly table?: LootTableId;
  readonly quantity: Count;
  readonly when?: LootCondition;
  readonly state?: ItemState;
  readonly rollState?: StateRolls;
  /** Beside `table` it applies to all that the table gives. An item that does not fit there goes elsewhere. */
  readonly place?: TreePlace;
  /** What the item comes filled with. Its quantity is then 1. */
  readonly contents?: readonly (Reward & { readonly container?: string; readonly slot?: SlotName | number })[];
}

export interface LootEntry extends Reward {
  readonly weight: number;
  /** Added to the weight for each point of the context's luck. */
  readonly luck?: number;
}

export interface LootPool {
  readonly rolls: Count;
  readonly entries: readonly LootEntry[];
  /** No entry is drawn twice. */
  readonly unique?: boolean;
  readonly when?: LootCondition;
}

export interface LootTable {
  readonly id: LootTableId;
  readonly guaranteed?: readonly Reward[];
  readonly pools: readonly LootPool[];
}
