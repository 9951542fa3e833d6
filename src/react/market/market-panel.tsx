import { type ReactNode, useState } from "react";
import { useInventorySelector } from "../hooks/use-inventory-selector.ts";
import { Tabs } from "../panels/tabs.tsx";
import { useUi, useWords } from "../ui/context.ts";
import { Browse } from "./browse.tsx";
import { Listings, useListings } from "./listings.tsx";
import { SellForm } from "./sell-form.tsx";

function Mine(): ReactNode {
  const { market } = useUi().inventory;
  return <Listings page={useListings("mine", () => market.mine())} own />;
}

const TABS = { marketBrowse: Browse, marketSell: SellForm, marketMine: Mine };
type Tab = keyof typeof TABS;

/** Searches the market, buys, lists, and takes listings back. It draws nothing in a room without a market. */
export function MarketPanel(): ReactNode {
  const [ui, words] = [useUi(), useWords()];
  const [tab, setTab] = useState<Tab>("marketBrowse");
  const currency = useInventorySelector(({ market }) => market.terms()?.currency);
  const coins = useInventorySelector((inventory) => (currency ? inventory.count(inventory.id, currency) : 0));
  if (!currency) return null;
  const Contents = TABS[tab];
  return (
    <section className="inventory-market" aria-label={words.market}>
      <nav>
        <Tabs tabs={Object.keys(TABS) as Tab[]} selected={tab} onSelect={setTab} />
      </nav>
      <Contents />
      <output>
        {ui.nameOf({ kind: currency })} <b>{coins}</b>
      </output>
    </section>
  );
}
