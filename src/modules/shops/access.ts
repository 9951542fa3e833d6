import type { ShopDefinition } from "../../catalog/definitions.ts";
import { quote } from "../../catalog/json.ts";
import { refuse, refuseIf } from "../../engine/outcome.ts";
import type { Host } from "../../server/host/module.ts";
import type { VerbContext } from "../../verbs/define-verb.ts";
import type { Player } from "../../verbs/player.ts";

/** Who has which shop open: by the game's call, or by having one of its chests open. */
export class Access {
  readonly #host: Host;
  readonly #byChest: ReadonlyMap<string | undefined, readonly ShopDefinition[]>;
  readonly #granted = new WeakMap<Player, Set<ShopDefinition>>();

  constructor(host: Host) {
    this.#host = host;
    const withChests = host.reads.catalog.shops.filter(({ chest }) => chest !== undefined);
    this.#byChest = Map.groupBy(withChests, ({ chest }) => chest);
  }

  grant(player: Player, shop: ShopDefinition): void {
    this.#granted.set(player, (this.#granted.get(player) ?? new Set<ShopDefinition>()).add(shop));
  }

  close(player: Player, shop: ShopDefinition): void {
    const granted = this.#granted.get(player);
    if (granted?.delete(shop) && granted.size === 0) this.#granted.delete(player);
    for (const id of this.#chestsOf(player, shop)) player.close(id);
  }

  /** It is asked for each player before each patch, so it is quick for one who has nothing open. */
  shopsOf(player: Player): ReadonlySet<ShopDefinition> | undefined {
    let shops = this.#granted.get(player);
    if (player.opened.size === 0) return shops;
    for (const id of player.opened.keys()) {
      const here = this.#byChest.get(this.#host.reads.inventoryOf(id)?.template);
      if (here) shops = new Set([...(shops ?? []), ...here]);
    }
    return shops;
  }

  /** A shop that does not exist is refused like one that is not open. */
  authorize({ player, check }: VerbContext, shopId: string): void {
    const shop = this.#host.reads.catalog.shop(shopId);
    if (shop && this.#granted.get(player)?.has(shop)) return;
    const refusals = shop ? this.#chestsOf(player, shop).map((id) => check(id, "read")) : [];
    if (refusals.length === 0) refuse("not_found", `The player has no shop ${quote(shopId)} open.`);
    if (!refusals.includes(undefined)) refuseIf(refusals[0]);
  }

  #chestsOf({ opened }: Player, { chest }: ShopDefinition): string[] {
    return chest ? [...opened.keys()].filter((id) => this.#host.reads.inventoryOf(id)?.template === chest) : [];
  }
}
