import type { Outcome } from "../engine/outcome.ts";
import type { Tree } from "../engine/tree.ts";
import { type Inbox, inboxOf, type OpenedInventory, type UnavailableItem } from "../protocol/records.ts";
import type { Request } from "../verbs/define-verb.ts";
import type { Player } from "../verbs/player.ts";
import type { MarketTerms } from "./market/market-verbs.ts";
import type { MarketApi } from "./market/verbs.ts";
import { PlayerVerbs } from "./player-verbs.ts";
import type { Shop } from "./shops/records.ts";
import type { ShopsApi } from "./shops/verbs.ts";
import { NO_TRADE, type TradeState } from "./trade/trade-verbs.ts";
import type { TradeApi } from "./trade/verbs.ts";

interface Room {
  readonly tree: Tree;
  use<Api>(module: string): Api | undefined;
  request(request: Request): Promise<Outcome<unknown>>;
}

/**
 * A player for server code. The reads reach only the inventories that their client sees. The verbs have the same
 * checks as their client's, and resolve once they are saved.
 */
export class InventoryPlayer extends PlayerVerbs {
  readonly id: string;
  /** Whether the room that had their inventory before ended without releasing it, as in a crash. */
  readonly lastRoomCrashed: boolean;
  readonly #player: Player & { readonly unavailable: readonly UnavailableItem[] };
  readonly #room: Room;

  constructor(player: Player & { readonly unavailable: readonly UnavailableItem[] }, room: Room) {
    super(
      () => room.tree,
      (id) => id === player.inventory || id === player.inbox || player.opened.has(id),
    );
    this.id = player.inventory;
    this.lastRoomCrashed = player.lastRoomCrashed;
    this.#player = player;
    this.#room = room;
  }

  /** The id under which their inventory is saved, if they have one. Never send it to a client. */
  get owner(): Player["owner"] {
    return this.#player.owner;
  }

  inbox(): Inbox {
    const { inbox, unavailable } = this.#player;
    return inboxOf(this, inbox, unavailable);
  }

  opened(): readonly OpenedInventory[] {
    return [...this.#player.opened].map(([id, opened]) => ({ id, parent: opened.bag ?? id, ...opened }));
  }

  protected openedShops(): readonly Shop[] {
    return this.#room.use<ShopsApi>("shops")?.openedBy(this.#player) ?? [];
  }

  protected tradeState(): TradeState {
    return this.#room.use<TradeApi>("trade")?.stateOf(this.#player) ?? NO_TRADE;
  }

  protected marketTerms(): MarketTerms | undefined {
    return this.#room.use<MarketApi>("market")?.terms;
  }

  protected request<T>(request: Request): Promise<Outcome<T>> {
    return this.#room.request(request) as Promise<Outcome<T>>;
  }
}
