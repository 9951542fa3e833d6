import { notFound } from "../../engine/arguments.ts";
import { type Change, inventoriesTouched } from "../../engine/changes.ts";
import { DONE, type Outcome, type Refusal, refusal } from "../../engine/outcome.ts";
import type { Host } from "../../server/host/module.ts";
import type { Player } from "../../verbs/player.ts";
import { exchange, setAside } from "./exchange.ts";
import type { NearnessCheck } from "./nearness.ts";
import { NO_TRADE, type TradeState } from "./trade-verbs.ts";
import { Trader } from "./trader.ts";
import type { Offered, TradeApi } from "./verbs.ts";

type Pair = readonly [own: Trader, partner: Trader];

const NOT_TRADING = Object.freeze(refusal("not_found", "The player has no open trade."));

/** Who is trading with whom. Offers only name items, so there is nothing to give back when a trade ends. */
export class Trades implements TradeApi {
  readonly #host: Host;
  readonly #checkNearness: NearnessCheck;
  readonly #onChange: (sessionId: string) => void;
  /** By inventory id. */
  readonly #traders = new Map<string, Trader>();
  /** Those who are asking or have a trade open. */
  readonly #engaged = new Set<Trader>();
  /** Counted for the whole room, so that no acceptance fits a later trade. */
  #revision = 0;

  /** `onChange` gets the session id of each player whose state has changed. */
  constructor(host: Host, checkNearness: NearnessCheck, onChange: (sessionId: string) => void) {
    this.#host = host;
    this.#checkNearness = checkNearness;
    this.#onChange = onChange;
  }

  stateOf(player: Player | undefined): TradeState {
    const trader = player && this.#traders.get(player.inventory);
    return trader && trader.player === player ? trader.state() : NO_TRADE;
  }

  /** How many items a player is offering. Any request of theirs may have them all gone through. */
  sizeOf({ inventory }: Player): number {
    return this.#traders.get(inventory)?.size() ?? 0;
  }

  cancel(player: Player): Outcome<void> {
    const own = this.#current(player);
    if (own.status === "saving") return refusal("busy", "The exchange has been made, and is being saved.");
    for (const trader of own.status === "open" ? [own] : [own, ...own.askedBy]) this.#cancel(trader);
    return DONE;
  }

  decline(player: Player, sessionId: string): Outcome<void> {
    const own = this.#current(player);
    if (own.status === "asking" && own.partner?.player.sessionId === sessionId) this.#cancel(own);
    for (const asker of own.askedBy) if (asker.player.sessionId === sessionId) this.#cancel(asker);
    return DONE;
  }

