import type { Catalog, OpenedInventory } from "colyseus-inventory/client";
import { Containers, Panel, ShopPanel, useChests, useInventorySelector, useOpened } from "colyseus-inventory/react";
import type { ReactNode } from "react";
import { SHRINE } from "../../rooms/sample/favour.ts";
import { MAILBOX, STOREHOUSE, STOREHOUSE_DOOR } from "../../rooms/sample/island.ts";
import { useGame } from "../play/game.ts";
import { toast, toastOutcome, toastRefusal } from "../play/toasts.ts";
import { chestName } from "../play/words.ts";
import { Mailbox } from "./mailbox.tsx";
import { Recipes } from "./recipes.tsx";
import { Shrine } from "./shrine.tsx";

/** The server shows the shared inventory a moment after the door opens. */
function Storehouse(): ReactNode {
  const { inventory } = useGame();
  const shared = useOpened().find(({ id }) => inventory.inventoryOf(id)?.template === STOREHOUSE);
  return shared ? <Containers parent={shared.id} /> : <p>Opening…</p>;
}

/** What a chest offers in place of its contents, if anything. */
function serviceOf({ recipes }: Catalog, chest: string, template: string): ReactNode {
  if (template === SHRINE) return <Shrine chest={chest} />;
  if (template === MAILBOX) return <Mailbox />;
  if (template === STOREHOUSE_DOOR) return <Storehouse />;
  const recipe = recipes.find(({ station }) => station === template);
  return recipe !== undefined && <Recipes station={recipe.station} />;
}

export function OpenedPanel({ opened: { id, chest } }: { readonly opened: OpenedInventory }): ReactNode {
  const { inventory } = useGame();
  const template = useChests().find((other) => other.id === chest)?.template ?? "";
  const shop = useInventorySelector(({ shops }) => shops.opened().find((each) => each.chest === template));
  if (shop) return <ShopPanel shop={shop.id} />;
  // Its shop comes a moment after it opens.
  if (template === "stall") return null;
  const takeAll = async (): Promise<void> => {
    const left = await inventory.moveAll({ parent: id }, { parent: inventory.id });
    if (!left.ok) toastRefusal(left);
    else if (left.value.length > 0) toast("You cannot carry all of it.", "bad");
  };
  const tools = (
    <button type="button" className="inventory-button" onClick={takeAll}>
      Take all
    </button>
  );
  const service = chest && serviceOf(inventory.catalog, chest, template);
  return (
    <Panel title={chestName(template)} onClose={() => toastOutcome(inventory.close(id))} tools={!service && tools}>
      {service || <Containers parent={id} />}
    </Panel>
  );
}
