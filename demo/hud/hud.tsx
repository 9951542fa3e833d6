import {
  Hotbar,
  InventoryLayout,
  Panel,
  PendingStatus,
  TradePanel,
  TradeRequests,
  useInventoryToggle,
  useOpened,
} from "colyseus-inventory/react";
import { type ReactNode, useEffect, useState } from "react";
import { nameOf, useGame } from "../play/game.ts";
import { useRefusalWords } from "../play/toasts.ts";
import { useKey } from "../play/use-key.ts";
import { useTrading } from "../play/use-trading.ts";
import { Credit, Help } from "./help.tsx";
import { InventoryPanel } from "./inventory-panel.tsx";
import { OpenedPanel } from "./opened-panel.tsx";
import { PlayerCard } from "./player-card.tsx";
import { Recipes } from "./recipes.tsx";

/** Everything that is drawn over the map. */
export function Hud(): ReactNode {
  const [packOpen, setPackOpen] = useInventoryToggle();
  const [crafting, setCrafting] = useState(false);
  // The storehouse is drawn in the panel of its door.
  const opened = useOpened().filter(({ chest, bag }) => chest ?? bag);
  const trading = useTrading();
  const { walkers } = useGame();
  const playerName = (sessionId: string): string => nameOf(walkers.get(sessionId)?.look);
  const needsPack = trading || opened.length > 0;
  useRefusalWords();
  useKey("KeyC", () => setCrafting(!crafting));
  useEffect(() => {
    if (needsPack) setPackOpen(true);
  }, [needsPack, setPackOpen]);

  return (
    <div className="hud">
      <InventoryLayout
        top={<PlayerCard />}
        start={
          <>
            {crafting && (
              <Panel title="Crafting" onClose={() => setCrafting(false)}>
                <Recipes />
              </Panel>
            )}
            {opened.map((each) => (
              <OpenedPanel key={each.id} opened={each} />
            ))}
            <TradePanel playerName={playerName} />
            {!(crafting || needsPack) && <Help />}
          </>
        }
        end={packOpen && <InventoryPanel onClose={() => setPackOpen(false)} />}
        bar={
          <>
            <PendingStatus />
            <Hotbar />
            <div className="inventory-toggles">
              <button
                type="button"
                className="inventory-button"
                aria-pressed={packOpen}
                onClick={() => setPackOpen(!packOpen)}
              >
                <kbd>I</kbd> Inventory
              </button>
              <button
                type="button"
                className="inventory-button"
                aria-pressed={crafting}
                onClick={() => setCrafting(!crafting)}
              >
                <kbd>C</kbd> Crafting
              </button>
            </div>
          </>
        }
        notices={<TradeRequests playerName={playerName} />}
      />
      <Credit />
    </div>
  );
}
