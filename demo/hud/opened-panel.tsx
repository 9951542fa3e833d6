import type { OpenedInventory } from "colyseus-inventory/client";
import { Containers, useChests } from "colyseus-inventory/react";
import type { ReactNode } from "react";
import { SHRINE } from "../../rooms/sample/favour.ts";
import { useGame } from "../play/game.ts";
import { toast, toastOutcome, toastRefusal } from "../play/toasts.ts";
import { chestName } from "../play/words.ts";
import { Panel } from "./panel.tsx";
import { Recipes } from "./recipes.tsx";
import { Shrine } from "./shrine.tsx";

/** A chest's contents, or what it offers if it is a station or the shrine. */
export function OpenedPanel({ opened: { id, chest } }: { readonly opened: OpenedInventory }): ReactNode {
  const { inventory } = useGame();
  const template = useChests().find((other) => other.id === chest)?.template ?? "";
  const isStation = inventory.catalog.recipes.some(({ station }) => station === template);
  const takeAll = async (): Promise<void> => {
    const left = await inventory.moveAll({ parent: id }, { parent: inventory.id });
    if (!left.ok) toastRefusal(left);
    else if (left.value.length > 0) toast("You cannot carry all of it.", "bad");
  };
  const tools = (
    <button type="button" className="button" onClick={takeAll}>
      Take all
    </button>
  );
  const service = chest && template === SHRINE ? <Shrine chest={chest} /> : isStation && <Recipes station={template} />;
  return (
    <Panel title={chestName(template)} onClose={() => toastOutcome(inventory.close(id))} tools={!service && tools}>
      {service || <Containers parent={id} />}
    </Panel>
  );
}
