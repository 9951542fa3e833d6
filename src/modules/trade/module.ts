import { z } from "zod";
import { defineModule, type Module } from "../../server/host/module.ts";
import { positive } from "../../server/option-formats.ts";
import { checkNearness } from "./nearness.ts";
import { Trades } from "./trades.ts";
import { TRADE_VERBS } from "./verbs.ts";
import { tradeWriter } from "./write-trade.ts";

export interface TradeOptions {
  /** How far apart two players may be. Needs a world. Default: the world's `reach`. */
  readonly reach?: number;
}

export const tradeFormat = z.strictObject({ reach: positive.optional() });

/** Lets two players exchange items. */
export function tradeModule({ reach }: TradeOptions): Module<Trades> {
  return defineModule({
    name: "trade",
    verbs: TRADE_VERBS,
    setup(host) {
      const writes = host.replicateSchema({
        mapIn: (root) => root.trades,
        audience: { keysFor: ({ sessionId }) => new Set([sessionId]), version: () => 0 },
        ...tradeWriter(host, (sessionId) => trades.stateOf(host.players.get(sessionId))),
      });
      const trades: Trades = new Trades(host, checkNearness(host.use("world"), reach), writes.touch);
      host.on("changes", (changes) => trades.follow(changes));
      host.on("tick", () => trades.endThoseApart());
      host.on("leave", (player) => trades.forget(player));
      // Any request of a player's may have all of their offer gone through.
      host.addCost((player) => trades.sizeOf(player));
      return trades;
    },
  });
}
