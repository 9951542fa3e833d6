import type { Json, JsonFields, JsonInput, JsonObject } from "../json.ts";
import type { AffixId, ItemSetId, Kind, RarityId, SlotName } from "../names.ts";
import type { ContainerDefinition } from "./containers.ts";
import type { Count, LootCondition, SteppedRange } from "./rolls.ts";

/** In cells. */
export interface Size {
  readonly w: number;
  readonly h: number;
  /** Rows in which "X" is a cell that it covers and "." is not. Without one it covers them all. */
  readonly shape?: readonly string[];
}

/** What sets one item apart from others of its kind. Items whose state differs do not merge. */
export type ItemState = JsonObject & ColyseusInventory.StateFields;

/** Where a field takes any JSON, it takes a value of an interface type too. */
type FieldInput<Value> = Json extends Value ? JsonInput : { readonly [Key in keyof Value]: FieldInput<Value[Key]> };

/** An item's state as an argument. A field that is undefined is left out. */
export type StateInput = JsonFields & {
  readonly [Field in keyof ColyseusInventory.StateFields]?:
    | FieldInput<ColyseusInventory.StateFields[Field]>
    | undefined;
};

/** An item definition as its author wrote it, with the defaults filled in. */
export interface AuthoredItem {
  readonly kind: Kind;
  readonly version: number;
  readonly name: string;
  readonly scheme?: string;
  readonly description?: string;
  readonly icon?: string;
  readonly model?: string;
  readonly sounds?: Readonly<Record<string, string>>;
  /** Of one unit, in grams. */
  readonly weight: number;
  readonly size: Size;
  /** Each fragment's settings and the game's own data, by tag. */
  readonly tags: Readonly<Record<string, unknown>>;
}

/** What a definition's fragments add up to. The engine reads these, and knows no fragment. */
export interface Capabilities {
  readonly maxStack: number;
  readonly containers: readonly ContainerDefinition[];
  /** The weight limit of all its containers together, in grams; null is unlimited. */
  readonly maxWeight: number | null;
  readonly equipSlots: readonly SlotName[];
  /** The other slots that must stay empty while it is worn. */
  readonly blocksSlots: readonly SlotName[];
}

/** What worn items and the item in hand give. The names are the game's own. */
export interface Bonuses {
  readonly attributes: Readonly<Record<string, number>>;
  readonly abilities: readonly string[];
  readonly effects: readonly string[];
}

/** Items that give more when several of them are worn. */
export interface ItemSet {
  readonly id: ItemSetId;
  readonly name?: string;
  /** Each row is given from that many different kinds up. */
  readonly bonuses: readonly (Partial<Bonuses> & { readonly pieces: number })[];
}

export interface ItemDefinition extends AuthoredItem, Capabilities {}

/** Brings a stored item up to its definition's `version`. It gets the item as stored, and returns what changes. */
export type Migration = (stored: {
  readonly kind: string;
  readonly version: number;
  readonly quantity: number;
  readonly state: JsonObject;
}) => { readonly quantity?: number; readonly state?: JsonFields };

export interface Rarity {
  readonly id: RarityId;
  readonly name?: string;
  readonly color?: string;
  readonly weight: number;
  /** How many affixes an item of this rarity gets. */
  readonly affixes: Count;
  /** By category, the most that it rolls. A category that is left out has no limit. */
  readonly affixLimits?: Readonly<Record<string, number>>;
  /** In place of the catalog's `nameFormat`. */
  readonly nameFormat?: string;
}

export interface Affix {
  readonly id: AffixId;
  readonly name?: string;
  readonly weight: number;
  /** An item gets at most one affix of a group. */
  readonly group?: string;
  /** Such as "prefix" or "suffix". A rarity's `affixLimits` and the name format refer to it. */
  readonly category?: string;
  /** What the roll's context must hold. */
  readonly when?: LootCondition;
  /** Only items that match one of these filters, and have one of these rarities, get it. */
  readonly kinds?: readonly string[];
  readonly rarities?: readonly string[];
  readonly attributes: Readonly<Record<string, number | SteppedRange>>;
}
