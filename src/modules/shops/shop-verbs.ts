import type { OfferId, ShopId } from "../../catalog/names.ts";
import { totalPrice } from "../../catalog/prices.ts";
import type { Outcome } from "../../engine/outcome.ts";
import type { InventoryReads } from "../../engine/reads.ts";
import type { Item } from "../../engine/records.ts";
import { refuseSurplusArguments, resolveExcept } from "../../engine/surplus-arguments.ts";
import type { Request } from "../../verbs/define-verb.ts";
import { sendWithOptions } from "../../verbs/with-options.ts";
import type { Shop } from "./records.ts";

export interface DealOptions {
  /** Default: one purchase, or the whole stack that is sold. */
  readonly quantity?: number;
  /** The total that the player saw. At any other, the deal is `stale`. Default: the one that they see now. */
  readonly price?: number;
}

type Send = <T>(request: Request & Record<string, unknown>) => Promise<Outcome<T>>;

/** A player's side of shops. */
export class ShopVerbs {
  /** The shops that the player has open. Safe to pass unbound. */
  readonly opened: () => readonly Shop[];
  readonly #reads: Pick<InventoryReads, "item">;
  readonly #send: Send;

  constructor(opened: () => readonly Shop[], reads: Pick<InventoryReads, "item">, send: Send) {
    this.opened = opened;
    this.#reads = reads;
    this.#send = send;
  }

  /** Undefined unless it is open. */
  get(shopId: ShopId): Shop | undefined {
    return this.opened().find(({ id }) => id === shopId);
  }

  /** The total for some purchases. Undefined if the player cannot buy that. */
  buyPrice(shopId: ShopId, offerId: OfferId, quantity = 1): number | undefined {
    const price = this.get(shopId)?.offers.find(({ id }) => id === offerId)?.price;
    return price === undefined ? undefined : totalPrice("buy", price, quantity);
  }

  /** The total for an item, or for part of a stack. Undefined if the shop does not buy it. */
  sellPrice(shopId: ShopId, itemId: string, quantity = this.#reads.item(itemId)?.quantity ?? 1): number | undefined {
    const price = this.get(shopId)?.sellPrices[itemId];
    return typeof price === "number" ? totalPrice("sell", price, quantity) : undefined;
  }

  /** All or nothing. Resolves with the items made or topped up. */
  buy(shopId: ShopId, offerId: OfferId, options?: DealOptions): Promise<Outcome<Item[]>> {
    const price = options?.price ?? this.buyPrice(shopId, offerId, options?.quantity);
    return sendWithOptions(this.#send<Item[]>, { verb: "shopBuy", shop: shopId, offer: offerId, price }, options);
  }

  /** Sells an item with its attachments. Resolves with what was paid. */
  sell(shopId: ShopId, itemId: string, options?: DealOptions): Promise<Outcome<number>> {
    const price = options?.price ?? this.sellPrice(shopId, itemId, options?.quantity);
    return sendWithOptions(this.#send<number>, { verb: "shopSell", shop: shopId, item: itemId, price }, options);
  }

  /** Takes back one of a shop's `sold`, for what it paid. Resolves with the items that arrived or were topped up. */
  buyBack(shopId: ShopId, itemId: string): Promise<Outcome<Item[]>> {
    return this.#send({ verb: "shopBuyBack", shop: shopId, item: itemId });
  }

  /** Also closes the chest that opened it. */
  close(shopId: ShopId): Promise<Outcome<void>> {
    return this.#send({ verb: "shopClose", shop: shopId });
  }
}

refuseSurplusArguments(ShopVerbs, {
  answer: resolveExcept("get", "buyPrice", "sellPrice"),
  lengths: { buyPrice: 3, sellPrice: 3 },
});
