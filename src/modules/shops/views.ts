import type { ShopDefinition } from "../../catalog/definitions.ts";
import type { Json } from "../../catalog/json.ts";
import { inventoriesTouched } from "../../engine/changes.ts";
import { isFixed } from "../../engine/fixed.ts";
import { logError } from "../../log.ts";
import type { JsonMap } from "../../server/replication/json-map.ts";
import type { Player } from "../../verbs/player.ts";
import type { Access } from "./access.ts";
import type { DealParts, Deals } from "./deals.ts";
import { joinParts, listingOf, type Shop, type ShopParts, type Terms } from "./records.ts";

/** One player's sight of one shop. */
interface View {
  readonly keys: readonly [listing: string, terms: string, selling: string];
  /** When its terms must be worked out again. */
  termsDueAt: number;
  sellingIsDue: boolean;
}

/** Replicates each open shop to its player, and works prices out again when something that they follow has changed. */
export class Views {
  readonly #parts: DealParts & { readonly access: Access; readonly deals: Deals };
  readonly #map: JsonMap;
  readonly #views = new Map<Player, Map<ShopDefinition, View>>();
  readonly #listed = new Set<ShopDefinition>();
  /** Inventories that have changed since the last patch. */
  readonly #touched = new Set<string | undefined>();
  #hasFailed = false;

  constructor(parts: DealParts & { readonly access: Access; readonly deals: Deals }) {
    const { host } = parts;
    this.#parts = parts;
    this.#map = host.replicatedMap({
      audience: (player) => [...(this.#views.get(player)?.values() ?? [])].flatMap(({ keys }) => keys),
    });
    host.on("changes", (changes) => {
      if (this.#views.size > 0) for (const id of inventoriesTouched(changes)) this.#touched.add(id);
    });
    host.on("tick", (now) => {
      for (const player of host.players.active()) this.#update(player, now);
      this.#touched.clear();
    });
    host.on("leave", (player) => this.#keepOnly(player, undefined));
    // Any change of theirs prices all of their items again.
    host.addCost((player) => (this.#views.has(player) ? host.reads.itemCount(player.inventory) : 0));
  }

  /** For the server's own reads. */
  of(player: Player): Shop[] {
    const { access, stocks } = this.#parts;
    const shops = [...(access.shopsOf(player) ?? [])].filter(({ id }) => stocks.isReady(id));
    return joinParts(
      shops.flatMap((shop) => [listingOf(shop), this.#terms(player, shop), this.#selling(player, shop)]),
    );
  }

  refresh(players: Iterable<Player> = this.#views.keys()): void {
    for (const { inventory } of players) this.#touched.add(inventory);
  }

  #update(player: Player, now: number): void {
    const { access, stocks, sold } = this.#parts;
    const shops = access.shopsOf(player);
    this.#keepOnly(player, shops);
    if (!shops) return;
    const hasChanged = this.#touched.has(player.inventory) || this.#touched.has(sold.inventoryOf(player));
    for (const shop of shops) {
      void stocks.load(shop.id);
      const view = this.#views.get(player)?.get(shop) ?? (stocks.isReady(shop.id) && this.#open(player, shop));
      if (!view) continue;
      if (hasChanged || this.#touched.has(stocks.inventoryOf(shop.id)) || !stocks.isReady(shop.id)) view.termsDueAt = 0;
      if (now >= view.termsDueAt && stocks.isReady(shop.id)) {
        const part = this.#terms(player, shop);
        view.termsDueAt = Math.min(...part.terms.map(({ restockAt = Infinity }) => restockAt));
        this.#set(view.keys[1], part);
      }
      if (hasChanged || view.sellingIsDue) this.#set(view.keys[2], this.#selling(player, shop));
      view.sellingIsDue = false;
    }
  }

  #open(player: Player, shop: ShopDefinition): View {
    const own = `${player.sessionId} ${shop.id}`;
    const view: View = {
      keys: [`listing ${shop.id}`, `terms ${own}`, `selling ${own}`],
      termsDueAt: 0,
      sellingIsDue: true,
    };
    if (!this.#listed.has(shop)) this.#set(view.keys[0], listingOf(shop));
    this.#listed.add(shop);
    this.#views.set(player, (this.#views.get(player) ?? new Map()).set(shop, view));
    return view;
  }

  #keepOnly(player: Player, shops: ReadonlySet<ShopDefinition> | undefined): void {
    const views = this.#views.get(player);
    if (!views) return;
    for (const [shop, { keys }] of views) {
      if (shops?.has(shop)) continue;
      for (const key of keys.slice(1)) this.#map.delete(key);
      views.delete(shop);
    }
    if (views.size === 0) this.#views.delete(player);
  }

  #terms(player: Player, shop: ShopDefinition): Pick<ShopParts, "id" | "terms"> {
    const { pricing, deals } = this.#parts;
    const terms = shop.sells.map((offer): Terms => {
      const { stock, limit } = deals.quotasOf(player, shop, offer);
      const restockAt = Math.min(stock?.until ?? Infinity, limit?.until ?? Infinity);
      const price = this.#guarded(() => pricing.ofOffer(player, shop, offer));
      return {
        ...(price !== undefined && { price }),
        ...(stock && { stock: stock.left }),
        ...(limit && { limit: limit.left }),
        ...(restockAt < Infinity && { restockAt }),
      };
    });
    return { id: shop.id, terms };
  }

  #selling(player: Player, shop: ShopDefinition): Pick<ShopParts, "id" | "sellPrices" | "sold"> {
    const { host, pricing, sold } = this.#parts;
    const sellPrices: Record<string, number> = {};
    for (const item of shop.buys ? host.reads.items(player.inventory) : []) {
      const price = this.#guarded(() => pricing.ofItem(player, shop, item));
      if (price !== undefined && !isFixed(host.reads, item)) sellPrices[item.id] = price;
    }
    return { id: shop.id, sellPrices, sold: sold.of(player, shop.id) };
  }

  /** A hook's fault takes one price away, and no more. */
  #guarded(price: () => number | undefined): number | undefined {
    try {
      return price();
    } catch (error) {
      if (!this.#hasFailed) logError("The shops' price hook failed. This is logged once.", error);
      this.#hasFailed = true;
      return undefined;
    }
  }

  #set(key: string, part: Partial<ShopParts>): void {
    this.#map.set(key, part as Json);
  }
}
