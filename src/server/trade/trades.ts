import { notFound } from "../../engine/arguments.ts";
import { type Change, inventoriesTouched } from "../../engine/changes.ts";
import { type Outcome, type Refusal, refusal } from "../../engine/outcome.ts";
import type { TradeRequest } from "../../protocol/messages.ts";
import { NO_TRADE, type TradeState } from "../../protocol/trade-verbs.ts";
import type { Players } from "../players/players.ts";
import type { Session } from "../players/session.ts";
import type { RoomEngine } from "../room-engine.ts";
import { DONE } from "../saving/saver.ts";
import type { Saving } from "../saving/saving.ts";
import { exchange, setAside } from "./exchange.ts";
import type { Nearness } from "./nearness.ts";
import { Trader } from "./trader.ts";

export interface TradesParts {
  readonly engine: RoomEngine;
  readonly saving: Saving;
  readonly players: Players;
  readonly nearness: Nearness;
}

type Pair = readonly [own: Trader, partner: Trader];

const NOT_TRADING = Object.freeze(refusal("not_found", "The player has no open trade."));

/** Who is trading with whom. Offers only name items, so there is nothing to give back when a trade ends. */
export class Trades {
  /** Gets the session id of each player whose state has changed. */
  onChange: (sessionId: string) => void = () => {};
  readonly #parts: TradesParts;
  /** By inventory id. */
  readonly #traders = new Map<string, Trader>();
  /** Those who are asking or have a trade open. */
  readonly #engaged = new Set<Trader>();
  /** Counted for the whole room, so that no acceptance fits a later trade. */
  #revision = 0;

  constructor(parts: TradesParts) {
    this.#parts = parts;
    parts.engine.observe((changes) => {
      if (this.#engaged.size > 0) this.#follow(changes);
    });
  }

  stateOf(session: Session | undefined): TradeState {
    const trader = session && this.#traders.get(session.inventory);
    return trader && trader.session === session ? trader.state() : NO_TRADE;
  }

  /** How many items a player is offering. Any request of theirs may have them all gone through. */
  sizeOf({ inventory }: Session): number {
    return this.#traders.get(inventory)?.size() ?? 0;
  }

  perform(session: Session, request: TradeRequest): Outcome<void> | Promise<Outcome<void>> {
    const own = this.#traderOf(session);
    for (const trader of [own, ...own.askedBy]) this.#endIfApart(trader);
    if (request.verb === "tradeRequest") return this.#request(own, request.partner);
    if (request.verb === "tradeCancel") {
      if (own.status === "saving") return refusal("busy", "The exchange has been made, and is being saved.");
      for (const trader of own.status === "open" ? [own] : [own, ...own.askedBy]) this.#cancel(trader);
      return DONE;
    }
    if (own.status !== "open" || !own.partner) return NOT_TRADING;
    const pair = [own, own.partner] as const;
    return request.verb === "tradeOffer" ? this.#offer(pair, request.items) : this.#accept(pair, request.revision);
  }

  /** Before each patch. */
  tick(): void {
    for (const trader of this.#engaged) this.#endIfApart(trader);
  }

  onLeave(session: Session): void {
    const own = this.#traders.get(session.inventory);
    if (own?.session !== session) return;
    for (const trader of [own, ...own.askedBy]) this.#cancel(trader);
    this.#traders.delete(session.inventory);
    own.partner = undefined;
  }

  #request(own: Trader, sessionId: string): Outcome<void> {
    const { players, nearness } = this.#parts;
    const other = players.sessions.get(sessionId);
    if (other === own.session) return refusal("bad_request", "A player cannot trade with themselves.");
    if (own.status === "open" && own.partner?.session === other) return DONE;
    if (own.status === "open" || own.status === "saving") return refusal("busy", "The player is in another trade.");
    if (!nearness.connectionOf(own.session)) return refusal("disconnected", "The player is not connected.");
    const refused = other?.joined ? nearness.check(own.session, other) : notFound(sessionId);
    if (refused) return refused;

    this.#cancel(own);
    const partner = this.#traderOf(other as Session);
    Object.assign(own, { partner, connection: nearness.connectionOf(own.session), refusal: undefined });
    this.#engaged.add(own);
    if (own.askedBy.delete(partner)) {
      own.status = partner.status = "open";
      this.#revise([own, partner]);
    } else {
      own.status = "asking";
      partner.askedBy.add(own);
      this.#announce([own, partner]);
    }
    return DONE;
  }

  #offer(pair: Pair, ids: readonly string[]): Outcome<void> {
    const [own, partner] = pair;
    const { engine } = this.#parts;
    const foreign = ids.find((id) => !own.owns(id));
    if (foreign !== undefined) return notFound(foreign);
    const offered = own.outermost(ids);
    if (offered.size === own.offered.size && [...offered].every((id) => own.offered.has(id))) return DONE;
    const delivery = { items: [...offered], to: partner.session.inventory };
    const trial = engine.can((tx) => setAside(tx, delivery, engine.tree.newId()), { asker: own.session.hold });
    if (!trial.ok) return trial;
    own.offered = offered;
    this.#revise(pair);
    return DONE;
  }

