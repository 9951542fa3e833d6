// The one file of the core that knows the built-in modules: their options, their events and their verbs.
import { z } from "zod";
import type { Catalog } from "../catalog/catalog.ts";
import type { ActionEvents, ActionOptions } from "../modules/actions/action.ts";
import { actionsFormat, effectsFormat } from "../modules/actions/check-actions.ts";
import { actionsModule } from "../modules/actions/module.ts";
import { craftingModule } from "../modules/crafting/module.ts";
import { marketModule } from "../modules/market/module.ts";
import { type MarketOptions, marketFormat } from "../modules/market/options.ts";
import { type ParcelOptions, parcelsFormat, parcelsModule } from "../modules/parcels/module.ts";
import { shopsFormat, shopsModule } from "../modules/shops/module.ts";
import type { ShopOptions } from "../modules/shops/pricing.ts";
import { type TradeOptions, tradeFormat, tradeModule } from "../modules/trade/module.ts";
import type { OverflowEvent } from "../modules/world/chests/chests.ts";
import { worldModule } from "../modules/world/module.ts";
import { type WorldOptions, worldFormat } from "../modules/world/world-options.ts";
import { hasIndexes, NO_INDEXES } from "../saving/mail/messages.ts";
import type { InventoryStore } from "../stores/store.ts";
import type { Module } from "./host/module.ts";

export { BUILT_IN_VERBS, type InventoryRequest } from "../modules/built-in-verbs.ts";
export { InventoryPlayer } from "../modules/server-player.ts";
export type { Shops } from "../modules/shops/module.ts";
export type { World } from "../modules/world/world.ts";

export interface BuiltInOptions extends ActionOptions {
  /** Chests and ground items. Default: no world. */
  readonly world?: WorldOptions;
  /** `{}` lets players trade. Default: they cannot. */
  readonly trade?: TradeOptions;
  /** Lets players send items to each other. Default: only the game sends parcels. */
  readonly parcels?: ParcelOptions;
  /** The game's say in the prices of the catalog's shops. Default: the definitions decide. */
  readonly shops?: ShopOptions;
  /** Lets players sell to each other, across all rooms. Default: no market. */
  readonly market?: MarketOptions;
}

export interface BuiltInEvents extends ActionEvents {
  /** A roll gave more than there was room for. */
  overflow: OverflowEvent;
}

export const builtInFormats = {
  world: worldFormat.optional(),
  trade: tradeFormat.optional(),
  parcels: parcelsFormat.optional(),
  market: marketFormat.optional(),
  shops: shopsFormat.optional(),
  actions: actionsFormat.optional(),
  effects: effectsFormat.optional(),
};

export const checkBuiltInOptions = z.refine<{ trade?: { reach?: unknown }; world?: unknown }>(
  ({ trade, world }) => trade?.reach === undefined || world !== undefined,
  { path: ["trade", "reach"], message: 'needs a "world", which says where players are. Add one, or remove this.' },
);

export const checkBuiltInStore = z.refine<{ market?: unknown; store?: unknown }>(
  ({ market, store }) => market === undefined || hasIndexes(Object(store) as InventoryStore),
  { path: ["market"], message: `cannot work with this store. ${NO_INDEXES}` },
);

/** Those that the options ask for, each after those that it uses. */
export function builtInModules(options: BuiltInOptions, catalog: Catalog, openChests: number): Module[] {
  const { world, trade, market } = options;
  return [
    ...(world ? [worldModule(world, openChests)] : []),
    ...(trade ? [tradeModule(trade)] : []),
    actionsModule(options, catalog),
    craftingModule,
    ...(catalog.shops.length > 0 ? [shopsModule(options.shops)] : []),
    parcelsModule(options.parcels),
    ...(market ? [marketModule(market, catalog)] : []),
  ];
}
