import type { Offer, OfferedItem } from "colyseus-inventory/client";
import { DropZone, REFUSAL_WORDS, useTrade } from "colyseus-inventory/react";
import { type ReactNode, useEffect, useState } from "react";
import { iconUrl } from "../art/icons.ts";
import { useGame, useNameOf } from "../play/game.ts";
import { addToOffer, offeredIds } from "../play/offering.ts";
import { toastOutcome } from "../play/toasts.ts";
import { conditionText, itemName } from "../play/words.ts";
import { Panel } from "./panel.tsx";

interface SideProps {
  readonly title: string;
  readonly offer: Offer;
  readonly hint: string;
  readonly onRemove?: (item: OfferedItem) => void;
}

function Side({ title, offer: { items, accepted }, hint, onRemove }: SideProps): ReactNode {
  const { catalog } = useGame().inventory;
  const rows = (parent: string | undefined): ReactNode => (
    <ul>
      {items
        .filter(({ place }) => place?.parent === parent)
        .map((item) => (
          <li key={item.id}>
            <img src={iconUrl(catalog.definition(item.kind))} alt="" />
            <span>
              {itemName(catalog, item)} <small>{conditionText(item)}</small>
            </span>
            {onRemove && !parent && (
              <button
                type="button"
                className="button close"
                aria-label={`Take back ${itemName(catalog, item)}`}
                onClick={() => onRemove(item)}
              >
                ×
              </button>
            )}
            {rows(item.id)}
          </li>
        ))}
    </ul>
  );
  return (
    <section className="offer" aria-label={title} data-accepted={accepted}>
      <h3>
        {title} {accepted && <em>Accepted</em>}
      </h3>
      {items.length > 0 ? rows(undefined) : <p>{hint}</p>}
    </section>
  );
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

export function TradePanel(): ReactNode {
  const { inventory } = useGame();
  const { trade } = inventory;
  const { status, partner, mine, theirs, revision, refusal } = useTrade();
  const name = useNameOf(partner);
  const settled = useHasSettled(theirs.items);
  if (status !== "open" && status !== "saving") return null;
  return (
    <Panel title={`Trade with ${name}`} onClose={() => toastOutcome(trade.cancel())}>
      <DropZone label="Offer it" onDrop={(item) => addToOffer(inventory, item)}>
        <Side
          title="You give"
          offer={mine}
          hint="Drag items here."
          onRemove={(item) => toastOutcome(trade.offer(offeredIds(inventory).filter((id) => id !== item.id)))}
        />
      </DropZone>
      <Side title="You get" offer={theirs} hint="Nothing yet." />
      {refusal && <p className="warning">The trade failed. {REFUSAL_WORDS[refusal]}.</p>}
      <button
        type="button"
        className="button primary"
        disabled={mine.accepted || !settled}
        onClick={() => toastOutcome(trade.accept(revision))}
      >
        {mine.accepted ? `Waiting for ${name}…` : settled ? "Accept" : "Their offer has changed"}
      </button>
    </Panel>
  );
}
