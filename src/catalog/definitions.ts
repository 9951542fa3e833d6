import type { Json, JsonFields, JsonObject } from "./json.ts";
import type {
  AffixId,
  ItemSetId,
  Kind,
  KindFilter,
  LootTableId,
  OfferId,
  RarityId,
  RecipeId,
  ShopId,
  TemplateId,
} from "./names.ts";

/** In cells. */
export interface Size {
  readonly w: number;
  readonly h: number;
  /** Rows in which "X" is a cell that it covers and "." is not. Without one it covers them all. */
  readonly shape?: readonly string[];
}

/** In the game's own units. A missing `z` is 0. */
export interface Position {
  readonly x: number;
  readonly y: number;
  readonly z?: number;
}

/** What sets one item apart from others of its kind. Items whose state differs do not merge. */
export type ItemState = JsonObject & ColyseusInventory.StateFields;

/** An item's state as an argument. A field that is undefined is left out. */
export type StateInput = JsonFields & {
  readonly [Field in keyof ColyseusInventory.StateFields]?: ColyseusInventory.StateFields[Field] | undefined;
};

interface ContainerRules {
  readonly name: string;
  /** Kinds and families of kinds. Empty accepts all. */
  readonly accepts: readonly string[];
  readonly excludes: readonly string[];
  /** False if the engine uses this container only when a place names it. */
  readonly auto: boolean;
  /** True if what lies in it is part of its holder, as a scope is of a rifle. It is then never `auto`. */
  readonly attachment?: boolean;
  /** True if other players see what lies directly in it. */
  readonly public: boolean;
  /** In grams; null is unlimited. */
  readonly maxWeight: number | null;
  /** The most units that may lie directly in it. */
  readonly maxUnits?: number;
  /** `sort` leaves it alone. A slot list is also filled at its end, and spent from there. */
  readonly ordered?: boolean;
  /** Nothing that is done for a player takes an item out of it. */
  readonly fixed?: boolean;
  /** It takes what it accepts before other containers do. */
  readonly preferred?: boolean;
  /** By name, how fast things such as spoilage go in it, at any depth. */
  readonly rates?: Readonly<Record<string, number>>;
  readonly texture?: string;
}

export interface GridDefinition extends ContainerRules {
  readonly type: "grid";
  readonly w: number;
  readonly h: number;
  /** Rows in which "." is a cell that the grid lacks. */
  readonly mask?: readonly string[];
}

export interface SlotListDefinition extends ContainerRules {
  readonly type: "slots";
  readonly slots: number | "unlimited";
}

export interface EquipmentDefinition extends ContainerRules {
  readonly type: "equipment";
  readonly slots: readonly string[];
}

export type ContainerDefinition = GridDefinition | SlotListDefinition | EquipmentDefinition;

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
  readonly equipSlots: readonly string[];
  /** The other slots that must stay empty while it is worn. */
  readonly blocksSlots: readonly string[];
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

