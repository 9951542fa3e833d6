// colyseus-inventory/schema: the classes that are replicated to clients.
export {
  CatalogSchema,
  ChestSchema,
  EquipmentSchema,
  FieldSchema,
  HeldItemSchema,
  InventorySchema,
  ItemSchema,
  OpenedSchema,
  PlayerSchema,
  TradeSchema,
  UnavailableSchema,
  WorldItemSchema,
} from "./entries.ts";
export { INVENTORY_VIEW_TAG, InventoryState, inventoryField } from "./state.ts";
