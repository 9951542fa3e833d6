import { useInventorySelector } from "colyseus-inventory/react";
import type { ReactNode } from "react";
import { favourNeeded, favourWorth } from "../../rooms/sample/favour.ts";
// Only the type, so that the verb's code stays out of the page.
import type { sacrifice } from "../../rooms/sample/shrine.ts";
import { iconUrl } from "../art/icons.ts";
import { useGame, useNameOf } from "../play/game.ts";
import { toast, toastRefusal } from "../play/toasts.ts";
import { itemName } from "../play/words.ts";

const BOARD_ROWS = 5;

/** Each player's favour, by session id. */
export function useFavour(): Readonly<Record<string, number>> {
  return useInventorySelector((inventory) => inventory.moduleState("island/shrine") as Record<string, number>);
}

function BoardRow({ sessionId, favour }: { readonly sessionId: string; readonly favour: number }): ReactNode {
  return (
    <li>
      {useNameOf(sessionId)} <b>{favour}</b>
    </li>
  );
}

function Board(): ReactNode {
  const ranking = Object.entries(useFavour()).sort(([, first], [, second]) => second - first);
  return (
    <div>
      <h3>Most favoured on the island</h3>
      <ol className="board" aria-label="Most favoured">
        {ranking.slice(0, BOARD_ROWS).map(([sessionId, favour]) => (
          <BoardRow key={sessionId} sessionId={sessionId} favour={favour} />
        ))}
      </ol>
    </div>
  );
}

/** The player's treasure, what favour unlocks, and who has most. */
export function Shrine({ chest }: { readonly chest: string }): ReactNode {
  const { inventory } = useGame();
  const { catalog } = inventory;
  const items = useInventorySelector(() => inventory.items(inventory.id));
  const treasure = items.filter((item) => favourWorth(catalog, item) > 0);
  const gear = catalog.items.filter((definition) => favourNeeded(catalog, definition) > 0);

  const give = async (item: string): Promise<void> => {
    const outcome = await inventory.perform<typeof sacrifice>("island/sacrifice", { shrine: chest, item });
    if (outcome.ok) toast(`The sea is pleased: +${outcome.value} favour`);
    else toastRefusal(outcome);
  };
  return (
    <>
      <div className="recipes">
        {treasure.map((item) => (
          <button key={item.id} type="button" className="recipe" onClick={() => give(item.id)}>
            <img src={iconUrl(catalog.definition(item.kind))} alt="" />
            <span className="recipe-name">
              <b>{itemName(catalog, item)}</b>
              <small>Give one for {favourWorth(catalog, item)} favour</small>
            </span>
          </button>
        ))}
        {treasure.length === 0 && <p>Bring pearls, gems or gold.</p>}
        {gear.map((definition) => (
          <small key={definition.kind}>
            {definition.name} needs {favourNeeded(catalog, definition)} favour.
          </small>
        ))}
      </div>
      <Board />
    </>
  );
}
