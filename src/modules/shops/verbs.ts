import { LIMITS } from "../../catalog/limits.ts";
import type { ShopId } from "../../catalog/names.ts";
import type { Item } from "../../engine/records.ts";
import type { Transaction } from "../../engine/transaction.ts";
import { defineVerb, type Steps, type VerbContext } from "../../verbs/define-verb.ts";
import type { Player } from "../../verbs/player.ts";
import type { Shop } from "./records.ts";

export interface Purchase {
  readonly shop: string;
  readonly offer: string;
  readonly quantity: number;
  readonly price?: number;
}

export interface Sale {
  readonly shop: string;
  readonly item: string;
  readonly quantity?: number;
  readonly price?: number;
}

/** What the module offers to its verbs. A client's types reach this, so it names none of the server's classes. */
export interface ShopsApi {
  readonly access: { authorize(context: VerbContext, shopId: string): void };
  readonly stocks: { isReady(shopId: string): boolean; load(shopId: string): Promise<unknown> };
  readonly deals: {
    costOf(player: Player, purchase: Purchase): number;
    buy(tx: Transaction, player: Player, purchase: Purchase): Item[];
    sell(tx: Transaction, player: Player, sale: Sale): number;
    buyBack(tx: Transaction, player: Player, sale: Sale): Item[];
  };
  close(sessionId: string, shopId: string): void;
  openedBy(player: Player): readonly Shop[];
}

const shopsOf = ({ use }: VerbContext): ShopsApi => use("shops");

const shopBuy = defineVerb({
  name: "shopBuy",
  input: (z, f) =>
    z.strictObject({
      shop: f.name<ShopId>(),
      offer: z.string().max(LIMITS.kindLength),
      quantity: f.quantity().default(1),
      price: z.number().optional(),
    }),
  authorize: (context, { shop }) => shopsOf(context).access.authorize(context, shop),
  cost: (context, input) => shopsOf(context).deals.costOf(context.player, input),
  plan(context, input): Steps<object, Item[]> {
    const { deals, stocks } = shopsOf(context);
    const buy: Steps<object, Item[]> = { run: ({ tx, player }) => deals.buy(tx, player, input) };
    if (stocks.isReady(input.shop)) return buy;
    // The request came before the stock of a shop that has only just been opened.
    let waited = false;
    return {
      wait: () => stocks.load(input.shop).then(() => (waited = true)),
      run: (running) => (waited && buy.run?.(running, input)) || [],
    };
  },
});

const shopSell = defineVerb({
  name: "shopSell",
  input: (z, f) =>
    z.strictObject({
      shop: f.name<ShopId>(),
      item: f.item("own"),
      quantity: f.quantity().optional(),
      price: z.number().optional(),
    }),
  authorize: (context, { shop }) => shopsOf(context).access.authorize(context, shop),
  run: (context, input) => shopsOf(context).deals.sell(context.tx, context.player, input),
});

const shopBuyBack = defineVerb({
  name: "shopBuyBack",
  input: (z, f) => z.strictObject({ shop: f.name<ShopId>(), item: f.name() }),
  authorize: (context, { shop }) => shopsOf(context).access.authorize(context, shop),
  run: (context, input) => shopsOf(context).deals.buyBack(context.tx, context.player, input),
});

const shopClose = defineVerb({
  name: "shopClose",
  input: (z, f) => z.strictObject({ shop: f.name<ShopId>() }),
  handle: (context, { shop }) => ({ ok: true, value: shopsOf(context).close(context.player.sessionId, shop) }),
});

export const SHOP_VERBS = [shopBuy, shopSell, shopBuyBack, shopClose] as const;
