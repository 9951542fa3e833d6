import { defineVerb } from "../../verbs/define-verb.ts";
import type { Trades } from "./trades.ts";

/** The most items that an offer names. What is inside them does not count. */
export const MAX_OFFERED = 64;

export const TRADE_VERBS = [
  defineVerb({
    name: "tradeRequest",
    input: (z, f) => z.strictObject({ partner: f.name() }),
    handle: ({ use, player }, { partner }) => use<Trades>("trade").request(player, partner),
  }),
  defineVerb({
    name: "tradeOffer",
    input: (z, f) => z.strictObject({ items: z.array(f.item("own")).max(MAX_OFFERED) }),
    handle: ({ use, player }, { items }) => use<Trades>("trade").offer(player, items),
  }),
  defineVerb({
    name: "tradeAccept",
    input: (z) => z.strictObject({ revision: z.int() }),
    handle: ({ use, player }, { revision }) => use<Trades>("trade").accept(player, revision),
  }),
  defineVerb({ name: "tradeCancel", handle: ({ use, player }) => use<Trades>("trade").cancel(player) }),
] as const;
