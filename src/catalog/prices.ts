// What definitions say that things cost. The server, clients and `check` all work prices out here.

import type { Catalog, ItemLike } from "./catalog.ts";
import type { ItemState, ItemTree, OfferDefinition, ShopDefinition } from "./definitions.ts";
import { passesFilter } from "./filter.ts";
import { consumable } from "./fragments/consumable.ts";
import { durability } from "./fragments/durability.ts";
import { value } from "./fragments/value.ts";
import { matches } from "./selector.ts";

/** The share of a total that may be an error of binary fractions: 100 at 0.07 come to a little over 7. */
const NOISE = 1e-13;

/** The `item/value` of one unit, lowered by its wear and by the uses spent. Its parts are not counted. */
export function unitValue(catalog: Catalog, item: ItemLike): number {
  const [wear, uses] = [catalog.read(item, durability), catalog.read(item, consumable)];
  const shareOf = (left: number | undefined, max = 1): number => Math.min(1, (left ?? max) / max);
  return (
    (catalog.read(item, value)?.settings.price ?? 0) *
    shareOf(wear?.state.durability, wear?.settings.max) *
    shareOf(uses?.state.usesRemaining, uses?.settings.uses)
  );
}

/** The price of one purchase, before any hook. */
export function listPrice(catalog: Catalog, offer: OfferDefinition): number {
  const worth = ({ kind, state = {}, quantity = 1, contents = [] }: ItemTree): number =>
    contents.reduce(
      (sum, inside) => sum + worth(inside),
      unitValue(catalog, { kind, state: state as ItemState }) * quantity,
    );
  return offer.price ?? (offer.barter.length > 0 ? 0 : worth(offer));
}

/** Whether an item passes a shop's filter. No shop buys its own currency. */
export function shopAccepts(catalog: Catalog, { buys, currency }: ShopDefinition, item: ItemLike): boolean {
  if (!buys || item.kind === currency || !passesFilter(buys, item.kind)) return false;
  return matches(catalog, { kind: item.kind, state: buys.state }, item);
}

/** Rounded against the player, so that several small deals never beat one large one. */
export function totalPrice(side: "buy" | "sell", price: number, quantity: number): number {
  return side === "buy" ? Math.ceil(price * quantity * (1 - NOISE)) : Math.floor(price * quantity * (1 + NOISE));
}
