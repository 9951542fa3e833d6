import { type ReactNode, useState } from "react";
import { useTrade } from "../hooks/reads.ts";
import { useUi, useWords } from "../ui/context.ts";
import { isTrading, type TradePanelProps } from "./trade-panel.tsx";

/** In the order in which they first came, so that a newcomer never takes another's place under the pointer. */
function useInArrivalOrder(ids: readonly string[]): readonly string[] {
  const [last, setLast] = useState({ ids, ordered: ids });
  if (last.ids === ids) return last.ordered;
  const present = new Set(ids);
  const ordered = [...new Set([...last.ordered.filter((id) => present.has(id)), ...ids])];
  setLast({ ids, ordered });
  return ordered;
}

/** Everyone who is asking the player to trade, and whom the player has asked. During a trade, its panel tells of them. */
export function TradeRequests({ playerName }: TradePanelProps): ReactNode {
  const ui = useUi();
  const words = useWords();
  const { trade } = ui.inventory;
  const state = useTrade();
  const askers = useInArrivalOrder(state.askedBy);
  const asking = state.status === "asking";
  const nameOf = (sessionId: string): string => playerName?.(sessionId) ?? words.somebody;
  if (isTrading(state) || (askers.length === 0 && !asking)) return null;
  return (
    <section className="inventory-requests" aria-label={words.tradeRequests}>
      <ul aria-live="polite">
        {asking && (
          <li>
            {words.askedToTrade(nameOf(state.partner))}
            <button
              type="button"
              className="inventory-button"
              onClick={() => ui.report(undefined, trade.decline(state.partner))}
            >
              {words.cancel}
            </button>
          </li>
        )}
        {askers.map((asker) => (
          <li key={asker}>
            {words.wantsToTrade(nameOf(asker))}
            <button
              type="button"
              className="inventory-button"
              data-primary
              onClick={() => ui.report(undefined, trade.request(asker))}
            >
              {words.trade}
            </button>
            <button
              type="button"
              className="inventory-button"
              onClick={() => ui.report(undefined, trade.decline(asker))}
            >
              {words.decline}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
