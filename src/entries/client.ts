// colyseus-inventory/client: for browsers and Node. It imports neither zod nor Colyseus.
export type { CatalogCache } from "../client/catalog-cache.ts";
export type { ClientRoom } from "../client/client-room.ts";
export type { ConnectOptions } from "../client/connection.ts";
export { connectInventory, type InventoryClient } from "../client/inventory-client.ts";
export { type ActionInfo, CLOSED_BY_NEWER_LOGIN, type Request } from "../protocol/messages.ts";
export type {
  Chest,
  HeldItem,
  Inbox,
  OpenedInventory,
  PickUpOptions,
  RecipeStatus,
  Unavailable,
  WorldItem,
} from "../protocol/player-verbs.ts";
export type { Offer, OfferedItem, TradeState, TradeVerbs } from "../protocol/trade-verbs.ts";
export * from "./shared.ts";
