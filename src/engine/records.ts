import type { ItemState } from "../catalog/definitions.ts";
import type { JsonObject } from "../catalog/json.ts";
import type { Kind, SlotName, TemplateId } from "../catalog/names.ts";
import { NO_STATE } from "./state.ts";

/** Degrees, clockwise. At 90 and 270 width and height change places. */
export type Rotation = 0 | 90 | 180 | 270;

/** Counted from the grid's top left. */
export interface Cell {
  readonly x: number;
  readonly y: number;
}

/** A plain number. Its type only tells `CellOrSlot` that an `x` came from a spread of `item.place`. */
type Column = number & { readonly column: true };

/** The cell is the top left one of the item's box. */
export interface GridSpot extends Cell {
  readonly x: number | Column;
  readonly rot: Rotation;
  readonly slot?: undefined;
}

export interface SlotSpot {
  /** A number from 0 in a slot list, and a name in equipment. */
  readonly slot: number | SlotName;
  readonly x?: undefined;
  readonly y?: undefined;
  readonly rot?: undefined;
}

export type Spot = GridSpot | SlotSpot;

/** Exactly where an item is. `parent` is an inventory's id or an item's id. */
export type Place = { readonly parent: string; readonly container: string } & Spot;

/** A parent's container, or all of them. */
export interface ContainerPlace {
  readonly parent: string;
  readonly container?: string | undefined;
}

/** A place with parts left out, which the engine chooses. */
export interface PartialPlace extends ContainerPlace {
  readonly x?: number | undefined;
  readonly y?: number | undefined;
  readonly rot?: Rotation | undefined;
  readonly slot?: number | SlotName | undefined;
}

/**
 * A place as an argument. One that is written with both `x` and `slot` does not compile. That rests on the check for
 * excess properties, so that a spread of `item.place`, which may have either, still passes.
 */
export type CellOrSlot<Parts> =
  | Omit<Parts, "slot">
  | (Omit<Parts, "slot"> & { readonly slot?: undefined })
  | (Omit<Parts, "x"> & { readonly x?: undefined })
  | (Omit<Parts, "x"> & { readonly x: Column });

/** A `PartialPlace` as an argument. One that is written with both `x` and `slot` does not compile. */
export type TargetPlace = CellOrSlot<PartialPlace>;

/** One object or stack. A frozen snapshot: a change makes a new one. */
export interface Item {
  readonly id: string;
  readonly kind: Kind;
  readonly quantity: number;
  readonly place: Place;
  readonly state: ItemState;
}

export type SlotCount = number | "unlimited";

/** A frozen snapshot of an inventory's own settings. Its contents are read with `items`. */
export interface Inventory {
  readonly id: string;
  readonly template: TemplateId;
  /** In grams; null is unlimited. */
  readonly maxWeight: number | null;
  /** The slot lists whose size was set at run time, by container name. */
  readonly unlockedSlots: Readonly<Record<string, SlotCount>>;
  /** Bound items stay among the inventories that have the same value here. Null is nobody's. */
  readonly belongsTo: string | null;
  /** Item ids by quick slot, from 1. */
  readonly quickSlots: Readonly<Record<number, string>>;
  /** The id of the item in hand. */
  readonly hand: string | null;
  /** The kinds that its player has examined, sorted. */
  readonly examined: readonly Kind[];
  /** When each kind or cooldown group can be used again, in the server's epoch milliseconds. */
  readonly cooldowns: Readonly<Record<string, number>>;
  /** The progress of an inventory whose template has a `station`. `countdownsOf` reads it. */
  readonly work?: ItemState;
  /** What `setInventoryState` wrote, beside reserved fields that start with `$`. Clients never receive it. */
  readonly state: JsonObject;
}

/** An inventory with nothing set. */
export const BLANK_INVENTORY: Omit<Inventory, "id" | "template"> = Object.freeze({
  maxWeight: null,
  unlockedSlots: NO_STATE,
  belongsTo: null,
  quickSlots: NO_STATE,
  hand: null,
  examined: Object.freeze([]),
  cooldowns: NO_STATE,
  state: NO_STATE,
});

export function placeAt(parent: string, container: string, spot: Spot): Place {
  const { x, y, rot, slot } = spot;
  return Object.freeze(slot === undefined ? { parent, container, x, y, rot } : { parent, container, slot });
}

/** Whether a place agrees with every part that a target gives. */
export function isAt(place: Place, target: PartialPlace): boolean {
  return (
    place.parent === target.parent &&
    place.container === (target.container ?? place.container) &&
    place.x === (target.x ?? place.x) &&
    place.y === (target.y ?? place.y) &&
    place.rot === (target.rot ?? place.rot) &&
    place.slot === (target.slot ?? place.slot)
  );
}
