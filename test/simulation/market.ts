// Players sell, buy and race on the market. Its fee is the one way in which they destroy worth.
import assert from "node:assert/strict";
import { dice } from "./dice.ts";
import { marksIn } from "./sight.ts";

export const MARKET = { currency: "coin", fee: 0.25, returnAfterMs: 3000, maxListings: 2 };

/** Of the sale that closed an escrow, given the escrow's state. */
export function feeIn({ $parcel: { note }, $market: { price } }) {
  return note === undefined || price === 1 ? 0 : Math.ceil(price / 4);
}

/** `sellable` gives an item's id. */
export function marketVerbs(run, { inventory: { market } }, sellable) {
  const pick = (page) => dice.of(page.value?.listings ?? []) ?? { id: "", price: 1 };
  const search = () => market.search({ filter: dice.of([undefined, undefined, undefined, "coin", "berry/"]) });
  return {
    async "market.list"() {
      // Several at once, or a seller would seldom reach their bound.
      const list = () => market.list(sellable(), { price: 1 + dice.below(6), quantity: dice.of([undefined, 1]) });
      const outcomes = await Promise.all(
        Array.from({ length: run.wants("too many listings") ? 4 : dice.of([1, 1, 4]) }, list),
      );
      if (outcomes.some(({ code }) => code === "too_many_items")) run.count("too many listings");
      return outcomes[0];
    },
    "market.search": search,
    "market.mine": () => market.mine(),
    "market.cancel": async () => market.cancel(pick(await market.mine()).id),
    async "market.buy"() {
      const { id, price } = pick(await search());
      const rivals =
        run.wants("lost race for a listing") || dice.oneIn(2)
          ? [...run.players].map(({ inventory }) => inventory.market)
          : [];
      const outcomes = await Promise.all([...new Set([market, ...rivals])].map((each) => each.buy(id, { price })));
      const winners = outcomes.filter(({ ok }) => ok);
      assert.ok(winners.length <= 1, "a listing was sold twice");
      if (!winners[0]) return outcomes[0];
      assert.ok(run.ledger.listings.isSold(id), "an answered purchase is not stored");
      if (outcomes.some(({ code }) => code === "not_found")) run.count("lost race for a listing");
      return winners[0];
    },
  };
}

/** Follows listings through the store. */
export class Listings {
  /** What all stored sales have destroyed. */
  fees = 0;
  /** Those of all items that were ever listed, which anybody may see. */
  marks = new Set();
  /** By the id of its escrow. */
  #all = new Map();
  #count;

  constructor(count) {
    this.#count = count;
  }

  isSold(listingId) {
    return this.#all.get(listingId.split("~")[0]).sold;
  }

  /** `underWay` has the key of each parcel that is stored. */
  checkRows(key, { inventories: [row], items }, underWay) {
    const { state } = JSON.parse(row.data);
    const { escrow, note, notBefore = 0 } = state.$parcel;
    const [seller, sold, earlier] = [key.match(/^player:(\w+)/)[1], note !== undefined, this.#all.get(row.id)];
    assert.ok(!escrow.indexes || earlier?.open !== false, "a closed listing opened again");
    this.#all.set(row.id, { key, seller, sold, notBefore, open: Boolean(escrow.indexes) });
    for (const mark of marksIn(items.map((item) => item.state).join())) this.marks.add(mark);
    if (sold && !earlier.sold) {
      this.fees += feeIn(state);
      const paid = items.map(({ kind, quantity }) => [kind, quantity]);
      assert.deepEqual(
        paid,
        [["coin", state.$market.price - feeIn(state)]],
        "a seller was not paid the price less the fee",
      );
    }
    const own = [...this.#all.values()].filter((each) => each.seller === seller && underWay.has(each.key));
    assert.ok(own.length <= MARKET.maxListings, `${seller} has ${own.length} listings`);
  }

  /** Returns whether the parcel was a listing. */
  checkArrival(owner, { id, returned }) {
    const { seller, sold, notBefore, open } = this.#all.get(id) ?? {};
    if (!seller) return false;
    assert.deepEqual([owner, returned], [seller, !sold], "a listing came to the wrong player, or as the wrong thing");
    assert.ok(Date.now() >= notBefore, "a listing returned before its time");
    return this.#count(sold ? "paid seller" : open ? "expired listing" : "listing cancelled into the inbox");
  }
}
