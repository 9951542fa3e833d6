import { type ReactNode, useState } from "react";
import type { Ingredient } from "../../catalog/definitions.ts";
import { totalPrice } from "../../catalog/prices.ts";
import type { InventoryClient } from "../../client/inventory-client.ts";
import type { Outcome } from "../../engine/outcome.ts";
import type { Item } from "../../engine/records.ts";
import type { Shop } from "../../modules/shops/records.ts";
import type { ShownItem } from "../../ui/ui.ts";
import { ItemTile } from "../components/item-tile.tsx";
import { useUi, useWords } from "../ui/context.ts";

export type ShopTab = "buy" | "sell" | "buyBack";

export interface Deal {
  readonly key: string;
  readonly item: ShownItem;
  /** Of one. */
  readonly price: number | undefined;
  readonly barter?: readonly Ingredient[];
  /** How many there are to choose from. Default: any number. */
  readonly left?: number;
  /** Whether it was on the list, and is no longer to be had. */
  readonly isGone?: boolean;
  make(quantity: number, price: number): Promise<Outcome<unknown>>;
}

export function dealsOf(inventory: InventoryClient, shop: Shop, tab: ShopTab): Deal[] {
  const { shops } = inventory;
  if (tab === "buy") {
    return shop.offers.map(({ id, kind, quantity: units, state, price, barter, stock, limit }) => ({
      key: id,
      item: { kind, quantity: units, state },
      price,
      barter,
      left: stock === undefined ? limit : Math.min(stock, limit ?? stock),
      make: (quantity, seen) => shops.buy(shop.id, id, { quantity, price: seen }),
    }));
  }
  if (tab === "buyBack") {
    return shop.sold.toReversed().map(({ price, id, ...item }) => ({
      key: id,
      item,
      price,
      left: 1,
      make: () => shops.buyBack(shop.id, id),
    }));
  }
  // What is worn or attached is left out, so that a slip cannot sell it.
  const isLoose = ({ place }: Item): boolean =>
    inventory
      .containers(place.parent)
      .some(({ name, type, attachment }) => name === place.container && type !== "equipment" && !attachment);
  return inventory
    .items(inventory.id)
    .filter((item) => item.id in shop.sellPrices && isLoose(item))
    .map((item) => ({
      key: item.id,
      item,
      price: shop.sellPrices[item.id],
      left: item.quantity,
      make: (quantity, seen) => shops.sell(shop.id, item.id, { quantity, price: seen }),
    }));
}

interface ShopRowProps {
  readonly deal: Deal;
  readonly tab: ShopTab;
  readonly coins: number;
}

export function ShopRow({ deal, tab, coins }: ShopRowProps): ReactNode {
  const [ui, words] = [useUi(), useWords()];
  const { item, price, barter = [], left = Infinity, isGone } = deal;
  const [typed, setTyped] = useState<string>();
  const [pending, setPending] = useState(false);
  const name = ui.nameOf(item);
  const amount = typed ?? String(tab === "sell" ? left : 1);
  const quantity = Math.max(1, Math.min(left, Math.floor(Number(amount)) || 1));
  const total = totalPrice(tab === "sell" ? "sell" : "buy", price ?? 0, quantity);
  const isOffered = !isGone && left > 0 && price !== undefined;
  const canDeal = isOffered && (tab === "sell" ? total > 0 : total <= coins);
  const notes = barter.map(({ kind, filter = "", quantity: units }) => {
    const what = kind === undefined ? words.title(filter.replace(/\/$/, "")) : ui.nameOf({ kind });
    return words.amountOf(what, units * quantity);
  });
  if (tab === "buy" && left < Infinity) notes.push(left === 0 ? words.soldOut : words.left(left));

  const make = async (): Promise<void> => {
    if (pending || !canDeal) return;
    setPending(true);
    const { ok } = await ui.report(item, deal.make(quantity, total), tab === "sell" ? "drop" : "pickup");
    setPending(false);
    if (ok) setTyped(undefined);
  };
  return (
    <li className="inventory-deal" data-deal={deal.key} data-gone={!isOffered || undefined}>
      <ItemTile item={item} />
      <span>
        <strong title={name}>{name}</strong>
        <small title={notes.join(", ")}>{notes.join(", ")}</small>
      </span>
      {isOffered && left > 1 && (
        <input
          type="number"
          inputMode="numeric"
          min={1}
          max={left < Infinity ? left : undefined}
          aria-label={words.howMany(name)}
          value={amount}
          onChange={({ currentTarget }) => setTyped(currentTarget.value)}
        />
      )}
      {/* Not `disabled`, which would take the focus away. */}
      <button
        type="button"
        className="inventory-button"
        aria-label={words.deal(words[tab], name, total)}
        aria-disabled={!canDeal}
        aria-busy={pending}
        onKeyDown={(event) => event.repeat && event.key === "Enter" && event.preventDefault()}
        onClick={make}
      >
        {words[tab]} {isOffered && total > 0 && <b>{words.forPrice(total)}</b>}
      </button>
    </li>
  );
}
