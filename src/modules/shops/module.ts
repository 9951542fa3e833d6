import { z } from "zod";
import type { ShopId } from "../../catalog/names.ts";
import { unknownName } from "../../catalog/unknown-name.ts";
import { type Outcome, refusal } from "../../engine/outcome.ts";
import { defineModule, type Module } from "../../server/host/module.ts";
import { is, isFunction } from "../../server/option-formats.ts";
import type { ClientOrId } from "../../server/players/players.ts";
import { Access } from "./access.ts";
import { Deals } from "./deals.ts";
import { Pricing, type ShopOptions } from "./pricing.ts";
import { SoldItems } from "./sold-items.ts";
import { Stocks } from "./stocks.ts";
import { SHOP_VERBS, type ShopsApi } from "./verbs.ts";
import { Views } from "./views.ts";

/** The game's side of shops. */
export interface Shops {
  /** Opens a shop for a player, wherever they are, until either side closes it. */
  open(client: ClientOrId, shopId: ShopId): Promise<Outcome<void>>;
  /** Also closes the chest that opened it. */
  close(client: ClientOrId, shopId: ShopId): void;
  /** Asks the `price` hook again for all who have a shop open. */
  refresh(): void;
}

export const shopsFormat = z.strictObject({ price: is(isFunction, "must be a function.").optional() });

/** Runs the catalog's shops. */
export function shopsModule(options: ShopOptions = {}): Module<Shops> {
  return defineModule({
    name: "shops",
    verbs: SHOP_VERBS,
    setup(host): Shops & ShopsApi {
      const { catalog } = host.reads;
      const [access, stocks] = [new Access(host), new Stocks(host)];
      const parts = { host, stocks, pricing: new Pricing(host.reads, options), sold: new SoldItems(host) };
      const deals = new Deals(parts);
      const views = new Views({ ...parts, access, deals });
      deals.onStale = (player) => views.refresh([player]);
      return {
        access,
        deals,
        stocks,
        openedBy: (player) => views.of(player),
        refresh: () => views.refresh(),
        async open(client, shopId) {
          const [player, shop] = [host.players.require(client), catalog.shop(shopId)];
          if (!shop) return refusal("not_found", unknownName(catalog, "shop", shopId));
          // Before the wait, so that a close during it counts.
          access.grant(player, shop);
          const loaded = await stocks.load(shopId);
          if (!loaded.ok) access.close(player, shop);
          return player.ended ?? loaded;
        },
        close(client: ClientOrId, shopId: ShopId) {
          const [player, shop] = [host.players.require(client), catalog.shop(shopId)];
          if (shop) access.close(player, shop);
        },
      };
    },
  });
}
