import type { Outcome } from "../../engine/outcome.ts";
import { defineVerb } from "../../verbs/define-verb.ts";
import type { Player } from "../../verbs/player.ts";
import type { TradeState } from "./trade-verbs.ts";

/** The most items that an offer names. What is inside them does not count. */
const MAX_OFFERED = 64;

/** What the module offers its verbs. */
export interface TradeApi {
  stateOf(player: Player | undefined): TradeState;
  request(player: Player, sessionId: string): Outcome<void>;
  offer(player: Player, itemIds: readonly string[]): Outcome<void>;
  accept(player: Player, revision: number): Outcome<void> | Promise<Outcome<void>>;
  cancel(player: Player): Outcome<void>;
}

export const TRADE_VERBS = [
  defineVerb({
    name: "tradeRequest",
    input: (z, f) => z.strictObject({ partner: f.name() }),
    handle: ({ use, player }, { partner }) => use<TradeApi>("trade").request(player, partner),
  }),
  defineVerb({
    name: "tradeOffer",
    input: (z, f) => z.strictObject({ items: z.array(f.item("own")).max(MAX_OFFERED) }),
    handle: ({ use, player }, { items }) => use<TradeApi>("trade").offer(player, items),
  }),
  defineVerb({
    name: "tradeAccept",
    input: (z) => z.strictObject({ revision: z.int() }),
    handle: ({ use, player }, { revision }) => use<TradeApi>("trade").accept(player, revision),
  }),
  defineVerb({ name: "tradeCancel", handle: ({ use, player }) => use<TradeApi>("trade").cancel(player) }),
] as const;
