import { type ReactNode, useEffect, useState } from "react";
import type { Outcome } from "../../engine/outcome.ts";
import type { Listing, ListingPage } from "../../modules/market/market-verbs.ts";
import { ItemTile } from "../components/item-tile.tsx";
import { useInventorySelector } from "../hooks/use-inventory-selector.ts";
import { useUi, useWords } from "../ui/context.ts";

/** A page, or why there is none. */
type Loaded = ListingPage & { readonly problem?: string };

/** Asks again whenever `key` changes. Undefined while it waits. */
export function useListings(key: string, ask: () => Promise<Outcome<ListingPage>>): Loaded | undefined {
  const ui = useUi();
  const [loaded, setLoaded] = useState<{ key: string; page: Loaded }>();
  useEffect(() => {
    let isLatest = true;
    void ask().then((outcome) => {
      const page = outcome.ok ? outcome.value : { listings: [], problem: ui.settings.value.textOf(outcome) };
      if (isLatest) setLoaded({ key, page });
    });
    return () => {
      isLatest = false;
    };
  }, [ui, key]);
  return loaded?.key === key ? loaded.page : undefined;
}

/** Rows change only when the player asks for another page. One that has ended keeps its place, and says how. */
export function Listings({
  page,
  own = false,
}: {
  readonly page: Loaded | undefined;
  readonly own?: boolean;
}): ReactNode {
  const words = useWords();
  if (!page?.listings.length)
    return <p role="status">{page ? (page.problem ?? words.marketEmpty) : words.marketLoading}</p>;
  return (
    <ul>
      {page.listings.map((listing) => (
        <Row key={listing.id} listing={listing} own={own} />
      ))}
    </ul>
  );
}

type Ending = "marketBought" | "marketTakenBack" | "marketGone" | "marketChanged";
const ENDINGS: Readonly<Record<string, Ending>> = { not_found: "marketGone", stale: "marketChanged" };

function Row({ listing, own }: { readonly listing: Listing; readonly own: boolean }): ReactNode {
  const [ui, words] = [useUi(), useWords()];
  const { id, item, contents, price, currency, seller, mine, expiresAt } = listing;
  const [status, setStatus] = useState<Ending | "pending">();
  const canPay = useInventorySelector((inventory) => inventory.count(inventory.id, currency) >= price);
  const ending = status === "pending" ? undefined : status;
  // Not `disabled`, which would take the focus from a keyboard's user.
  const isOff = status !== undefined || (!own && (mine || !canPay));
  const act = async (): Promise<void> => {
    if (isOff) return;
    setStatus("pending");
    const { market } = ui.inventory;
    const outcome = await ui.report<unknown>(item, own ? market.cancel(id) : market.buy(id, { price }), "pickup");
    setStatus(outcome.ok ? (own ? "marketTakenBack" : "marketBought") : ENDINGS[outcome.code]);
  };
  const name = words.marketStack(ui.nameOf(item), item.quantity);
  const label = own ? words.marketTakeBack : (mine ? words.marketOwn : words.marketBuy)(price);
  return (
    <li
      className="inventory-listing"
      aria-label={name}
      data-listing={id}
      data-ended={ending !== undefined || undefined}
    >
      <ItemTile item={item} />
      <span>
        <b title={name}>{name}</b>
        <small>
          {!own && item.quantity > 1 && <>{words.marketEach(price / item.quantity)} </>}
          <bdi>{own ? words.marketAsking(price, words.sentAt(expiresAt)) : seller}</bdi>
        </small>
      </span>
      <button type="button" className="inventory-button" aria-disabled={isOff} onClick={act}>
        {ending ? words[ending] : label}
      </button>
      {contents.length > 0 && (
        <div>
          {contents.map((inside) => (
            <ItemTile key={inside.id} item={inside} />
          ))}
        </div>
      )}
    </li>
  );
}
