// What the server and client entry points both export about a player's verbs and reads.
export { type ActionInfo, CLOSED_BY_NEWER_LOGIN, type InventoryRequest } from "../protocol/messages.ts";
export type {
  Chest,
  HeldItem,
  Inbox,
  OpenedInventory,
  PickUpOptions,
  PlayerVerbs,
  RecipeStatus,
  UnavailableItem,
  WorldItem,
} from "../protocol/player-verbs.ts";
export type { Offer, OfferedItem, TradeState, TradeVerbs } from "../protocol/trade-verbs.ts";
