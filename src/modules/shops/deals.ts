import type { ItemTree, OfferDefinition, ShopDefinition } from "../../catalog/definitions.ts";
import { quote } from "../../catalog/json.ts";
import { LIMITS } from "../../catalog/limits.ts";
import type { Kind } from "../../catalog/names.ts";
import { totalPrice } from "../../catalog/prices.ts";
import { refuse } from "../../engine/outcome.ts";
import type { Item } from "../../engine/records.ts";
import type { Transaction } from "../../engine/transaction.ts";
import type { Host } from "../../server/host/module.ts";
import type { Player } from "../../verbs/player.ts";
import type { Pricing } from "./pricing.ts";
import { type Quota, quotaOf } from "./quotas.ts";
import type { SoldItems } from "./sold-items.ts";
import type { Stocks } from "./stocks.ts";
import type { Purchase, Sale } from "./verbs.ts";

export interface DealParts {
  readonly host: Host;
  readonly pricing: Pricing;
  readonly stocks: Stocks;
  readonly sold: SoldItems;
}

/** Buying and selling, each as the steps of one transaction, for a player who has the shop open. */
export class Deals {
  /** A player has seen a price that no longer holds. */
  onStale: (player: Player) => void = () => {};
  readonly #parts: DealParts;

  constructor(parts: DealParts) {
    this.#parts = parts;
  }

  quotasOf(player: Player, shop: ShopDefinition, offer: OfferDefinition): { stock?: Quota; limit?: Quota } {
    const { host, stocks } = this.#parts;
    const shared = (): string =>
      stocks.inventoryOf(shop.id) ?? refuse("store_unavailable", "The shop's stock could not be loaded. Try again.");
    return {
      limit: offer.limit ? quotaOf(host, player.inventory, shop, offer, offer.limit) : undefined,
      stock: offer.stock ? quotaOf(host, shared(), shop, offer, offer.stock) : undefined,
    };
  }

  /** The stacks that a purchase makes, and those that it may spend before it is refused. */
  costOf(player: Player, purchase: Purchase): number {
    const stacks = this.#stacksIn(this.#offerOf(purchase), purchase.quantity);
    return Math.min(stacks, LIMITS.craftedItems) + this.#parts.host.reads.itemCount(player.inventory);
  }

  buy(tx: Transaction, player: Player, purchase: Purchase): Item[] {
    const [shop, offer, { quantity }] = [this.#shopOf(purchase), this.#offerOf(purchase), purchase];
    const each = this.#parts.pricing.ofOffer(player, shop, offer);
    if (each === undefined) refuse("not_accepted", `${quote(offer.id)} is not for sale to this player.`);
    const { stock, limit } = this.quotasOf(player, shop, offer);
    if (stock && stock.left < quantity) refuse("out_of_stock", `The shop has ${stock.left} left.`);
    if (limit && limit.left < quantity) refuse("limit_reached", `The player may buy ${limit.left} more.`);
    const price = this.#agree(player, totalPrice("buy", each, quantity), purchase.price);
    this.#checkStacks(offer, quantity);

    const own = { parent: player.inventory };
    this.#charge(tx, player, shop, price);
    for (const { quantity: units, ...selector } of offer.barter)
      tx.spend(selector, own, { quantity: units * quantity });
    stock?.use(tx, quantity);
    limit?.use(tx, quantity);
    const { kind, state, contents } = offer;
    if (contents?.length) return tx.add(Array<ItemTree>(quantity).fill({ kind, state, contents }), own);
    return tx.add(kind, own, { state, quantity: offer.quantity * quantity });
  }

  sell(tx: Transaction, player: Player, sale: Sale): number {
    const { pricing, sold } = this.#parts;
    const [shop, item] = [this.#shopOf(sale), tx.item(sale.item) as Item];
    const { quantity = item.quantity } = sale;
    if (quantity > item.quantity) refuse("not_enough", `The stack has only ${item.quantity}.`);
    if (pricing.holdsSomething(item))
      refuse("not_accepted", "A shop buys nothing that holds something. Empty it first.");
    const each = pricing.ofItem(player, shop, item);
    if (each === undefined) refuse("not_accepted", `${quote(shop.id)} does not buy this.`);
    const price = this.#agree(player, totalPrice("sell", each, quantity), sale.price);
    if (price === 0) refuse("not_accepted", "The shop would pay nothing for so little.");
    const currency = shop.currency as Kind;
    this.#checkStacks({ kind: currency }, price);
    sold.add(tx, player, { id: item.id, kind: item.kind, quantity, shop: shop.id, price });
    tx.add(currency, { parent: player.inventory }, { quantity: price });
    return price;
  }

  buyBack(tx: Transaction, player: Player, request: Sale): Item[] {
    const item = this.#parts.sold.of(player, request.shop).find(({ id }) => id === request.item);
    if (!item) refuse("not_found", `The shop no longer has ${quote(request.item)}.`);
    this.#charge(tx, player, this.#shopOf(request), item.price);
    const moved = tx.move(item.id, { parent: player.inventory });
    const isLeft = tx.item(item.id) && tx.inventoryOf(item.id)?.id !== player.inventory;
    return isLeft ? refuse("no_space", "Not all of it fits.") : moved;
  }

  #agree(player: Player, price: number, seen: number | undefined): number {
    if (seen !== undefined && seen !== price) {
      this.onStale(player);
      refuse("stale", `The price is ${price}, not ${seen}.`);
    }
    return price > LIMITS.stack ? refuse("too_many_items", `A deal is for at most ${LIMITS.stack}.`) : price;
  }

  #charge(tx: Transaction, player: Player, { currency }: ShopDefinition, price: number): void {
    if (price > 0) tx.spend(currency as Kind, { parent: player.inventory }, { quantity: price });
  }

  #shopOf({ shop }: { readonly shop: string }): ShopDefinition {
    return this.#parts.host.reads.catalog.shop(shop) as ShopDefinition;
  }

  #offerOf(purchase: Purchase): OfferDefinition {
    const offer = this.#shopOf(purchase).sells.find(({ id }) => id === purchase.offer);
    return offer ?? refuse("not_found", `${quote(purchase.shop)} has no offer ${quote(purchase.offer)}.`);
  }

  #checkStacks(made: ItemTree, times: number): void {
    if (this.#stacksIn(made, times) <= LIMITS.craftedItems) return;
    refuse("too_many_items", `One deal makes at most ${LIMITS.craftedItems} stacks.`);
  }

  #stacksIn({ kind, quantity = 1, contents = [] }: ItemTree, times: number): number {
    const own = Math.ceil((quantity * times) / (this.#parts.host.reads.catalog.definition(kind)?.maxStack ?? 1));
    return contents.reduce((sum, inside) => sum + times * this.#stacksIn(inside, 1), own);
  }
}
