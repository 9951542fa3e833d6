import type { ReactNode } from "react";
import type { Offer, OfferedItem } from "../../modules/trade/trade-verbs.ts";
import { ItemTile } from "../components/item-tile.tsx";
import { useInventorySelector } from "../hooks/use-inventory-selector.ts";
import { useText, useUi, useWords } from "../ui/context.ts";
import { CloseButton } from "./panel.tsx";

/** How much of a stack is offered. It is sent on Enter or on leaving the field, so that typing 25 does not offer 2 first. */
function Amount({ item }: { readonly item: OfferedItem }): ReactNode {
  const ui = useUi();
  const { id, quantity } = item;
  const owned = useInventorySelector((inventory) => inventory.item(id)?.quantity ?? 0);
  const label = useText((words) => words.howMany(ui.nameOf(item)));
  const send = async (field: HTMLInputElement): Promise<void> => {
    if (field.valueAsNumber === quantity) return;
    const sent = field.validity.valid && ui.inventory.trade.add(id, { quantity: field.valueAsNumber });
    if (!sent || !(await ui.report(item, sent)).ok) field.value = String(quantity);
  };
  if (owned < 2) return null;
  return (
    <input
      key={quantity}
      type="number"
      required
      min={1}
      max={owned}
      defaultValue={quantity}
      aria-label={label}
      onBlur={({ currentTarget }) => send(currentTarget)}
      onKeyDown={({ key, currentTarget }) => key === "Enter" && send(currentTarget)}
    />
  );
}

interface OfferListProps {
  readonly title: string;
  readonly offer: Offer;
  /** Shown while it is empty. */
  readonly hint: string;
  readonly editable?: boolean;
}

/** One side of a trade, with the contents of each bag under it. */
export function OfferList({ title, offer: { items, accepted }, hint, editable }: OfferListProps): ReactNode {
  const ui = useUi();
  const words = useWords();
  const byParent = new Map<string | undefined, OfferedItem[]>();
  for (const item of items) {
    const siblings = byParent.get(item.place?.parent) ?? [];
    byParent.set(item.place?.parent, siblings);
    siblings.push(item);
  }
  const row = (item: OfferedItem): ReactNode => {
    const name = words.amountOf(ui.nameOf(item), item.quantity);
    const { durability } = item.state;
    return (
      <li key={item.id}>
        <ItemTile item={item} />
        <span>
          {name}{" "}
          {typeof durability === "number" && ui.isKnown(item) && <small>{`${words.durability} ${durability}`}</small>}
        </span>
        {editable && !item.place && (
          <>
            <Amount item={item} />
            <CloseButton
              label={words.takeBack(name)}
              onClick={() => ui.report(item, ui.inventory.trade.remove(item.id))}
            />
          </>
        )}
        {rows(item.id)}
      </li>
    );
  };
  const rows = (parent: string | undefined): ReactNode =>
    byParent.has(parent) && <ul>{byParent.get(parent)?.map(row)}</ul>;
  return (
    <section className="inventory-offer" aria-label={title} data-accepted={accepted || undefined}>
      <h3 className="inventory-title">
        {/* The count shows that there is more than is scrolled into view. */}
        {items.length > 1 ? words.counted(title, items.length) : title} {accepted && <em>{words.accepted}</em>}
      </h3>
      {rows(undefined) || <p>{hint}</p>}
    </section>
  );
}
