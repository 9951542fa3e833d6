import type { InventoryClient, Item } from "colyseus-inventory/client";
import type { MenuEntry } from "colyseus-inventory/react";
import { toastOutcome } from "./toasts.ts";

export function addToOffer(inventory: InventoryClient, { id }: Pick<Item, "id">): void {
  void toastOutcome(inventory.trade.add(id));
}

/** During a trade, the menu of each of the player's own items starts with "Offer". */
export function withOffer(inventory: InventoryClient, entries: readonly MenuEntry[], item: Item): readonly MenuEntry[] {
  const offerable = inventory.trade.state().status === "open" && inventory.inventoryOf(item.id)?.id === inventory.id;
  return offerable ? [{ id: "offer", label: "Offer", run: () => addToOffer(inventory, item) }, ...entries] : entries;
}