  endThoseApart(): void {
    for (const trader of this.#engaged) this.#endIfApart(trader);
  }

  forget(player: Player): void {
    const own = this.#traders.get(player.inventory);
    if (own?.player !== player) return;
    for (const trader of [own, ...own.askedBy]) this.#cancel(trader);
    this.#traders.delete(player.inventory);
    own.partner = undefined;
  }

  request(player: Player, sessionId: string): Outcome<void> {
    const [own, other] = [this.#current(player), this.#host.players.get(sessionId)];
    if (other === own.player) return refusal("bad_request", "A player cannot trade with themselves.");
    if (own.status === "open" && own.partner?.player === other) return DONE;
    if (own.status === "open" || own.status === "saving") return refusal("busy", "The player is in another trade.");
    if (!player.connected) return refusal("disconnected", "The player is not connected.");
    const refused = other ? this.#checkNearness(player, other) : notFound(sessionId);
    if (refused) return refused;

    this.#cancel(own);
    const partner = this.#traderOf(other as Player);
    Object.assign(own, { partner, connection: player.client, refusal: undefined });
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

  offerOf(player: Player): Offered {
    return this.#current(player).offered;
  }

  /** Takes items that are the player's own. */
  offer(player: Player, wanted: Offered): Outcome<void> {
    const pair = this.#pairOf(player);
    if (!pair) return NOT_TRADING;
    const [own, partner] = pair;
    const offered = new Map(Array.from(own.outermost(wanted.keys()), (id) => [id, wanted.get(id)]));
    const same = [...offered].every(([id, quantity]) => own.offered.has(id) && own.offered.get(id) === quantity);
    if (same && offered.size === own.offered.size) return DONE;
    const delivery = { items: offered, to: partner.player.inventory };
    const trial = this.#host.can((tx) => setAside(tx, delivery, this.#host.newId()), { players: [player] });
    if (!trial.ok) return trial;
    own.offered = offered;
    this.#revise(pair);
    return DONE;
  }

  accept(player: Player, revision: number): Outcome<void> | Promise<Outcome<void>> {
    const pair = this.#pairOf(player);
    if (!pair) return NOT_TRADING;
    const [own, partner] = pair;
    if (revision !== own.revision) return refusal("stale", "An offer has changed since the player saw it.");
    own.accepted = true;
    this.#announce(pair);
    return partner.accepted ? this.#exchange(pair) : DONE;
  }

  async #exchange(pair: Pair): Promise<Outcome<void>> {
    const host = this.#host;
    const [own, partner] = pair;
    const deliveries = [
      { items: own.offered, to: partner.player.inventory },
      { items: partner.offered, to: own.player.inventory },
    ];
    // Before the transaction, whose listeners may make requests of their own.
    for (const trader of pair) trader.status = "saving";
    let outcome: Outcome<void> = refusal("server_error", "The exchange threw.");
    const progress: { receiver?: string } = {};
    try {
      const options = { reason: "trade", players: [own.player, partner.player] };
      outcome = host.transact((tx) => exchange(tx, deliveries, host.newId, progress), options);
    } finally {
      if (!outcome.ok) this.#reopen(pair, outcome, progress.receiver);
    }
    if (!outcome.ok) return outcome;
    for (const trader of pair) this.#close(trader, "saving");
    const saved = await host.saved();
    for (const trader of pair) {
      this.#close(trader, saved.ok ? "done" : "cancelled");
      trader.refusal = saved.ok ? undefined : { refusal: saved.code };
    }
    return saved;
  }

  /** Both must accept again, so that making room does not complete a trade that one of them has given up on. */
  #reopen(pair: Pair, { code, details }: Refusal, receiver: string | undefined): void {
    this.#revise(pair);
    for (const trader of pair) {
      const own = trader.player.inventory === receiver;
      trader.status = "open";
      trader.refusal = {
        refusal: code,
        ...(receiver !== undefined && { refusalSide: own ? "mine" : "theirs" }),
        ...(own && details && { refusalDetails: details }),
      };
    }
  }

  follow(changes: readonly Change[]): void {
    if (this.#engaged.size === 0) return;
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
    const { partner } = trader;
    if (!partner || !this.#engaged.has(trader)) return;
    const present = trader.status === "open" ? [trader, partner] : [trader];
    const dropped = present.some(({ player, connection }) => !player.connected || player.client !== connection);
    if (dropped || this.#checkNearness(trader.player, partner.player)) this.#cancel(trader);
  }

  #cancel(trader: Trader): void {
    const { status, partner } = trader;
    if (!partner || (status !== "asking" && status !== "open")) return;
    partner.askedBy.delete(trader);
    for (const each of status === "open" ? [trader, partner] : [trader]) this.#close(each, "cancelled");
    this.#announce([trader, partner]);
  }

  #close(trader: Trader, status: TradeState["status"]): void {
    Object.assign(trader, { status, accepted: false, offered: new Map(), refusal: undefined, connection: undefined });
    this.#engaged.delete(trader);
    this.#onChange(trader.player.sessionId);
  }

  #announce(pair: Pair): void {
    for (const { player } of pair) this.#onChange(player.sessionId);
  }

  /** A player's side, once the trades and requests of those who have parted are ended. */
  #current(player: Player): Trader {
    const own = this.#traderOf(player);
    for (const trader of [own, ...own.askedBy]) this.#endIfApart(trader);
    return own;
  }

  #pairOf(player: Player): Pair | undefined {
    const own = this.#current(player);
    return own.status === "open" && own.partner ? [own, own.partner] : undefined;
  }

  #traderOf(player: Player): Trader {
    const trader = this.#traders.get(player.inventory) ?? new Trader(player, this.#host.reads);
    this.#traders.set(player.inventory, trader);
    return trader;
  }
}
