import { useInventorySelector } from "colyseus-inventory/react";
import { memo, type ReactNode, useEffect, useState } from "react";
import { Figure } from "../art/figure.tsx";
import { looksOf } from "../art/looks.ts";
import { useGame } from "../play/game.ts";
import { toastOutcome } from "../play/toasts.ts";
import type { Walker } from "../play/walkers.ts";
import { itemName } from "../play/words.ts";
import { standAt } from "./layout.ts";

/** A player who has not moved for this long is drawn standing. */
const STILL_AFTER_MS = 160;

function useIsWalking({ x, y }: Walker): boolean {
  const [rest, setRest] = useState({ x, y });
  useEffect(() => {
    const timer = setTimeout(() => setRest({ x, y }), STILL_AFTER_MS);
    return () => clearTimeout(timer);
  }, [x, y]);
  return rest.x !== x || rest.y !== y;
}

export const Castaway = memo(function Castaway({ walker }: { readonly walker: Walker }): ReactNode {
  const { inventory, movement, sessionId: ownId } = useGame();
  const { sessionId, facing, health, look } = walker;
  const worn = useInventorySelector((client) => client.equipmentOf(sessionId));
  const held = useInventorySelector((client) => client.inHand(sessionId));
  const walking = useIsWalking(walker);
  const looks = looksOf(look);
  const own = sessionId === ownId;
  const gear = [...worn, ...(held ? [held] : [])].map((item) => itemName(inventory.catalog, item)).join(", ");
  const figure = <Figure catalog={inventory.catalog} looks={looks} worn={worn} held={held} />;
  return (
    <div className="spot castaway" style={standAt(walker)} data-own={own} data-facing={facing} data-walking={walking}>
      {own ? (
        figure
      ) : (
        <button
          type="button"
          aria-label={`Trade with ${looks.name}`}
          title={gear}
          onClick={() => movement.approach(walker, () => toastOutcome(inventory.trade.request(sessionId)))}
        >
          {figure}
        </button>
      )}
      <span className="nameplate">
        {looks.name}
        <i style={{ backgroundSize: `${health}% 100%` }} />
      </span>
    </div>
  );
});
