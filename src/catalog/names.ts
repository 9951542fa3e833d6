// The names in a game's definitions, as types. Each is `string` until `colyseus-inventory types` has written its file.

declare global {
  /** Global, so that the generated file imports nothing, and serves a server and a browser project alike. */
  namespace ColyseusInventory {
    interface Names {}
    /** The fields of an item's state that belong to a fragment. */
    interface StateFields {}
  }
}

type Named<Sort extends string> =
  ColyseusInventory.Names extends Record<Sort, infer Name extends string> ? Name : string;

export type Kind = Named<"kind">;
/** A kind, or a family of kinds such as `"ammo/"`. */
export type KindFilter = Kind | Named<"family">;
/** The package's own templates start with `$`. */
export type TemplateId = Named<"template"> | `$${string}`;
export type LootTableId = Named<"lootTable">;
export type RecipeId = Named<"recipe">;
export type ShopId = Named<"shop">;
export type OfferId = Named<"offer">;
/** A slot of equipment, on a template or an item. */
export type SlotName = Named<"slot">;
export type RarityId = Named<"rarity">;
export type AffixId = Named<"affix">;
export type ItemSetId = Named<"set">;

/** For a look-up: any text will do, and an editor still completes the names. */
export type OrText<Name extends string> = Name | (string & {});
