import { type FieldBuilder, type SchemaType, schema, t } from "@colyseus/schema";
import {
  ActorSchema,
  CatalogSchema,
  ChestSchema,
  EquipmentSchema,
  FieldSchema,
  InventorySchema,
  PlayerSchema,
  ReservationSchema,
  TradeSchema,
  WorldItemSchema,
} from "./entries.ts";

/** The view tag of the plugin's field. Without a tag of its own, a game's `view.add(state)` would show everything. */
export const INVENTORY_VIEW_TAG = 1 << 30;

/**
 * Each entry of these maps is shown whole to its own audience, and is in the state only while somebody sees it.
 * On a client a map may be undefined until it has an entry for that client.
 */
export const InventoryState = schema(
  {
    catalog: t.ref(CatalogSchema),
    /** By `sessionId`. A client sees its own alone. */
    players: t.map(PlayerSchema).view(),
    /** By inventory id. */
    inventories: t.map(InventorySchema).view(),
    /** By `sessionId`, and an actor's by its key in `actors`. */
    equipment: t.map(EquipmentSchema).view(),
    /** By item id. */
    worldItems: t.map(WorldItemSchema).view(),
    /** Under keys that mean nothing. */
    chests: t.map(ChestSchema).view(),
    /** By `sessionId`, in a room that has trading. A client sees its own alone. */
    trades: t.map(TradeSchema).view(),
    /** The state of a game's own modules, under `module:key`. */
    modules: t.map(FieldSchema).view(),
    /** Under the keys that they have in `equipment`. */
    actors: t.map(ActorSchema).view(),
    /** Those that the client's player holds, by the `reservation` of their world items. */
    reservations: t.map(ReservationSchema).view(),
  },
  "InventoryState",
);
export type InventoryState = SchemaType<typeof InventoryState>;

/** The one field that the plugin needs at the top of a room's state: `schema({ inventory: inventoryField() })`. */
export function inventoryField(): FieldBuilder<InventoryState, true, false> {
  return t.ref(InventoryState).view(INVENTORY_VIEW_TAG);
}