/** A place without its `parent`. The engine chooses the parts that are left out. */
export interface TreePlace {
  readonly container?: string | undefined;
  readonly x?: number | undefined;
  readonly y?: number | undefined;
  readonly rot?: 0 | 90 | 180 | 270 | undefined;
  readonly slot?: number | string | undefined;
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

export interface StartingItem extends ItemTree {
  readonly quantity: number;
  readonly state?: ItemState;
  /** Short for the same fields of `place`. */
  readonly container?: string;
  readonly slot?: string | number;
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

export type Count =
  | number
  | { readonly min: number; readonly max: number }
  | readonly { readonly value: number; readonly weight: number }[];

/** Both ends are included. */
export interface SteppedRange {
  readonly min: number;
  readonly max: number;
  readonly step: number;
}

/** By field of an item's state, a range or a weighted list that its value is drawn from. */
export type StateRolls = Readonly<
  Record<string, SteppedRange | readonly { readonly value: Json; readonly weight: number }[]>
>;

/** What a game tells a roll. `luck` is from 0 up; the other fields are its own, for conditions. */
export type LootContext = { readonly luck?: number } & {
  readonly [field: string]: string | number | boolean | undefined;
};

/** Met if each field equals the value, is one of the list, or lies in the range. */
export type Condition = Readonly<
  Record<
    string,
    string | number | boolean | readonly (string | number)[] | { readonly min?: number; readonly max?: number }
  >
>;

/** A condition on a roll's context. */
export type LootCondition = Condition;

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
  readonly contents?: readonly (Reward & { readonly container?: string; readonly slot?: string | number })[];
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

/** A box, an ellipse or ellipsoid with a radius for each axis, or a polygon in x and y. */
export type SpawnArea =
  | { readonly from: Position; readonly to: Position }
  | { readonly center: Position; readonly radius: Position }
  | { readonly points: readonly Position[] };

/** How a chest behaves. */
export interface ChestRules {
  /** Players cannot put anything in. */
  readonly takeOnly?: boolean;
  /** Its loot is rolled when it is first opened, with that player's context. */
  readonly rollOnOpen?: boolean;
  /** Each player has contents of their own, rolled when they first open it. */
  readonly personal?: boolean;
  /** This long after something is taken, its loot is rolled again into the space that is free. */
  readonly restockMs?: number;
}

export interface Spawner extends ChestRules {
  readonly id: string;
  readonly map?: string;
  /** It has one of these two. */
  readonly position?: Position;
  readonly area?: SpawnArea;
  /** The template of a chest that takes the items. Without one they lie on the ground. */
  readonly chest?: TemplateId;
  /** A fixed kind, a weighted list and a loot table all come down to one draw from these. */
  readonly entries: readonly LootEntry[];
  /** The chance that one try spawns anything, from 0 to 1. Default: 1. */
  readonly chance?: number;
  /** How many spawns it keeps in the world at most. Default: 1. */
  readonly maxAlive?: number;
  /** The delay before the next try, after a spawn is gone or a try has failed. Without it there is none. */
  readonly respawnMs?: number;
  /** How long a spawn lasts before it is destroyed. */
  readonly despawnMs?: number;
}

/** Picks items of one kind, or of the kinds that a filter such as `wood/` matches, whose state meets a condition. */
export type Selector = (
  | { readonly kind: Kind; readonly filter?: undefined }
  | { readonly kind?: undefined; readonly filter: KindFilter }
) & { readonly state?: Condition };

/** Any mix of the units that it selects will do. */
export type Ingredient = Selector & { readonly quantity: number };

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
  readonly station?: string;
  /** How long a station takes to make it. */
  readonly durationMs?: number;
}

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

/** What one purchase gives, and what it costs. */
export interface OfferDefinition extends Pick<ItemTree, "kind" | "contents"> {
  readonly id: OfferId;
  readonly state?: ItemState;
  readonly quantity: number;
  /** In the shop's currency. Default: 0 beside `barter`, and otherwise the `item/value` of what it gives. */
  readonly price?: number;
  /** Items that it costs. */
  readonly barter: readonly Ingredient[];
  /** How many purchases all players can make together, and each by themselves. Default: any number. */
  readonly stock?: number;
  readonly limit?: number;
  /** Stock and limit are whole again this long after their first purchase. Default: never. */
  readonly restockMs?: number;
}

export interface ShopDefinition {
  readonly id: ShopId;
  readonly name?: string;
  /** A stackable kind. A shop that only barters needs none. */
  readonly currency?: Kind;
  /** The template of the chests that open it. */
  readonly chest?: TemplateId;
  readonly sells: readonly OfferDefinition[];
  readonly buys?: {
    /** Kinds and families of kinds. Empty accepts all. */
    readonly accepts: readonly string[];
    readonly excludes: readonly string[];
    readonly state?: Selector["state"];
    /** The share of an item's value that it pays. */
    readonly rate: number;
  };
}
