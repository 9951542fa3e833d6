import { z } from "zod";
import type { Kind } from "../../catalog/names.ts";
import { is, isFunction, positive } from "../../server/option-formats.ts";
import type { Client } from "../../verbs/player.ts";
import type { Listing } from "./market-verbs.ts";

/** All of a player's listings come as one page. */
export const MAX_LISTINGS = 200;

export interface MarketOptions {
  /** A stackable kind. Rooms on one store that have the same currency share a market. */
  readonly currency: Kind;
  /** The share of a price that the seller does not get, from 0 to below 1. Default: 0. */
  readonly fee?: number;
  /** When an item that nobody has bought goes back. Default: 48 hours. */
  readonly returnAfterMs?: number;
  /** For each owner, up to 200. Default: 20. */
  readonly maxListings?: number;
  /** For each player. Four seconds' worth may come at once. Default: 5. */
  readonly searchesPerSecond?: number;
  /** The name that buyers see. Never return an owner id. Default: none. */
  seller?(client: Client): string | undefined;
  /** The note that comes with a payment. Default: what was sold, in English. */
  saleNote?(listing: Listing): string | undefined;
}

export const marketFormat = z.strictObject({
  currency: z.string(),
  fee: z.number().min(0).lt(1).optional(),
  returnAfterMs: z.int().min(1).max(1e13).optional(),
  maxListings: z.int().min(1).max(MAX_LISTINGS).optional(),
  searchesPerSecond: positive.optional(),
  seller: is(isFunction, "must be a function of the client.").optional(),
  saleNote: is(isFunction, "must be a function of the listing.").optional(),
});
