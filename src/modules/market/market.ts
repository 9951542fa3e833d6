import { familiesOf, familyOf, matchesAny } from "../../catalog/filter.ts";
import { LIMITS } from "../../catalog/limits.ts";
import type { KindFilter } from "../../catalog/names.ts";
import { unknownName } from "../../catalog/unknown-name.ts";
import { notFound } from "../../engine/arguments.ts";
import { type Outcome, refusal, refuse, refuseIf } from "../../engine/outcome.ts";
import type { Item } from "../../engine/records.ts";
import type { Transaction } from "../../engine/transaction.ts";
import type { Escrow, HeldEscrow } from "../../server/host/escrow.ts";
import type { Host } from "../../server/host/module.ts";
import { syncAnswer } from "../../server/sync-answer.ts";
import type { Player } from "../../verbs/player.ts";
import { escrowIdOf, fingerprint, type Sale, toListing } from "./listings.ts";
import {
  type Listing,
  type ListingPage,
  type ListOptions,
  type MarketSearch,
  type MarketTerms,
  payoutOf,
} from "./market-verbs.ts";
import { MAX_LISTINGS, type MarketOptions } from "./options.ts";
import { Queues, rateLimit } from "./pacing.ts";
import type { MarketApi } from "./verbs.ts";

/** In one listing, with the item itself. Every search that finds it sends them all. */
const MAX_ITEMS = 200;
const DEFAULT_PAGE = 20;
/** A listing ranks by the price of one unit, and a rank is a whole number. */
const RANKS_PER_COIN = 1e6;

const GONE = Object.freeze(refusal("not_found", "There is no such listing. It may have been sold."));
const TOO_FAST = Object.freeze(refusal("rate_limited", "The player is searching too often. Try again soon."));

/** Moves a whole item, or refuses. */
function moveWhole(tx: Transaction, itemId: string, from: string, to: string): Item[] {
  const arrived = tx.move(itemId, { parent: to });
  if (tx.inventoryOf(itemId)?.id === from) refuse("no_space", "Only a part of the stack would fit.");
  return arrived;
}

/** What a hook returns may be a player's own text, of any length or type. */
function textFrom(hook: string, answer: string | undefined, maxLength: number): string | undefined {
  const text = syncAnswer(hook, answer) ?? undefined;
  return text === undefined ? undefined : String(text).slice(0, maxLength).toWellFormed();
}

export class Market implements MarketApi {
  readonly terms: MarketTerms;
  readonly #host: Host;
  readonly #options: MarketOptions;
  readonly #queues = new Queues();
  readonly #maySearch: (player: Player) => boolean;

  constructor(host: Host, terms: MarketTerms, options: MarketOptions) {
    this.terms = terms;
    this.#host = host;
    this.#options = options;
    this.#maySearch = rateLimit(options.searchesPerSecond ?? 5);
  }

