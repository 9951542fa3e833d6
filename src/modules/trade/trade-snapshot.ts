import type { ItemSchema, TradeSchema } from "../../../schema/index.ts";
import type { Catalog } from "../../catalog/catalog.ts";
import { decodeItem, decodeItemFields } from "../../protocol/decode.ts";
import { MapSnapshot, type TouchedRefs } from "../../protocol/map-snapshot.ts";
import { reuse } from "../../protocol/stable.ts";
import { NO_TRADE, type Offer, type OfferedItem, type TradeState } from "./trade-verbs.ts";

/** A player's trade state, which is the same frozen object until it changes. */
export class TradeSnapshot {
  state: TradeState = NO_TRADE;
  readonly #items = {
    mine: new MapSnapshot<ItemSchema, OfferedItem>(),
    theirs: new MapSnapshot<ItemSchema, OfferedItem>(),
  };

  /** Returns whether `state` is a new object. */
  sync(catalog: Catalog, entry: TradeSchema | undefined, touched: TouchedRefs): boolean {
    const last = this.state;
    const offer = (side: "mine" | "theirs", accepted: boolean): Offer => {
      const snapshot = this.#items[side];
      snapshot.sync(entry?.[side], touched, (id, item) =>
        (item.parent ? decodeItem : decodeItemFields)(catalog, id, item),
      );
      const same = snapshot.rows.length + last[side].items.length === 0 || snapshot.rows === last[side].items;
      return same && accepted === last[side].accepted ? last[side] : Object.freeze({ items: snapshot.rows, accepted });
    };
    const next = {
      status: entry?.status ?? NO_TRADE.status,
      partner: entry?.partner ?? "",
      askedBy: reuse(last.askedBy, [...(entry?.askedBy?.keys() ?? [])].sort(), String),
      revision: entry?.revision ?? 0,
      mine: offer("mine", entry?.accepted ?? false),
      theirs: offer("theirs", entry?.partnerAccepted ?? false),
      ...(entry?.refusal && { refusal: entry.refusal }),
    } as TradeState;
    const fields = Object.keys({ ...last, ...next }) as (keyof TradeState)[];
    if (fields.some((field) => last[field] !== next[field])) this.state = Object.freeze(next);
    return this.state !== last;
  }
}
