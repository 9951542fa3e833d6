import type { Kind, KindFilter } from "../../catalog/names.ts";
import type { Outcome } from "../../engine/outcome.ts";
import type { Item } from "../../engine/records.ts";
import { refuseSurplusArguments, resolveExcept } from "../../engine/surplus-arguments.ts";
import type { HeldItem } from "../../protocol/records.ts";
import type { Request } from "../../verbs/define-verb.ts";
import { sendWithOptions } from "../../verbs/with-options.ts";

export interface Listing {
  /** It stands for the item as it is shown here. If that changes, as by spoiling, the listing gets another. */
  readonly id: string;
  /** With `parts`, if anything is attached to it. */
  readonly item: HeldItem;
  /** All that is in the item or attached to it, at any depth, each bag followed by its contents. */
  readonly contents: readonly Item[];
  /** For the whole stack, in units of `currency`. */
  readonly price: number;
  readonly currency: Kind;
  /** The name that the game gave the seller, if any. */
  readonly seller?: string;
  /** Whether the player who asked is the seller. */
  readonly mine: boolean;
  /** In the server's epoch milliseconds. */
  readonly listedAt: number;
  readonly expiresAt: number;
}

export interface ListingPage {
  readonly listings: readonly Listing[];
  /** For the next page. The last has none. */
  readonly cursor?: string;
}

export interface MarketSearch {
  /** A kind or a family, such as `"ammo/"`. Default: everything. */
  readonly filter?: KindFilter | undefined;
  readonly cursor?: string | undefined;
  /** At most 50. Default: 20. */
  readonly limit?: number | undefined;
}

export interface ListOptions {
  /** For all the units together. */
  readonly price: number;
  /** Default: the whole stack. */
  readonly quantity?: number | undefined;
}

/** A room's `market` options, as a player needs them. */
export interface MarketTerms {
  readonly currency: Kind;
  readonly maxPrice: number;
  readonly fee: number;
  readonly maxListings: number;
  readonly returnAfterMs: number;
}

/** What a seller gets. The fee is rounded up, so selling unit by unit saves none, but it never takes the last unit. */
export function payoutOf(price: number, fee: number): number {
  // In binary, 100 * 0.07 is a little over 7.
  return Math.max(1, price - Math.ceil(Number((price * fee).toPrecision(15))));
}

type Send = <T>(request: Request & Record<string, unknown>) => Promise<Outcome<T>>;

/** A player's side of the market. */
export class MarketVerbs {
  /** Undefined in a room without a market. Safe to pass unbound. */
  readonly terms: () => MarketTerms | undefined;
  readonly #send: Send;

  constructor(terms: () => MarketTerms | undefined, send: Send) {
    this.terms = terms;
    this.#send = send;
  }

  /** What the player would get for a sale at this price, after the fee. */
  payout(price: number): number {
    return payoutOf(price, this.terms()?.fee ?? 0);
  }

  /** Offers an item of the player's, with all that it holds. It leaves their inventory. */
  list(itemId: string, options: ListOptions): Promise<Outcome<Listing>> {
    return sendWithOptions(this.#send<Listing>, { verb: "marketList", item: itemId }, options);
  }

  /** Cheapest first, by the price of one unit. */
  search(options?: MarketSearch): Promise<Outcome<ListingPage>> {
    return sendWithOptions(this.#send<ListingPage>, { verb: "marketSearch" }, options);
  }

  /** All of the player's own listings, oldest first. */
  mine(): Promise<Outcome<ListingPage>> {
    return this.#send({ verb: "marketMine" });
  }

  /** Pass the price that the player saw. Resolves with the items that arrived or were topped up. */
  buy(listingId: string, options: { readonly price: number }): Promise<Outcome<Item[]>> {
    return sendWithOptions(this.#send<Item[]>, { verb: "marketBuy", listing: listingId }, options);
  }

  /** Takes a listing back, into the player's inventory or, if it does not fit, their inbox. */
  cancel(listingId: string): Promise<Outcome<void>> {
    return this.#send({ verb: "marketCancel", listing: listingId });
  }
}

refuseSurplusArguments(MarketVerbs, { answer: resolveExcept("payout") });
