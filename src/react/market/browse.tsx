import { type ReactNode, useMemo, useState } from "react";
import type { KindFilter } from "../../catalog/names.ts";
import { useUi, useWords } from "../ui/context.ts";
import { Listings, useListings } from "./listings.tsx";

interface Search {
  readonly family: string;
  readonly kind: string;
  /** Those of the pages after the first, up to the one that is shown. */
  readonly cursors: readonly string[];
  readonly refreshes: number;
}

/** A page of listings, with its filter above and its page turns below, where no row can come under the pointer. */
export function Browse(): ReactNode {
  const [ui, words] = [useUi(), useWords()];
  const { catalog, market } = ui.inventory;
  const [search, setSearch] = useState<Search>({ family: "", kind: "", cursors: [], refreshes: 0 });
  const { family, kind, cursors, refreshes } = search;
  const change = (fields: Partial<Search>): void => setSearch({ ...search, cursors: [], ...fields });
  const page = useListings(JSON.stringify(search), () =>
    market.search({ filter: (kind || family) as KindFilter, cursor: cursors.at(-1) }),
  );
  const families = useMemo(
    () => [...new Set(catalog.items.map(({ kind }) => kind.split("/", 1)[0] as string))],
    [catalog],
  );
  const kinds = family ? catalog.kindsMatching(family) : [];
  const options = (values: readonly string[]): ReactNode => {
    const named = values.map((value) => [value, ui.titleOf("item", value, catalog.definition(value)?.name)] as const);
    return [["", words.marketAll], ...named.sort((a, b) => a[1].localeCompare(b[1]))].map(([value, name]) => (
      <option key={value} value={value}>
        {name}
      </option>
    ));
  };
  const next = page?.cursor;
  return (
    <>
      <div className="inventory-market-bar">
        <select
          aria-label={words.marketFamily}
          value={family}
          onChange={({ currentTarget }) => change({ family: currentTarget.value, kind: "" })}
        >
          {options(families)}
        </select>
        <select
          aria-label={words.marketKind}
          value={kind}
          disabled={kinds.length < 2}
          onChange={({ currentTarget }) => change({ kind: currentTarget.value })}
        >
          {options(kinds)}
        </select>
      </div>
      <Listings page={page} />
      <div className="inventory-market-bar">
        <button
          type="button"
          className="inventory-button"
          disabled={cursors.length === 0}
          onClick={() => change({ cursors: cursors.slice(0, -1) })}
        >
          {words.marketPrevious}
        </button>
        <button
          type="button"
          className="inventory-button"
          onClick={() => change({ cursors, refreshes: refreshes + 1 })}
        >
          {words.marketRefresh}
        </button>
        <button
          type="button"
          className="inventory-button"
          disabled={!next}
          onClick={() => next && change({ cursors: [...cursors, next] })}
        >
          {words.marketNext}
        </button>
      </div>
    </>
  );
}
