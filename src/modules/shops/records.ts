// What a player sees of a shop. It is replicated in parts, so that a change to one does not send the others again.
import type { OfferDefinition, ShopDefinition } from "../../catalog/definitions.ts";
import type { HeldItem } from "../../protocol/records.ts";

/** An offer's terms for one player, now. */
export interface Terms {
  /** Of one purchase. Undefined if the game does not let this player buy it. */
  readonly price?: number;
  /** The purchases left in the shop, and for this player. Undefined is any number. */
  readonly stock?: number;
  readonly limit?: number;
  /** When the first of those two is whole again, in epoch milliseconds. */
  readonly restockAt?: number;
}

export type ShopOffer = Omit<OfferDefinition, keyof Terms | "restockMs"> & Terms;

/** Something that the player sold, and can buy back for what they got. */
export type SoldItem = HeldItem & { readonly price: number };

export interface Shop extends Pick<ShopDefinition, "id" | "name" | "currency" | "chest"> {
  readonly offers: readonly ShopOffer[];
  /** False if it buys nothing. */
  readonly buys: boolean;
  /** By id, what it pays for one unit of each item of the player's that it would buy. It may be a fraction. */
  readonly sellPrices: Readonly<Record<string, number>>;
  /** Oldest first. */
  readonly sold: readonly SoldItem[];
}

/** Each part has the `id`, and some of the other fields. */
export interface ShopParts extends Shop {
  /** In the order of `offers`. */
  readonly terms: readonly Terms[];
}

/** The part that is the same for all players. */
export function listingOf({ sells, buys, ...shop }: ShopDefinition): Omit<Shop, "sellPrices" | "sold"> {
  return { ...shop, buys: !!buys, offers: sells.map(({ price, stock, limit, restockMs, ...offer }) => offer) };
}

export function joinParts(parts: Iterable<Partial<ShopParts>>): Shop[] {
  const byId = new Map<unknown, ShopParts>();
  for (const part of parts) byId.set(part.id, { ...byId.get(part.id), ...part } as ShopParts);
  return Array.from(byId.values(), ({ terms, offers, ...shop }) => ({
    ...shop,
    offers: offers.map((offer, index) => ({ ...offer, ...terms[index] })),
  }));
}
