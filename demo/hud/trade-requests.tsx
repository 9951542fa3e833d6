import { useTrade } from "colyseus-inventory/react";
import { type ReactNode, useEffect } from "react";
import { useGame, useNameOf } from "../play/game.ts";
import { toast, toastOutcome } from "../play/toasts.ts";

/** Who is asking whom to trade, and how the last trade ended. */
export function TradeRequests(): ReactNode {
  const { trade } = useGame().inventory;
  const { status, partner, askedBy } = useTrade();
  const [asker = ""] = askedBy;
  const name = useNameOf(asker || partner);
  useEffect(() => {
    if (status === "done") toast("The trade is done.");
    if (status === "cancelled") toast("The trade is off.", "bad");
  }, [status]);
  if (status === "open" || status === "saving" || (!asker && status !== "asking")) return null;
  return (
    <div className="request" role="status">
      {asker ? `${name} wants to trade.` : `You have asked ${name} to trade.`}
      {asker && (
        <button type="button" className="button primary" onClick={() => toastOutcome(trade.request(asker))}>
          Trade
        </button>
      )}
      <button type="button" className="button" onClick={() => toastOutcome(trade.cancel())}>
        {asker ? "No thanks" : "Cancel"}
      </button>
    </div>
  );
}
