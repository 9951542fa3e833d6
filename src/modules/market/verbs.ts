import { LIMITS } from "../../catalog/limits.ts";
import type { Outcome } from "../../engine/outcome.ts";
import type { Item } from "../../engine/records.ts";
import { defineVerb } from "../../verbs/define-verb.ts";
import type { Player } from "../../verbs/player.ts";
import type { Listing, ListingPage, ListOptions, MarketSearch, MarketTerms } from "./market-verbs.ts";

const MAX_PAGE = 50;
/** Each of these waits for the store, so it counts as several plain requests. In items. */
const cost = (): number => 80;

/** What the module offers its verbs. */
export interface MarketApi {
  readonly terms: MarketTerms;
  list(player: Player, itemId: string, options: ListOptions): Promise<Outcome<Listing>>;
  search(player: Player, search: MarketSearch): Promise<Outcome<ListingPage>>;
  mine(player: Player): Promise<Outcome<ListingPage>>;
  buy(player: Player, listingId: string, price: number): Promise<Outcome<Item[]>>;
  cancel(player: Player, listingId: string): Promise<Outcome<void>>;
}

export const MARKET_VERBS = [
  defineVerb({
    name: "marketList",
    input: (z, f) => z.strictObject({ item: f.item("own"), price: f.quantity(), quantity: f.quantity().optional() }),
    cost,
    handle: ({ use, player }, { item, ...options }) => use<MarketApi>("market").list(player, item, options),
  }),
  defineVerb({
    name: "marketSearch",
    input: (z, f) =>
      z.strictObject({
        filter: z
          .string()
          .max(LIMITS.kindLength + 1)
          .optional(),
        cursor: f.name().optional(),
        limit: z.int().min(1).max(MAX_PAGE).optional(),
      }),
    query: true,
    handle: ({ use, player }, search) => use<MarketApi>("market").search(player, search as MarketSearch),
  }),
  defineVerb({ name: "marketMine", query: true, handle: ({ use, player }) => use<MarketApi>("market").mine(player) }),
  defineVerb({
    name: "marketBuy",
    input: (z, f) => z.strictObject({ listing: f.name(), price: f.quantity() }),
    cost,
    handle: ({ use, player }, { listing, price }) => use<MarketApi>("market").buy(player, listing, price),
  }),
  defineVerb({
    name: "marketCancel",
    input: (z, f) => z.strictObject({ listing: f.name() }),
    cost,
    handle: ({ use, player }, { listing }) => use<MarketApi>("market").cancel(player, listing),
  }),
] as const;