  #accept(pair: Pair, revision: number): Outcome<void> | Promise<Outcome<void>> {
    const [own, partner] = pair;
    if (revision !== own.revision) return refusal("stale", "An offer has changed since the player saw it.");
    own.accepted = true;
    this.#announce(pair);
    return partner.accepted ? this.#exchange(pair) : DONE;
  }

  async #exchange(pair: Pair): Promise<Outcome<void>> {
    const { engine, saving } = this.#parts;
    const [own, partner] = pair;
    const deliveries = [
      { items: [...own.offered], to: partner.session.inventory },
      { items: [...partner.offered], to: own.session.inventory },
    ];
    // Before the transaction, whose listeners may make requests of their own.
    for (const trader of pair) trader.status = "saving";
    let outcome: Outcome<void> = refusal("server_error", "The exchange threw.");
    try {
      const options = { reason: "trade", asker: own.session.hold };
      outcome = engine.transact((tx) => exchange(tx, deliveries, () => engine.tree.newId()), options);
    } finally {
      if (!outcome.ok) this.#reopen(pair, outcome);
    }
    if (!outcome.ok) return outcome;
    for (const trader of pair) this.#close(trader, "saving");
    const saved = await saving.saved();
    for (const trader of pair) {
      this.#close(trader, saved.ok ? "done" : "cancelled");
      trader.refusal = saved.ok ? undefined : saved.code;
    }
    return saved;
  }

  /** Both must accept again, so that making room does not complete a trade that one of them has given up on. */
  #reopen(pair: Pair, { code }: Refusal): void {
    this.#revise(pair);
    for (const trader of pair) Object.assign(trader, { status: "open", refusal: code });
  }

  #follow(changes: readonly Change[]): void {
    for (const inventory of inventoriesTouched(changes)) {
      const trader = this.#traders.get(inventory);
      if (trader?.status === "open" && trader.follow(changes)) this.#revise([trader, trader.partner as Trader]);
    }
  }

  /** Voids both acceptances. */
  #revise(pair: Pair): void {
    const revision = ++this.#revision;
    for (const trader of pair) Object.assign(trader, { revision, accepted: false, refusal: undefined });
    this.#announce(pair);
  }

  #endIfApart(trader: Trader): void {
    const { nearness } = this.#parts;
    const { partner } = trader;
    if (!partner || !this.#engaged.has(trader)) return;
    const present = trader.status === "open" ? [trader, partner] : [trader];
    const dropped = present.some(({ session, connection }) => nearness.connectionOf(session) !== connection);
    if (dropped || nearness.check(trader.session, partner.session)) this.#cancel(trader);
  }

  #cancel(trader: Trader): void {
    const { status, partner } = trader;
    if (!partner || (status !== "asking" && status !== "open")) return;
    partner.askedBy.delete(trader);
    for (const each of status === "open" ? [trader, partner] : [trader]) this.#close(each, "cancelled");
    this.#announce([trader, partner]);
  }

  #close(trader: Trader, status: TradeState["status"]): void {
    Object.assign(trader, { status, accepted: false, offered: new Set(), refusal: undefined, connection: undefined });
    this.#engaged.delete(trader);
    this.onChange(trader.session.sessionId);
  }

  #announce(pair: Pair): void {
    for (const { session } of pair) this.onChange(session.sessionId);
  }

  #traderOf(session: Session): Trader {
    const trader = this.#traders.get(session.inventory) ?? new Trader(session, this.#parts.engine);
    this.#traders.set(session.inventory, trader);
    return trader;
  }
}
