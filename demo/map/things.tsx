import type { Chest, WorldItem } from "colyseus-inventory/client";
import { useChests, useOpened, useWorldItems } from "colyseus-inventory/react";
import type { ReactNode } from "react";
import { ChestArt } from "../art/chests.tsx";
import { iconUrl } from "../art/icons.ts";
import { Sprite } from "../art/sprite.tsx";
import { useGame, useWalkers } from "../play/game.ts";
import { goAndUse, nearestInReach } from "../play/interactions.ts";
import { toastOutcome } from "../play/toasts.ts";
import { useKey } from "../play/use-key.ts";
import { chestName, itemName } from "../play/words.ts";
import { standAt } from "./layout.ts";

/** Items are drawn over players, chests and trees, which would hide them whole, and the nearest over its heap. */
const LOOT_Z = 3000;

interface ThingProps {
  readonly thing: Chest | WorldItem;
  readonly name: string;
  readonly type: string;
  readonly nearest: boolean;
  /** How many others lie at about the same place. */
  readonly under?: number;
  readonly children: ReactNode;
}

function Thing({ thing, name, type, nearest, under = 0, children }: ThingProps): ReactNode {
  const game = useGame();
  // Drops land at a player's feet, so a heap is drawn as a spiral.
  const [angle, radius] = [under * 2.4, 0.85 * Math.sqrt(under)];
  const at = { x: thing.position.x + radius * Math.cos(angle), y: thing.position.y + radius * Math.sin(angle) };
  return (
    <div className="spot" style={{ ...standAt(at), ...(type === "loot" && { zIndex: LOOT_Z + Number(nearest) }) }}>
      <button
        type="button"
        className={`thing ${type}`}
        aria-label={name}
        data-thing={thing.id}
        data-nearest={nearest}
        onClick={({ detail }) => detail < 2 && goAndUse(game, thing)}
      >
        {children}
        <span className="label">
          {nearest && <kbd>E</kbd>}
          {name}
        </span>
      </button>
    </div>
  );
}

/** The chests and the items on the ground. */
export function Things(): ReactNode {
  const game = useGame();
  const { catalog } = game.inventory;
  const [chests, items, opened] = [useChests(), useWorldItems(), useOpened()];
  const nearest = useWalkers(() => nearestInReach(game));
  useKey("KeyE", () => {
    const open = opened.find(({ chest }) => chest !== undefined && chest === nearest?.id);
    if (open) toastOutcome(game.inventory.close(open.id));
    else if (nearest) goAndUse(game, nearest);
  });
  const heaps = new Map<string, number>();
  return (
    <>
      {chests.map((chest) => {
        const open = opened.some((other) => other.chest === chest.id);
        return (
          <Thing
            key={chest.id}
            thing={chest}
            type={`chest ${chest.template}`}
            name={chestName(chest.template)}
            nearest={chest === nearest && !open}
          >
            <Sprite>
              <ChestArt template={chest.template} open={open} />
            </Sprite>
          </Thing>
        );
      })}
      {items.map((item) => {
        const place = `${Math.round(item.position.x)} ${Math.round(item.position.y)}`;
        const under = heaps.get(place) ?? 0;
        heaps.set(place, under + 1);
        return (
          <Thing
            key={item.id}
            thing={item}
            type="loot"
            name={itemName(catalog, item)}
            nearest={item === nearest}
            under={under}
          >
            <img src={iconUrl(catalog.definition(item.kind))} alt="" draggable={false} />
          </Thing>
        );
      })}
    </>
  );
}
