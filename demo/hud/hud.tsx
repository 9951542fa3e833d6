import {
  Hotbar,
  InventoryLayout,
  MarketPanel,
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

function button(key: string, label: string, pressed: boolean, onClick: () => void): ReactNode {
  return (
    <button type="button" className="inventory-button" aria-pressed={pressed} onClick={onClick}>
      <kbd>{key}</kbd> {label}
    </button>
  );
}

/** Everything that is drawn over the map. */
export function Hud(): ReactNode {
  const [packOpen, setPackOpen] = useInventoryToggle();
  const [side, setSide] = useState<"crafting" | "market">();
  const toggle = (name: typeof side): void => setSide(side === name ? undefined : name);
  // The storehouse is drawn in the panel of its door.
  const opened = useOpened().filter(({ chest, bag }) => chest ?? bag);
  const trading = useTrading();
  const { walkers } = useGame();
  const playerName = (sessionId: string): string => nameOf(walkers.get(sessionId)?.look);
  const needsPack = trading || opened.length > 0;
  useRefusalWords();
  useKey("KeyC", () => toggle("crafting"));
  useKey("KeyM", () => toggle("market"));
  useEffect(() => {
    if (needsPack) setPackOpen(true);
  }, [needsPack, setPackOpen]);

  return (
    <div className="hud">
      <InventoryLayout
        top={<PlayerCard />}
        start={
          <>
            {side === "crafting" && (
              <Panel title="Crafting" onClose={() => setSide(undefined)}>
                <Recipes />
              </Panel>
            )}
            {side === "market" && (
              <Panel title="Island market" onClose={() => setSide(undefined)}>
                <MarketPanel />
              </Panel>
            )}
            {opened.map((each) => (
              <OpenedPanel key={each.id} opened={each} />
            ))}
            <TradePanel playerName={playerName} />
            {!(side || needsPack) && <Help />}
          </>
        }
        end={packOpen && <InventoryPanel onClose={() => setPackOpen(false)} />}
        bar={
          <>
            <PendingStatus />
            <Hotbar />
            <div className="inventory-toggles">
              {button("I", "Inventory", packOpen, () => setPackOpen(!packOpen))}
              {button("C", "Crafting", side === "crafting", () => toggle("crafting"))}
              {button("M", "Market", side === "market", () => toggle("market"))}
            </div>
          </>
        }
        notices={<TradeRequests playerName={playerName} />}
      />
      <Credit />
    </div>
  );
}
