import type { OfferDefinition, ShopDefinition } from "../../catalog/definitions.ts";
import { quote } from "../../catalog/json.ts";
import { listPrice, shopAccepts, unitValue } from "../../catalog/prices.ts";
import type { InventoryReads } from "../../engine/reads.ts";
import type { Item } from "../../engine/records.ts";
import { syncAnswer } from "../../server/sync-answer.ts";
import type { Client, Player } from "../../verbs/player.ts";

/** `side` is what the player does. `price` is what the definitions give, for one purchase or for one unit sold. */
export type PriceQuery = {
  readonly shop: ShopDefinition;
  readonly client: Client;
  /** The id of the player's own inventory. */
  readonly inventory: string;
  readonly price: number;
} & (
  | { readonly side: "buy"; readonly offer: OfferDefinition; readonly item?: undefined }
  | { readonly side: "sell"; readonly item: Item; readonly offer?: undefined }
);

export interface ShopOptions {
  /** Returns a price from 0 up, `false` for no deal, or undefined to keep `price`. Default: the definitions decide. */
  price?(query: PriceQuery): number | false | undefined;
}

/** Prices for one player. Undefined is no deal. */
export class Pricing {
  readonly #reads: InventoryReads;
  readonly #options: ShopOptions;

  constructor(reads: InventoryReads, options: ShopOptions) {
    this.#reads = reads;
    this.#options = options;
  }

  ofOffer({ client, inventory }: Player, shop: ShopDefinition, offer: OfferDefinition): number | undefined {
    return this.#ask({ side: "buy", shop, client, inventory, offer, price: listPrice(this.#reads.catalog, offer) });
  }

  /** Of one unit, with its attachments. No shop buys an item that holds anything else, at any depth. */
  ofItem({ client, inventory }: Player, shop: ShopDefinition, item: Item): number | undefined {
    const { catalog } = this.#reads;
    if (!shopAccepts(catalog, shop, item) || this.holdsSomething(item)) return undefined;
    const value = this.#reads
      .partsOf(item.id)
      .reduce((sum, part) => sum + unitValue(catalog, part) * part.quantity, unitValue(catalog, item));
    return (
      this.#ask({ side: "sell", shop, client, inventory, item, price: value * (shop.buys?.rate ?? 0) }) || undefined
    );
  }

  holdsSomething({ id }: Item): boolean {
    return this.#reads.itemCount(id) > this.#reads.partsOf(id).length;
  }

  #ask(query: PriceQuery): number | undefined {
    const price = syncAnswer("price", this.#options.price?.(query)) ?? query.price;
    if (price === false) return undefined;
    if (!Number.isFinite(price) || price < 0) {
      throw new TypeError(`The shops' price hook must return a number from 0 up, or false, not ${quote(price)}.`);
    }
    if (price > 0 && !query.shop.currency)
      throw new Error(`${quote(query.shop.id)} has no currency to ask a price in.`);
    return price;
  }
}
