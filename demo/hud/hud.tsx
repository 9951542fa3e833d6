import { Hotbar, PendingStatus, useInventoryToggle, useOpened, useTrade } from "colyseus-inventory/react";
import { type ReactNode, useEffect, useState } from "react";
import { useKey } from "../play/use-key.ts";
import { Credit, Help } from "./help.tsx";
import { InventoryPanel } from "./inventory-panel.tsx";
import { OpenedPanel } from "./opened-panel.tsx";
import { Panel } from "./panel.tsx";
import { PlayerCard } from "./player-card.tsx";
import { Recipes } from "./recipes.tsx";
import { ToastList } from "./toast-list.tsx";
import { TradePanel } from "./trade-panel.tsx";
import { TradeRequests } from "./trade-requests.tsx";

/** Everything that is drawn over the map. */
export function Hud(): ReactNode {
  const [packOpen, setPackOpen] = useInventoryToggle();
  const [crafting, setCrafting] = useState(false);
  // The storehouse is drawn in the panel of its door.
  const opened = useOpened().filter(({ chest, bag }) => chest ?? bag);
  const trading = useTrade().status === "open";
  const needsPack = trading || opened.length > 0;
  useKey("KeyC", () => setCrafting(!crafting));
  useEffect(() => {
    if (needsPack) setPackOpen(true);
  }, [needsPack, setPackOpen]);

  return (
    <div className="hud">
      <div className="column left">
        <PlayerCard />
        <TradePanel />
        {opened.map((each) => (
          <OpenedPanel key={each.id} opened={each} />
        ))}
        {crafting && (
          <Panel title="Crafting" onClose={() => setCrafting(false)}>
            <Recipes />
          </Panel>
        )}
        <Help />
      </div>
      <div className="news">
        <TradeRequests />
        <ToastList />
      </div>
      <div className="column right">{packOpen && <InventoryPanel onClose={() => setPackOpen(false)} />}</div>
      <div className="bar">
        <PendingStatus />
        <Hotbar />
        <div className="toggles">
          <button type="button" className="button" aria-pressed={packOpen} onClick={() => setPackOpen(!packOpen)}>
            <kbd>I</kbd> Inventory
          </button>
          <button type="button" className="button" aria-pressed={crafting} onClick={() => setCrafting(!crafting)}>
            <kbd>C</kbd> Crafting
          </button>
        </div>
      </div>
      <Credit />
    </div>
  );
}
