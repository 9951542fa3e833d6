import { type ReactNode, useEffect, useState } from "react";
import type { InventoryClient } from "../../client/inventory-client.ts";
import type { Refusal } from "../../engine/outcome.ts";
import type { Item } from "../../engine/records.ts";
import type { Offer, TradeState } from "../../modules/trade/trade-verbs.ts";
import { checkDrop, isOwn } from "../../ui/quick-actions.ts";
import { DropZone } from "../components/drop-zone.tsx";
import { useTrade } from "../hooks/reads.ts";
import { useUi, useWords } from "../ui/context.ts";
import { OfferList } from "./offer-list.tsx";
import { Panel } from "./panel.tsx";

export interface TradePanelProps {
  /** What another player is called. Default: `words.somebody`. */
  readonly playerName?: (sessionId: string) => string | undefined;
}

const READING_MS = 2000;

/** False for a moment after an offer changes, so that a click cannot accept an offer that has just been swapped. */
function useHasSettled(items: Offer["items"]): boolean {
  const [settled, setSettled] = useState(items);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(items), READING_MS);
    return () => clearTimeout(timer);
  }, [items]);
  return settled === items;
}

const NOT_OWN: Refusal = { ok: false, code: "not_accepted", message: "Only the player's own items can be offered." };

/** The server lets a bound item be offered, but the exchange could only fail. */
function checkOffer(inventory: InventoryClient, item: Item): Refusal | undefined {
  if (!isOwn(inventory, item)) return NOT_OWN;
  const refused = checkDrop(inventory, item);
  return refused?.code === "bound" ? refused : undefined;
}

export function isTrading({ status }: TradeState): boolean {
  return status === "open" || status === "saving";
}

/** The open trade, or nothing. Its size does not depend on the offers, so a partner cannot move its button. */
export function TradePanel(props: TradePanelProps): ReactNode {
  const state = useTrade();
  // Each trade mounts its own, so that none starts with the last one's wait.
  return isTrading(state) ? <OpenTrade key={state.partner} state={state} {...props} /> : null;
}

function OpenTrade({ state, playerName }: TradePanelProps & { readonly state: TradeState }): ReactNode {
  const ui = useUi();
  const words = useWords();
  const { trade } = ui.inventory;
  const { status, partner, askedBy, mine, theirs, revision, refusal, refusalSide, refusalDetails } = state;
  const nameOf = (sessionId: string): string => playerName?.(sessionId) ?? words.somebody;
  const name = nameOf(partner);
  const settled = useHasSettled(theirs.items);
  const waiting = mine.accepted || status === "saving";

  const news = (): string | undefined => {
    if (!refusal) return askedBy[0] && words.wantsToTrade(nameOf(askedBy[0]));
    if (refusalSide === "theirs" && refusal === "no_space") return words.tradeFailed(words.theyLackRoom(name));
    if (refusalSide === "theirs" && refusal === "too_heavy") return words.tradeFailed(words.theyAreOverloaded(name));
    return words.tradeFailed(ui.textOf({ ok: false, code: refusal, message: "", details: refusalDetails }));
  };
  const accept = async (): Promise<void> => {
    const outcome = await trade.accept(revision);
    // A failed exchange shows in the panel, for both.
    if (!outcome.ok && outcome.code !== trade.state().refusal) ui.refuse(outcome);
  };
  const footer = (
    <>
      <p role="status" data-failed={refusal}>
        {news()}
      </p>
      <button type="button" className="inventory-button" data-primary disabled={waiting || !settled} onClick={accept}>
        {waiting ? words.waitingFor(name) : settled ? words.accept : words.offerChanged}
      </button>
    </>
  );
  return (
    <Panel
      className="inventory-trade"
      title={words.tradeWith(name)}
      onClose={() => ui.report(undefined, trade.cancel())}
      footer={footer}
    >
      <DropZone
        label={words.offerIt}
        check={(item) => checkOffer(ui.inventory, item)}
        onDrop={({ id }) => trade.add(id)}
      >
        <OfferList title={words.youGive} offer={mine} hint={words.offerHint} editable />
      </DropZone>
      <OfferList title={words.youGet} offer={theirs} hint={words.nothingOffered} />
    </Panel>
  );
}
