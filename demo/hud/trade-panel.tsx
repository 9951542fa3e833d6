import type { Offer, OfferedItem, TradeState } from "colyseus-inventory/client";
import { DropZone, REFUSAL_WORDS, useInventorySelector, useTrade } from "colyseus-inventory/react";
import { type ReactNode, useEffect, useState } from "react";
import { iconUrl } from "../art/icons.ts";
import { useGame, useNameOf } from "../play/game.ts";
import { addToOffer } from "../play/offering.ts";
import { toastOutcome } from "../play/toasts.ts";
import { conditionText, itemName } from "../play/words.ts";
import { Panel } from "./panel.tsx";

interface SideProps {
  readonly title: string;
  readonly offer: Offer;
  readonly hint: string;
  readonly editable?: boolean;
}

/** How much of a stack is offered. It is sent on Enter or on leaving the field, so that typing 25 does not offer 2 first. */
function Amount({ item: { id, kind, quantity } }: { readonly item: OfferedItem }): ReactNode {
  const { inventory } = useGame();
  const owned = useInventorySelector(() => inventory.item(id)?.quantity ?? 0);
  const send = async (field: HTMLInputElement): Promise<void> => {
    if (field.valueAsNumber === quantity) return;
    const sent = field.validity.valid && inventory.trade.add(id, { quantity: field.valueAsNumber });
    if (sent) void toastOutcome(sent);
    if (!sent || !(await sent).ok) field.value = String(quantity);
  };
  if (owned < 2) return <span />;
  return (
    <input
      key={quantity}
      type="number"
      required
      min={1}
      max={owned}
      defaultValue={quantity}
      aria-label={`How many of ${itemName(inventory.catalog, { kind, quantity: 1 })}`}
      onBlur={({ currentTarget }) => send(currentTarget)}
      onKeyDown={({ key, currentTarget }) => key === "Enter" && currentTarget.blur()}
    />
  );
}

function Side({ title, offer: { items, accepted }, hint, editable }: SideProps): ReactNode {
  const { catalog, trade } = useGame().inventory;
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
            {editable && !parent && <Amount item={item} />}
            {editable && !parent && (
              <button
                type="button"
                className="button close"
                aria-label={`Take back ${itemName(catalog, item)}`}
                onClick={() => toastOutcome(trade.remove(item.id))}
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
  const state = useTrade();
  // Each trade mounts its own, so that none starts with the last one's wait.
  return state.status === "open" || state.status === "saving" ? <OpenTrade key={state.partner} {...state} /> : null;
}

function OpenTrade({ partner, mine, theirs, revision, refusal }: TradeState): ReactNode {
  const { inventory } = useGame();
  const { trade } = inventory;
  const name = useNameOf(partner);
  const settled = useHasSettled(theirs.items);
  return (
    <Panel title={`Trade with ${name}`} onClose={() => toastOutcome(trade.cancel())}>
      <DropZone label="Offer it" onDrop={(item) => addToOffer(inventory, item)}>
        <Side title="You give" offer={mine} hint="Drag items here." editable />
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
