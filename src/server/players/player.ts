import type { Outcome } from "../../engine/outcome.ts";
import type { InventoryRequest } from "../../protocol/messages.ts";
import { type Inbox, type OpenedInventory, PlayerVerbs } from "../../protocol/player-verbs.ts";
import { NO_TRADE, type TradeState } from "../../protocol/trade-verbs.ts";
import type { Requests } from "../requests/requests.ts";
import type { RoomEngine } from "../room-engine.ts";
import type { Trades } from "../trade/trades.ts";
import type { Session } from "./session.ts";

interface PlayerParts {
  readonly engine: RoomEngine;
  readonly requests: Requests;
  readonly trades: Trades | undefined;
}

/**
 * A player for server code. The reads reach only the inventories that their client sees, and the verbs pass the gate like the client's
 * and resolve once they are saved.
 */
export class InventoryPlayer extends PlayerVerbs {
  readonly id: string;
  readonly #session: Session;
  readonly #parts: PlayerParts;

  constructor(session: Session, parts: PlayerParts) {
    super(
      () => parts.engine.tree,
      (id) => id === session.inventory || id === session.inbox || session.opened.has(id),
    );
    this.id = session.inventory;
    this.#session = session;
    this.#parts = parts;
  }

  inbox(): Inbox {
    const { inbox, unavailable } = this.#session;
    return { id: inbox, items: this.itemsIn({ parent: inbox }), unavailable };
  }

  opened(): readonly OpenedInventory[] {
    return [...this.#session.opened].map(([id, opened]) => ({ id, parent: opened.bag ?? id, ...opened }));
  }

  protected tradeState(): TradeState {
    return this.#parts.trades?.stateOf(this.#session) ?? NO_TRADE;
  }

  protected request<T>(request: InventoryRequest): Promise<Outcome<T>> {
    return this.#parts.requests.perform(this.#session, request) as Promise<Outcome<T>>;
  }
}
