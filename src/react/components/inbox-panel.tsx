import { memo, type ReactNode } from "react";
import { MAIN } from "../../catalog/built-in-templates.ts";
import type { Kind } from "../../catalog/names.ts";
import type { Item } from "../../engine/records.ts";
import type { Parcel, UnavailableItem } from "../../protocol/records.ts";
import { takeAll } from "../../ui/quick-actions.ts";
import { useInbox } from "../hooks/reads.ts";
import { useInventorySelector } from "../hooks/use-inventory-selector.ts";
import { useText, useUi } from "../ui/context.ts";
import { KEEP_KEYS_FREE } from "./container-frame.tsx";
import { SlotRun } from "./slot-run.tsx";

/** What waits for the player, by parcel, oldest first. It draws nothing in a room that hides the inbox. */
export const InboxPanel = memo(function InboxPanel(): ReactNode {
  const { id, items, parcels, unavailable } = useInbox();
  const [label, empty] = [useText((words) => words.inbox), useText((words) => words.inboxEmpty)];
  if (!id) return null;
  const byId = new Map(items.map((item) => [item.id, item]));
  const packed = new Set(parcels.flatMap((parcel) => parcel.items));
  const loose = items.filter((item) => !packed.has(item.id));
  return (
    <section className="inventory-inbox" aria-label={label}>
      {parcels.map((parcel) => {
        // With prediction, an item leaves before the server's list of parcels says so.
        const inside = parcel.items.flatMap((item) => byId.get(item) ?? []);
        return inside.length > 0 && <Entry key={parcel.id} parent={id} parcel={parcel} items={inside} />;
      })}
      {loose.length > 0 && <Entry parent={id} items={loose} />}
      {unavailable.map((item) => (
        <Unavailable key={item.id} item={item} />
      ))}
      {items.length + unavailable.length === 0 && <p>{empty}</p>}
    </section>
  );
});

interface EntryProps {
  readonly parent: string;
  /** Undefined for what came in none, such as a grant that did not fit. */
  readonly parcel?: Parcel;
  readonly items: readonly Item[];
}

function Entry({ parent, parcel, items }: EntryProps): ReactNode {
  const ui = useUi();
  const title = useText((words) => {
    if (!parcel) return words.otherItems;
    if (parcel.returned) return words.returned;
    return parcel.sender ? words.from(parcel.sender) : words.parcel;
  });
  const sent = useText((words) => (parcel ? words.sentAt(parcel.sentAt) : ""));
  const pending = useInventorySelector((inventory) => items.some(({ id }) => inventory.isPending(id)));
  return (
    <article
      className="inventory-parcel"
      aria-label={title}
      data-parcel={parcel?.id}
      data-returned={parcel?.returned || undefined}
    >
      <header>
        <strong title={title}>{title}</strong>
        <small>{sent}</small>
        <button type="button" className="inventory-button" onClick={() => pending || takeAll(ui, items)}>
          {useText((words) => words.takeAll)}
        </button>
      </header>
      {parcel?.note && (
        <p className="inventory-note" dir="auto">
          {parcel.note}
        </p>
      )}
      <SlotRun
        frame={{
          ...KEEP_KEYS_FREE,
          className: "inventory-slots",
          tabIndex: -1,
          "data-parent": parent,
          "data-container": MAIN,
        }}
        slots={items.map((item) => ({ parent, container: MAIN, label: title, slot: item.place.slot ?? 0, item }))}
      />
    </article>
  );
}

function Unavailable({ item }: { readonly item: UnavailableItem }): ReactNode {
  const ui = useUi();
  return <p>{useText((words) => words.unavailable(ui.nameOf({ kind: item.kind as Kind }), item.quantity))}</p>;
}
