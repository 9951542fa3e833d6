/** Hard limits. Past one, a definition does not load or a verb is refused. */
export const LIMITS = Object.freeze({
  /** Items, templates, loot tables, spawners and recipes in one catalog, together. */
  definitions: 100_000,
  gridSide: 1024,
  /** The side of an item that has a shape. */
  shapeSide: 64,
  affixes: 16,
  /** Containers on one item or one template. */
  containers: 64,
  /** Levels of items: one that lies directly in an inventory is at level 1. */
  nesting: 32,
  itemsInInventory: 20_000,
  stack: 2 ** 32 - 1,
  /** Slots in a slot list, an unlimited one included. */
  slots: 2 ** 31,
  /** Grams, for one unit of an item and for a weight limit. */
  weight: 1e15,
  /** Bytes of an item's state, as JSON. */
  stateBytes: 4096,
  /** Bytes of the game's own fields in an inventory's state, as JSON. */
  inventoryStateBytes: 65_536,
  /** Characters in a kind, or in the id of a template or a loot table. */
  kindLength: 256,
  /** Characters in the name of a container or a slot, or in the id of an inventory, a chest or a spawner. */
  nameLength: 128,
  lootDepth: 256,
  /** Draws that one roll of a loot table can take at worst, nested tables included. */
  lootDraws: 100_000,
  /** Rows in each of a recipe's inputs, tools and outputs. */
  recipeRows: 32,
  /** Fields in a selector's state, and choices for each. */
  selectorTests: 64,
  /** Items in the `using` of one craft. */
  chosenInputs: 256,
  /** Stacks and single items that one craft makes, all its times together. */
  craftedItems: 1000,
  shopOffers: 1000,
  /** Items in a parcel, with their contents, and characters in its note. */
  parcelItems: 1000,
  noteLength: 500,
});
