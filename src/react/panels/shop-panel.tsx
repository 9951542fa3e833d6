import { type ReactNode, useState } from "react";
import type { ShopId } from "../../catalog/names.ts";
import type { Shop } from "../../modules/shops/records.ts";
import { useInventorySelector } from "../hooks/use-inventory-selector.ts";
import { useUi, useWords } from "../ui/context.ts";
import { Panel } from "./panel.tsx";
import { type Deal, dealsOf, ShopRow, type ShopTab } from "./shop-rows.tsx";
import { Tabs } from "./tabs.tsx";

export interface ShopPanelProps {
  /** A shop's id. */
  readonly shop: ShopId;
}

/** A shop's offers, what it would buy, and what the player can buy back. It draws nothing unless the shop is open. */
export function ShopPanel({ shop: id }: ShopPanelProps): ReactNode {
  const shop = useInventorySelector(({ shops }) => shops.get(id));
  return shop ? <OpenShop key={id} shop={shop} /> : null;
}

function OpenShop({ shop }: { readonly shop: Shop }): ReactNode {
  const ui = useUi();
  const { id, currency, offers, buys } = shop;
  const tabs: ShopTab[] = offers.length > 0 || !buys ? ["buy"] : [];
  if (buys) tabs.push("sell", "buyBack");
  const [tab, setTab] = useState(tabs[0] as ShopTab);
  const coins = useInventorySelector((inventory) => (currency ? inventory.count(inventory.id, currency) : 0));
  const purse = currency && (
    <output>
      <small>{ui.nameOf({ kind: currency })}</small> <b>{coins}</b>
    </output>
  );
  return (
    <Panel
      className="inventory-shop"
      title={ui.titleOf("shop", id, shop.name)}
      tools={purse}
      footer={tabs.length > 1 && <Tabs tabs={tabs} selected={tab} onSelect={setTab} />}
      onClose={() => ui.report(undefined, ui.inventory.shops.close(id))}
    >
      <Deals key={tab} shop={shop} tab={tab} coins={coins} />
    </Panel>
  );
}

/** While a list is shown, a row that goes keeps its place and a new one comes last, so none moves under the pointer. */
function Deals({
  shop,
  tab,
  coins,
}: {
  readonly shop: Shop;
  readonly tab: ShopTab;
  readonly coins: number;
}): ReactNode {
  const [{ inventory }, words] = [useUi(), useWords()];
  useInventorySelector(() => inventory.items(inventory.id));
  const [rows] = useState(() => new Map<string, Deal>());
  for (const [key, deal] of rows) rows.set(key, { ...deal, isGone: true });
  for (const deal of dealsOf(inventory, shop, tab)) rows.set(deal.key, deal);
  if (rows.size === 0) return <p>{words.noDeals}</p>;
  return (
    <ul>
      {Array.from(rows.values(), (deal) => (
        <ShopRow key={deal.key} deal={deal} tab={tab} coins={coins} />
      ))}
    </ul>
  );
}