  async list(player: Player, itemId: string, options: ListOptions): Promise<Outcome<Listing>> {
    const [host, { maxPrice, maxListings }] = [this.#host, this.terms];
    if (options.price > maxPrice) return refusal("bad_request", `A price is at most ${maxPrice}, a full stack.`);
    if (host.reads.itemCount(itemId) >= MAX_ITEMS) {
      return refusal("too_many_items", `A listing holds at most ${MAX_ITEMS} items.`);
    }
    const asked = this.#fingerprint(itemId, options);
    return this.#queues.add(player, async () => {
      const count = await host.escrow.count(player);
      if (!count.ok || player.ended) return player.ended ?? (count as Outcome<never>);
      if (count.value >= maxListings) {
        return refusal(
          "too_many_items",
          `A player can have ${maxListings} listings, with those that wait for their inbox.`,
        );
      }
      const outcome = host.transact((tx) => this.#offer(tx, player, itemId, options, asked), {
        reason: "marketList",
        players: [player],
      });
      const saved = outcome.ok ? await host.saved() : outcome;
      return saved.ok ? outcome : saved;
    });
  }

  async search(
    player: Player,
    { filter = "" as KindFilter, cursor, limit = DEFAULT_PAGE }: MarketSearch,
  ): Promise<Outcome<ListingPage>> {
    if (!this.#maySearch(player)) return TOO_FAST;
    const { catalog } = this.#host.reads;
    if (familyOf(filter) !== "" && catalog.kindsMatching(filter).length === 0)
      return refusal("not_found", unknownName(catalog, "kind or family", filter));
    await this.#queues.drained(player);
    const page = await this.#host.escrow.search({ index: this.#indexOf(familyOf(filter)), cursor, limit });
    if (!page.ok) return page;
    const listings = page.value.escrows
      .flatMap((escrow) => this.#listingOf(escrow, player) ?? [])
      // It may have become another kind since it was listed.
      .filter(({ item }) => familyOf(filter) === "" || matchesAny([filter], item.kind));
    return { ok: true, value: { listings, ...(page.value.cursor !== undefined && { cursor: page.value.cursor }) } };
  }

  async mine(player: Player): Promise<Outcome<ListingPage>> {
    if (!this.#maySearch(player)) return TOO_FAST;
    await this.#queues.drained(player);
    const page = await this.#host.escrow.search({ owner: player, limit: MAX_LISTINGS });
    if (!page.ok) return page;
    const listings: Listing[] = [];
    for (const escrow of page.value.escrows) {
      const listing = this.#listingOf(escrow, player);
      if (listing) listings.push(listing);
      // What has rotted away, fallen apart or become bound can be neither bought nor seen, so it must not use up a listing.
      else if (escrow.isWhole)
        await this.#take(player, escrow.id, "marketCancel", (_, held) => held.close({ returned: true }));
    }
    return { ok: true, value: { listings } };
  }

  buy(player: Player, listingId: string, price: number): Promise<Outcome<Item[]>> {
    return this.#take(player, escrowIdOf(listingId), "marketBuy", (tx, escrow) => {
      const listing = this.#listingOf(escrow, player);
      if (listing?.currency !== this.terms.currency) return refuse(GONE.code, GONE.message);
      if (listing.mine) refuse("not_accepted", "Players cannot buy their own listings. Cancel it.");
      if (listing.price !== price) refuse("stale", `The price is ${listing.price}, not ${price}.`);
      if (listing.id !== listingId) refuse("stale", "The item is no longer as the listing showed it. Search again.");
      const { currency, item } = listing;
      // First, so that the item may use the space that this frees.
      tx.spend(currency, { parent: player.inventory }, { quantity: price });
      const arrived = moveWhole(tx, item.id, escrow.id, player.inventory);
      tx.add(currency, { parent: escrow.id }, { quantity: (this.#saleOf(escrow) as Sale).payout });
      escrow.close({ note: this.#noteFor({ ...listing, mine: true }) });
      return arrived;
    });
  }

  cancel(player: Player, listingId: string): Promise<Outcome<void>> {
    return this.#take(player, escrowIdOf(listingId), "marketCancel", (tx, escrow) => {
      if (escrow.ownerKey !== player.ownerKey) refuseIf(GONE);
      for (const { id } of escrow.isWhole ? tx.itemsIn({ parent: escrow.id }) : []) {
        const takeBack = (on: Transaction): unknown => moveWhole(on, id, escrow.id, player.inventory);
        if (tx.can(takeBack).ok) takeBack(tx);
      }
      escrow.close({ returned: true });
    });
  }

  /** `asked` is the item's fingerprint when the request came: the player's later ones have not waited for this. */
  #offer(tx: Transaction, player: Player, itemId: string, options: ListOptions, asked: string): Listing {
    const { price, quantity } = options;
    const [host, { currency, fee, returnAfterMs }] = [this.#host, this.terms];
    if (tx.inventoryOf(itemId)?.id !== player.inventory) refuseIf(notFound(itemId));
    const item = tx.item(itemId) as Item;
    if (this.#fingerprint(itemId, options) !== asked)
      refuse("stale", "The item has changed since the request was made.");
    const returnAt = Date.now() + returnAfterMs;
    const rank = Math.round((price * RANKS_PER_COIN) / (quantity ?? item.quantity));
    const indexes = Object.fromEntries(["", ...familiesOf(item.kind)].map((family) => [this.#indexOf(family), rank]));
    const escrow = host.escrow.create(tx, player, { returnAt, indexes });
    tx.move(itemId, { parent: escrow.id }, { quantity });
    const seller = textFrom("seller", this.#options.seller?.(player.client), LIMITS.nameLength);
    host.setState(tx, escrow.id, { price, currency, payout: payoutOf(price, fee), seller } satisfies Sale);
    return this.#listingOf(escrow, player) ?? refuse("bound", "The item could not leave the market for a buyer.");
  }

  #fingerprint(itemId: string, { quantity }: ListOptions): string {
    const { reads } = this.#host;
    const item = reads.item(itemId) as Item;
    return fingerprint(reads, { ...item, quantity: quantity ?? item.quantity });
  }

  #take<T>(
    player: Player,
    id: string,
    reason: string,
    steps: (tx: Transaction, escrow: HeldEscrow) => T,
  ): Promise<Outcome<T>> {
    return this.#queues.add(player, async () => {
      const outcome = await this.#host.escrow.transact(id, steps, { reason, players: [player] });
      return !outcome.ok && outcome.code === "not_found" ? GONE : outcome;
    });
  }

  /** Prices in two currencies cannot be compared, so each has its own indexes. */
  #indexOf(family: string): string {
    return JSON.stringify([this.terms.currency, family]);
  }

  #saleOf({ id, reads }: Escrow): Sale | undefined {
    return this.#host.stateOf<Sale>(reads.inventoryOf(id));
  }

  #listingOf(escrow: Escrow, viewer: Player): Listing | undefined {
    return toListing(escrow, this.#saleOf(escrow), viewer.ownerKey);
  }

  #noteFor(listing: Listing): string | undefined {
    const { kind, quantity } = listing.item;
    const what = `${quantity > 1 ? `${quantity} × ` : ""}${this.#host.reads.catalog.definition(kind)?.name}`;
    const note = this.#options.saleNote ? this.#options.saleNote(listing) : `Sold on the market: ${what}`;
    return textFrom("saleNote", note, LIMITS.noteLength);
  }
}
