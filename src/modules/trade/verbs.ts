import type { Outcome } from "../../engine/outcome.ts";
import { defineVerb, type Request } from "../../verbs/define-verb.ts";
import type { Player } from "../../verbs/player.ts";
import type { TradeState } from "./trade-verbs.ts";

/** The most items that an offer names. What is inside them does not count. */
const MAX_OFFERED = 64;

/** By item id, the units offered of its stack, or undefined for all that it has. */
export type Offered = ReadonlyMap<string, number | undefined>;

/** What the module offers its verbs. */
export interface TradeApi {
  stateOf(player: Player | undefined): TradeState;
  request(player: Player, sessionId: string): Outcome<void>;
  offerOf(player: Player): Offered;
  offer(player: Player, offered: Offered): Outcome<void>;
  accept(player: Player, revision: number): Outcome<void> | Promise<Outcome<void>>;
  cancel(player: Player): Outcome<void>;
  decline(player: Player, sessionId: string): Outcome<void>;
}

/** Adding and removing stand for the whole offer that they lead to, so a game's veto has one request to look at. */
function offerRequest(offered: Iterable<readonly [string, number | undefined]>): Request & Record<string, unknown> {
  const rows = [...new Map(offered)];
  const parts = rows.filter(([, quantity]) => quantity !== undefined);
  return { verb: "tradeOffer", items: rows.map(([id]) => id), quantities: Object.fromEntries(parts) };
}

export const TRADE_VERBS = [
  defineVerb({
    name: "tradeRequest",
    input: (z, f) => z.strictObject({ partner: f.name() }),
    handle: ({ use, player }, { partner }) => use<TradeApi>("trade").request(player, partner),
  }),
  defineVerb({
    name: "tradeOffer",
    input: (z, f) =>
      z
        .strictObject({
          items: z.array(f.item("own")).max(MAX_OFFERED),
          quantities: z.record(f.name(), f.quantity()).optional(),
        })
        .refine(({ items, quantities = {} }) => Object.keys(quantities).every((id) => items.includes(id)), {
          path: ["quantities"],
          error: "has an id that is not in items",
        }),
    handle({ use, player }, { items, quantities = {} }) {
      const parts = new Map(Object.entries(quantities));
      return use<TradeApi>("trade").offer(player, new Map(items.map((id) => [id, parts.get(id)])));
    },
  }),
  defineVerb({
    name: "tradeAdd",
    input: (z, f) => z.strictObject({ item: f.item("own"), quantity: f.quantity().optional() }),
    alias: ({ use, player }, { item, quantity }) =>
      offerRequest([...use<TradeApi>("trade").offerOf(player), [item, quantity]]),
  }),
  defineVerb({
    name: "tradeRemove",
    // The item may be gone by now, and then it has left the offer already.
    input: (z, f) => z.strictObject({ item: f.name() }),
    alias: ({ use, player }, { item }) =>
      offerRequest([...use<TradeApi>("trade").offerOf(player)].filter(([id]) => id !== item)),
  }),
  defineVerb({
    name: "tradeAccept",
    input: (z) => z.strictObject({ revision: z.int() }),
    handle: ({ use, player }, { revision }) => use<TradeApi>("trade").accept(player, revision),
  }),
  defineVerb({ name: "tradeCancel", handle: ({ use, player }) => use<TradeApi>("trade").cancel(player) }),
  defineVerb({
    name: "tradeDecline",
    input: (z, f) => z.strictObject({ partner: f.name() }),
    handle: ({ use, player }, { partner }) => use<TradeApi>("trade").decline(player, partner),
  }),
] as const;
