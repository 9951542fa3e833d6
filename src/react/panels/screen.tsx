import { type ReactNode, useEffect, useState } from "react";
import { PANELS, type PanelName, type ScreenOptions } from "../../ui/screen-options.ts";
import { DropZone } from "../components/drop-zone.tsx";
import { Hotbar } from "../components/hotbar.tsx";
import { InboxPanel } from "../components/inbox-panel.tsx";
import { PendingStatus } from "../components/pending-status.tsx";
import { useInventoryToggle } from "../hooks/client-provider.tsx";
import { useOpened } from "../hooks/reads.ts";
import { useInventorySelector } from "../hooks/use-inventory-selector.ts";
import { MarketPanel } from "../market/market-panel.tsx";
import { useUi, useWords } from "../ui/context.ts";
import { CraftingPanel } from "./crafting-panel.tsx";
import { InventoryLayout } from "./layout.tsx";
import { OpenedPanel } from "./opened-panel.tsx";
import { OwnPanel } from "./own-panel.tsx";
import { Panel } from "./panel.tsx";
import { ShopPanel } from "./shop-panel.tsx";
import { isTrading, TradePanel } from "./trade-panel.tsx";
import { TradeRequests } from "./trade-requests.tsx";

export interface InventoryScreenProps extends ScreenOptions {
  /** Draws a panel somewhere else than in the layout, such as through a portal. It is then always open. */
  readonly elsewhere?: Partial<Record<PanelName, (panel: ReactNode) => ReactNode>>;
}

/** Those that a button opens, one at a time. */
const SIDE_PANELS = { inbox: InboxPanel, crafting: CraftingPanel, market: MarketPanel };
type SideName = keyof typeof SIDE_PANELS;
const SIDE_NAMES = Object.keys(SIDE_PANELS) as SideName[];

/** The whole interface, over its nearest positioned ancestor. */
export function InventoryScreen(props: InventoryScreenProps): ReactNode {
  const { panels = PANELS, elsewhere = {}, playerName, titleOf, dropOnGround } = props;
  const { inventory } = useUi();
  const words = useWords();
  const [open, setOpen] = useInventoryToggle();
  const [side, setSide] = useState<SideName>();
  const shops = useInventorySelector(() => inventory.shops.opened());
  // A chest that opens a shop is drawn as that shop.
  const opened = useOpened().filter(
    ({ id }) => !shops.some(({ chest }) => chest && chest === inventory.inventoryOf(id)?.template),
  );
  const { trading, hasInbox, hasMarket, waiting } = useInventorySelector(() => ({
    trading: isTrading(inventory.trade.state()),
    hasInbox: inventory.inbox().id !== "",
    hasMarket: inventory.market.terms() !== undefined,
    waiting: inventory.inbox().items.length,
  }));
  const offered = {
    inbox: hasInbox,
    market: hasMarket,
    crafting: inventory.catalog.recipes.some(({ station }) => station === undefined),
  };
  const inLayout = (name: PanelName): boolean => panels.includes(name) && !elsewhere[name];
  const showing: Partial<Record<PanelName, boolean>> = {
    trade: trading,
    opened: opened.length > 0,
    shop: shops.length > 0,
  };
  const needsOwn = panels.some((name) => showing[name]);
  useEffect(() => {
    if (needsOwn) setOpen(true);
  }, [needsOwn, setOpen]);

  const draw = (name: PanelName, panel: ReactNode): ReactNode =>
    panels.includes(name) && (elsewhere[name] ? elsewhere[name](panel) : panel);
  const sidePanel = (name: SideName): ReactNode => {
    const Contents = SIDE_PANELS[name];
    const onClose = elsewhere[name] ? undefined : () => setSide(undefined);
    return (
      (side === name || elsewhere[name]) && (
        <Panel key={name} title={words[name]} onClose={onClose}>
          <Contents />
        </Panel>
      )
    );
  };
  const toggle = (label: string, pressed: boolean, onClick: () => void, key?: string): ReactNode => (
    <button key={key} type="button" className="inventory-button" aria-pressed={pressed} onClick={onClick}>
      {label}
    </button>
  );

  return (
    <>
      {dropOnGround && <DropZone className="inventory-ground" label={words.dropOnGround} />}
      <InventoryLayout
        start={
          <>
            {SIDE_NAMES.map((name) => draw(name, sidePanel(name)))}
            {draw(
              "opened",
              opened.map((each) => <OpenedPanel key={each.id} opened={each} title={titleOf?.(each)} />),
            )}
            {draw(
              "shop",
              shops.map(({ id }) => <ShopPanel key={id} shop={id} />),
            )}
            {draw("trade", <TradePanel playerName={playerName} />)}
          </>
        }
        end={draw(
          "inventory",
          elsewhere.inventory ? <OwnPanel /> : open && <OwnPanel onClose={() => setOpen(false)} />,
        )}
        bar={
          <>
            <PendingStatus />
            {draw("hotbar", <Hotbar />)}
            <div className="inventory-toggles">
              {inLayout("inventory") && toggle(words.inventory, open, () => setOpen(!open))}
              {SIDE_NAMES.filter((name) => inLayout(name) && offered[name]).map((name) => {
                const label = name === "inbox" && waiting > 0 ? words.counted(words.inbox, waiting) : words[name];
                return toggle(label, side === name, () => setSide(side === name ? undefined : name), name);
              })}
            </div>
          </>
        }
        notices={panels.includes("trade") && <TradeRequests playerName={playerName} />}
      />
    </>
  );
}
