import type { Kind, SlotName } from "../names.ts";
import type { StateInput } from "./items.ts";
import type { LootContext } from "./rolls.ts";

/** A place without its `parent`. The engine chooses the parts that are left out. */
export interface TreePlace {
  readonly container?: string | undefined;
  readonly x?: number | undefined;
  readonly y?: number | undefined;
  readonly rot?: 0 | 90 | 180 | 270 | undefined;
  readonly slot?: number | SlotName | undefined;
}

/** An item to make, with what it holds. */
export interface ItemTree {
  readonly kind: Kind;
  /** Default: 1, which it must be beside `contents`. */
  readonly quantity?: number;
  /** It wins over what the kind's fragments make. */
  readonly state?: StateInput;
  /** Where in its parent it goes. Default: wherever it fits. */
  readonly place?: TreePlace;
  readonly contents?: readonly ItemTree[];
  /** What the conditions of affixes are tested on, for it and its contents. Definitions have none. */
  readonly context?: LootContext;
}
