// colyseus-inventory/schema: the classes that are replicated to clients.
export {
  ActorSchema,
  CatalogSchema,
  ChestSchema,
  EquipmentSchema,
  FieldSchema,
  HeldItemSchema,
  InventorySchema,
  ItemSchema,
  OpenedSchema,
  PlayerSchema,
  ReservationSchema,
  TradeSchema,
  UnavailableSchema,
  WorldItemSchema,
} from "./entries.ts";
export { INVENTORY_VIEW_TAG, InventoryState, inventoryField } from "./state.ts";
