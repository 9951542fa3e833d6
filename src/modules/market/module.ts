import type { Catalog } from "../../catalog/catalog.ts";
import { settingsOf } from "../../catalog/fragment.ts";
import { builtInFragments } from "../../catalog/fragments/built-in.ts";
import { quote } from "../../catalog/json.ts";
import { defineModule, type Module } from "../../server/host/module.ts";
import { Market } from "./market.ts";
import type { MarketOptions } from "./options.ts";
import { MARKET_VERBS, type MarketApi } from "./verbs.ts";

const DEFAULT_RETURN_MS = 48 * 3_600_000;

/** Lets players sell to each other, across all rooms and processes. */
export function marketModule(options: MarketOptions, catalog: Catalog): Module<MarketApi> {
  const { currency, fee = 0, maxListings = 20, returnAfterMs = DEFAULT_RETURN_MS } = options;
  const money = catalog.definition(currency);
  if (!money || money.maxStack < 2) {
    throw new Error(`options.market.currency must be a stackable kind, and ${quote(currency)} is not.`);
  }
  if (settingsOf(money, builtInFragments.bound)) {
    throw new Error(`options.market.currency must be able to change hands, and ${quote(currency)} is bound.`);
  }
  // Sellers are paid in new units, so two players could renew theirs for ever.
  if (catalog.fragmentsOf(currency).some(([{ endsWhenDue }]) => endsWhenDue)) {
    throw new Error(`options.market.currency must last, and ${quote(currency)} spoils or expires.`);
  }
  const terms = Object.freeze({ currency, maxPrice: money.maxStack, fee, maxListings, returnAfterMs });
  return defineModule({
    name: "market",
    verbs: MARKET_VERBS,
    setup(host) {
      host.replicatedMap({ audience: "all" }).set("terms", terms);
      return new Market(host, terms, options);
    },
  });
}
