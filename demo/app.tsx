import { DropZone, InventoryProvider } from "colyseus-inventory/react";
import type { ReactNode } from "react";
import { iconUrl } from "./art/icons.ts";
import { ConnectionOverlay } from "./hud/connection-overlay.tsx";
import { Hud } from "./hud/hud.tsx";
import { ToastList } from "./hud/toast-list.tsx";
import { Island } from "./map/island.tsx";
import type { Connection } from "./net/stay-connected.ts";
import { GameContext } from "./play/game.ts";
import { playSound } from "./play/sounds.ts";
import { toastRefusal } from "./play/toasts.ts";

/** In pixels. On a narrower screen the inventory hides the player, so it starts closed. */
const MIN_WIDTH_FOR_PANELS = 1000;

export function App({ connection }: { readonly connection: Connection }): ReactNode {
  const { game, status } = connection;
  return (
    <>
      {game && (
        <GameContext key={game.sessionId} value={game}>
          <InventoryProvider
            inventory={game.inventory}
            iconOf={iconUrl}
            onRefusal={toastRefusal}
            onSound={playSound}
            defaultOpen={innerWidth >= MIN_WIDTH_FOR_PANELS}
          >
            <div inert={status !== "playing"}>
              <DropZone className="ground" label="Drop on the ground">
                <Island />
              </DropZone>
              <Hud />
            </div>
          </InventoryProvider>
        </GameContext>
      )}
      <ConnectionOverlay connection={connection} />
      <ToastList />
    </>
  );
}
