// The types of a game's definitions once they are loaded. `formats/` says how they are written.
export type * from "./definitions/containers.ts";
export type * from "./definitions/item-trees.ts";
export type * from "./definitions/items.ts";
export type * from "./definitions/loot.ts";
export type * from "./definitions/recipes.ts";
export type * from "./definitions/rolls.ts";
export type * from "./definitions/selectors.ts";
export type * from "./definitions/shops.ts";
export type * from "./definitions/spawners.ts";
export type * from "./definitions/templates.ts";
