// No field is ever set to undefined: a client that reconnects would keep the old value.
// Every field is written out in its class: schema-codegen reads this text, and passes over a spread or a call.
import { type SchemaType, schema, t } from "@colyseus/schema";

export const CatalogSchema = schema({ hash: t.string() }, "CatalogSchema");
export type CatalogSchema = SchemaType<typeof CatalogSchema>;

/** An object, as Colyseus shows a map of plain values only to views that had it when its owner was added. */
export const FieldSchema = schema({ json: t.string() }, "FieldSchema");
export type FieldSchema = SchemaType<typeof FieldSchema>;

/** What is the same of an item wherever it is. Items are kept in maps, under their ids. */
export const HeldItemSchema = schema(
  {
    /** An index into the catalog's `items`. */
    kind: t.number(),
    quantity: t.number(),
    /** Its public fields, by name. Missing until it has one. */
    state: t.map(FieldSchema).optional(),
    /** JSON of `{ size, weight, maxStack, canStack }`. Only where its contents, or a game's own fragment, decide those. */
    derived: t.string().optional(),
    /** JSON of the items attached to it, or "". Only for those who are not sent its contents. Missing until it has one. */
    parts: t.string().optional(),
  },
  "HeldItemSchema",
);
export type HeldItemSchema = SchemaType<typeof HeldItemSchema>;

export const ItemSchema = schema(
  {
    /** The first four are as in `HeldItemSchema`. */
    kind: t.number(),
    quantity: t.number(),
    state: t.map(FieldSchema).optional(),
    derived: t.string().optional(),
    parent: t.string(),
    container: t.string(),
    /** All three are 0 in a slot. */
    x: t.number(),
    y: t.number(),
    /** Missing until it is first turned. */
    rot: t.number().optional(),
    /** An equipment slot's name, a slot's number in digits, or "" in a grid. Missing until it is first in a slot. */
    slot: t.string().optional(),
    /** Whether an action is under way on it, or inside it. Missing until there has been one. */
    locked: t.boolean().optional(),
    /** As in `HeldItemSchema`. */
    parts: t.string().optional(),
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
    /** "" is nobody's. */
    belongsTo: t.string(),
    /** Item ids, by slot. */
    quickSlots: t.map("string"),
    /** An item's id, or "". */
    hand: t.string(),
    /** Its keys are indexes into the catalog's `items`. */
    examined: t.map("boolean"),
    /** JSON, or "" for none. */
    cooldowns: t.string(),
    /** Flat: what is in a bag has the bag's id as its `parent`. */
    items: t.map(ItemSchema),
    /** JSON of a station's progress, or "" for none. */
    work: t.string(),
  },
  "InventorySchema",
);
export type InventorySchema = SchemaType<typeof InventorySchema>;

/** What lies directly in a player's public containers, and the one item, if any, that is in their hand. */
export const EquipmentSchema = schema({ items: t.map(ItemSchema), hand: t.map(HeldItemSchema) }, "EquipmentSchema");
export type EquipmentSchema = SchemaType<typeof EquipmentSchema>;

export const WorldItemSchema = schema(
  {
    /** The first four are as in `HeldItemSchema`. */
    kind: t.number(),
    quantity: t.number(),
    state: t.map(FieldSchema).optional(),
    derived: t.string().optional(),
    x: t.float64(),
    y: t.float64(),
    z: t.float64(),
    /** The session id of the player who is hauling it, or "". */
    hauledBy: t.string(),
    /** As in `HeldItemSchema`. */
    parts: t.string().optional(),
    /** A key of `reservations`, which only its holders have, or "". This and the next are missing until it is reserved. */
    reservation: t.string().optional(),
    /** In the server's epoch milliseconds, or 0. */
    reservedUntil: t.float64().optional(),
  },
  "WorldItemSchema",
);
export type WorldItemSchema = SchemaType<typeof WorldItemSchema>;

export const ChestSchema = schema(
  { id: t.string(), template: t.string(), x: t.float64(), y: t.float64(), z: t.float64() },
  "ChestSchema",
);
export type ChestSchema = SchemaType<typeof ChestSchema>;

/** It has no position, as a player has none: the game replicates those in its own way. */
export const ActorSchema = schema({ id: t.string(), template: t.string() }, "ActorSchema");
export type ActorSchema = SchemaType<typeof ActorSchema>;

/** `until` is in the server's epoch milliseconds. */
export const ReservationSchema = schema({ until: t.float64() }, "ReservationSchema");
export type ReservationSchema = SchemaType<typeof ReservationSchema>;

/** Something of the player's that is kept in the store until the catalog can make it again. */
export const UnavailableSchema = schema({ kind: t.string(), quantity: t.number() }, "UnavailableSchema");
export type UnavailableSchema = SchemaType<typeof UnavailableSchema>;

export const OpenedSchema = schema(
  {
    /** "full", "take" or "read". */
    access: t.string(),
    /** The id of the chest, or of the bag on the ground, that was opened; otherwise "". */
    chest: t.string(),
    bag: t.string(),
  },
  "OpenedSchema",
);
export type OpenedSchema = SchemaType<typeof OpenedSchema>;

/** What a client is told about itself. */
export const PlayerSchema = schema(
  {
    inventory: t.string(),
    inbox: t.string(),
    /** The other inventories that it sees, by id. */
    opened: t.map(OpenedSchema),
    unavailable: t.map(UnavailableSchema),
    /** The `seq` of the last `predicted` request that this state has the result of. Missing until there is one. */
    handled: t.number().optional(),
  },
  "PlayerSchema",
);
export type PlayerSchema = SchemaType<typeof PlayerSchema>;

/** One player's side of trading. An offered item has "" as its `parent`, and what is inside it has its true place. */
export const TradeSchema = schema(
  {
    /** "none", "asking", "open", "saving", "done" or "cancelled". */
    status: t.string(),
    /** A session id, or "". */
    partner: t.string(),
    /** Its keys are session ids. */
    askedBy: t.map("boolean"),
    /** What an acceptance must name. */
    revision: t.number(),
    accepted: t.boolean(),
    partnerAccepted: t.boolean(),
    /** The code with which the exchange was refused, or "". */
    refusal: t.string(),
    mine: t.map(ItemSchema),
    theirs: t.map(ItemSchema),
    /** "mine" or "theirs" if that side could not take what it was to get, or "". */
    refusalSide: t.string(),
    /** For the player's own side, the refusal's details as JSON, or "". */
    refusalDetails: t.string(),
  },
  "TradeSchema",
);
export type TradeSchema = SchemaType<typeof TradeSchema>;
