// No field is ever set to undefined: a client that reconnects would keep the old value.
import { type SchemaType, schema, t } from "@colyseus/schema";

export const CatalogSchema = schema({ hash: t.string() }, "CatalogSchema");
export type CatalogSchema = SchemaType<typeof CatalogSchema>;

/** Kept in a map under the item's id. */
export const ItemSchema = schema(
  {
    /** An index into the catalog's `items`. */
    kind: t.number(),
    quantity: t.number(),
    parent: t.string(),
    container: t.string(),
    /** All three are 0 in a slot. */
    x: t.number(),
    y: t.number(),
    rot: t.number(),
    /** An equipment slot's name, a slot's number in digits, or "" in a grid. */
    slot: t.string(),
    /** JSON, or "" for none. */
    state: t.string(),
  },
  "ItemSchema",
);
export type ItemSchema = SchemaType<typeof ItemSchema>;

export const InventorySchema = schema(
  {
    template: t.string(),
    /** In grams; -1 is unlimited. */
    maxWeight: t.float64(),
    /** JSON of the slot lists' sizes that were set at run time, or "" for none. */
    unlockedSlots: t.string(),
    /** Flat: what is in a bag has the bag's id as its `parent`. */
    items: t.map(ItemSchema),
  },
  "InventorySchema",
);
export type InventorySchema = SchemaType<typeof InventorySchema>;

/** What lies directly in a player's public containers. */
export const EquipmentSchema = schema({ items: t.map(ItemSchema) }, "EquipmentSchema");
export type EquipmentSchema = SchemaType<typeof EquipmentSchema>;

export const WorldItemSchema = schema(
  { kind: t.number(), quantity: t.number(), state: t.string(), x: t.float64(), y: t.float64(), z: t.float64() },
  "WorldItemSchema",
);
export type WorldItemSchema = SchemaType<typeof WorldItemSchema>;

export const ChestSchema = schema(
  { id: t.string(), template: t.string(), x: t.float64(), y: t.float64(), z: t.float64() },
  "ChestSchema",
);
export type ChestSchema = SchemaType<typeof ChestSchema>;

/** Something of the player's that is kept in the store until the catalog can make it again. */
export const UnavailableSchema = schema({ kind: t.string(), quantity: t.number() }, "UnavailableSchema");
export type UnavailableSchema = SchemaType<typeof UnavailableSchema>;

/** What a client is told about itself. */
export const PlayerSchema = schema(
  {
    inventory: t.string(),
    inbox: t.string(),
    /** The other inventories that it sees, by id, each "full" or "read". */
    opened: t.map("string"),
    /** For those of them that it opened as chests, the chest's id. */
    openedChests: t.map("string"),
    unavailable: t.map(UnavailableSchema),
  },
  "PlayerSchema",
);
export type PlayerSchema = SchemaType<typeof PlayerSchema>;
