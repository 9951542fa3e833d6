import type { Outcome, RefusalCode, RefusalDetails } from "../../engine/outcome.ts";
import type { Item, Place } from "../../engine/records.ts";
import { refuseSurplusArguments, resolveExcept } from "../../engine/surplus-arguments.ts";
import type { Request } from "../../verbs/define-verb.ts";
import { sendWithOptions } from "../../verbs/with-options.ts";

type TradeRequest = Request & Record<string, unknown>;

/** Only what lies inside an offered bag has a `place`. Of a stack that is offered in part, `quantity` is that part. */
export type OfferedItem = Omit<Item, "place"> & { readonly place?: Place };

export interface Offer {
  /** With the contents of bags, at any depth. */
  readonly items: readonly OfferedItem[];
  readonly accepted: boolean;
}

export interface TradeState {
  /** "done" and "cancelled" last until the player asks again. */
  readonly status: "none" | "asking" | "open" | "saving" | "done" | "cancelled";
  /** A session id, or "" until the player has asked someone. */
  readonly partner: string;
  /** The session ids of those who have asked this player. */
  readonly askedBy: readonly string[];
  /** Differs after every change to either offer. */
  readonly revision: number;
  readonly mine: Offer;
  readonly theirs: Offer;
  /** Why the exchange failed although both had accepted. */
  readonly refusal?: RefusalCode;
  /** Whose inventory could not take what it was to get, if that was why. */
  readonly refusalSide?: "mine" | "theirs";
  /** Only for the player's own side. */
  readonly refusalDetails?: RefusalDetails;
}

export const NO_OFFER: Offer = Object.freeze({ items: Object.freeze([]), accepted: false });

export const NO_TRADE: TradeState = Object.freeze({
  status: "none",
  partner: "",
  askedBy: Object.freeze([]),
  revision: 0,
  mine: NO_OFFER,
  theirs: NO_OFFER,
});

/** A player's side of trading. */
export class TradeVerbs {
  /** Safe to pass unbound. */
  readonly state: () => TradeState;
  readonly #send: (request: TradeRequest) => Promise<Outcome<void>>;

  constructor(state: () => TradeState, send: (request: TradeRequest) => Promise<Outcome<void>>) {
    this.state = state;
    this.#send = send;
  }

  /** Asks a player. The trade opens when each has asked the other. */
  request(sessionId: string): Promise<Outcome<void>> {
    return this.#send({ verb: "tradeRequest", partner: sessionId });
  }

  /** Replaces the player's offer. The items stay where they are until the exchange. */
  offer(
    itemIds: readonly string[],
    options?: { readonly quantities?: Readonly<Record<string, number>> },
  ): Promise<Outcome<void>> {
    return sendWithOptions(this.#send, { verb: "tradeOffer", items: itemIds }, options);
  }

  /** Puts an item, or part of a stack, in the offer as the server has it. For one that is there, it sets the quantity. */
  add(itemId: string, options?: { readonly quantity?: number }): Promise<Outcome<void>> {
    return sendWithOptions(this.#send, { verb: "tradeAdd", item: itemId }, options);
  }

  /** Takes an item out of the offer as the server has it. */
  remove(itemId: string): Promise<Outcome<void>> {
    return this.#send({ verb: "tradeRemove", item: itemId });
  }

  /** Accepts both offers as they were at a revision: pass the one that the player was looking at. */
  accept(revision: number = this.state().revision): Promise<Outcome<void>> {
    return this.#send({ verb: "tradeAccept", revision });
  }

  /** Turns down one player's request, or takes back the one made to them. Other requests stand. */
  decline(sessionId: string): Promise<Outcome<void>> {
    return this.#send({ verb: "tradeDecline", partner: sessionId });
  }

  /** Ends an open trade. Outside one, it takes back the player's request and turns down those of others. */
  cancel(): Promise<Outcome<void>> {
    return this.#send({ verb: "tradeCancel" });
  }
}

refuseSurplusArguments(TradeVerbs, { answer: resolveExcept(), lengths: { accept: 1 } });
