import type { Catalog } from "../../catalog/catalog.ts";
import { quote } from "../../catalog/json.ts";
import { defineModule, type Module } from "../../server/host/module.ts";
import { Market } from "./market.ts";
import type { MarketOptions } from "./options.ts";
import { MARKET_VERBS, type MarketApi } from "./verbs.ts";

const DEFAULT_RETURN_MS = 48 * 3_600_000;

/** Lets players sell to each other, across all rooms and processes. */
export function marketModule(options: MarketOptions, catalog: Catalog): Module<MarketApi> {
  const { currency, fee = 0, maxListings = 20, returnAfterMs = DEFAULT_RETURN_MS } = options;
  const maxPrice = catalog.definition(currency)?.maxStack ?? 0;
  if (maxPrice < 2) throw new Error(`options.market.currency must be a stackable kind, and ${quote(currency)} is not.`);
  const terms = Object.freeze({ currency, maxPrice, fee, maxListings, returnAfterMs });
  return defineModule({
    name: "market",
    verbs: MARKET_VERBS,
    setup(host) {
      host.replicatedMap({ audience: "all" }).set("terms", terms);
      return new Market(host, terms, options);
    },
  });
}
