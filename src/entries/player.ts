// What the server and client entry points both export about a player's verbs and reads.
export type { ActionInfo } from "../modules/actions/action.ts";
export type { InventoryRequest } from "../modules/built-in-verbs.ts";
export type { RecipeStatus } from "../modules/crafting/recipe-status.ts";
export type {
  Listing,
  ListingPage,
  ListOptions,
  MarketSearch,
  MarketTerms,
  MarketVerbs,
} from "../modules/market/market-verbs.ts";
export type { PickUpOptions, PlayerVerbs } from "../modules/player-verbs.ts";
export type { Shop, ShopOffer, SoldItem } from "../modules/shops/records.ts";
export type { DealOptions, ShopVerbs } from "../modules/shops/shop-verbs.ts";
export type { Offer, OfferedItem, TradeState, TradeVerbs } from "../modules/trade/trade-verbs.ts";
export type { Actor, Chest, WorldItem } from "../modules/world/records.ts";
export { CLOSED_BY_NEWER_LOGIN } from "../protocol/messages.ts";
export type { HeldItem, Inbox, OpenedInventory, Parcel, UnavailableItem, WornItem } from "../protocol/records.ts";
export type { Need } from "../verbs/access.ts";
export {
  defineVerb,
  type InputOf,
  type OutcomeOf,
  type RunContext,
  type Steps,
  type Verb,
  type VerbContext,
} from "../verbs/define-verb.ts";
export type { Fields } from "../verbs/fields.ts";
