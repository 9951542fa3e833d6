import type { ItemSchema } from "../../../schema/index.ts";
import { decodeItem, decodeItemFields } from "../../protocol/decode.ts";
import { MapSnapshot } from "../../protocol/map-snapshot.ts";
import type { Patch } from "../../protocol/map-watch.ts";
import { idOf, keepList } from "../../protocol/stable.ts";
import type { ClientSideOf } from "../../verbs/define-verb.ts";
import { NO_TRADE, type Offer, type OfferedItem, type TradeState } from "./trade-verbs.ts";
import type { TRADE_VERBS } from "./verbs.ts";

function decodeOffered(entry: ItemSchema, id: string, { catalog }: Patch): OfferedItem {
  return (entry.parent ? decodeItem : decodeItemFields)(catalog, id, entry);
}

/** A player's trade state, which is the same frozen object until it changes. */
export class TradeClient {
  readonly verbs: readonly ClientSideOf<(typeof TRADE_VERBS)[number], "tradeAccept">[] = [
    { name: "tradeAccept", actsOn: () => this.state.mine.items.filter(({ place }) => !place).map(idOf) },
  ];
  state: TradeState = NO_TRADE;
  readonly #items = { mine: new MapSnapshot(decodeOffered), theirs: new MapSnapshot(decodeOffered) };

  /** Returns whether `state` is a new object. */
  sync(patch: Patch): boolean {
    const [entry, last] = [patch.root.trades?.get(patch.sessionId), this.state];
    const offer = (side: "mine" | "theirs", accepted: boolean): Offer => {
      const snapshot = this.#items[side];
      snapshot.sync(entry?.[side], patch);
      const same = snapshot.rows.length + last[side].items.length === 0 || snapshot.rows === last[side].items;
      return same && accepted === last[side].accepted ? last[side] : Object.freeze({ items: snapshot.rows, accepted });
    };
    const details = entry?.refusalDetails;
    const sameDetails = details === JSON.stringify(last.refusalDetails);
    const next = {
      status: entry?.status ?? NO_TRADE.status,
      partner: entry?.partner ?? "",
      askedBy: keepList(last.askedBy, [...(entry?.askedBy?.keys() ?? [])].sort()),
      revision: entry?.revision ?? 0,
      mine: offer("mine", entry?.accepted ?? false),
      theirs: offer("theirs", entry?.partnerAccepted ?? false),
      ...(entry?.refusal && { refusal: entry.refusal }),
      ...(entry?.refusalSide && { refusalSide: entry.refusalSide }),
      ...(details && { refusalDetails: sameDetails ? last.refusalDetails : Object.freeze(JSON.parse(details)) }),
    } as TradeState;
    const fields = Object.keys({ ...last, ...next }) as (keyof TradeState)[];
    if (fields.some((field) => last[field] !== next[field])) this.state = Object.freeze(next);
    return this.state !== last;
  }
}
