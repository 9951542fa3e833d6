import type { InventoryClient, Item } from "colyseus-inventory/client";
import type { MenuEntry } from "colyseus-inventory/react";
import { toastOutcome } from "./toasts.ts";

/** The ids of what the player is offering, without the contents of bags. */
export function offeredIds({ trade }: InventoryClient): string[] {
  return trade.state().mine.items.flatMap(({ id, place }) => (place ? [] : id));
}

export function addToOffer(inventory: InventoryClient, { id }: Pick<Item, "id">): void {
  void toastOutcome(inventory.trade.offer([...new Set([...offeredIds(inventory), id])]));
}

/** During a trade, the menu of each of the player's own items starts with "Offer". */
export function withOffer(inventory: InventoryClient, entries: readonly MenuEntry[], item: Item): readonly MenuEntry[] {
  const offerable = inventory.trade.state().status === "open" && inventory.inventoryOf(item.id)?.id === inventory.id;
  return offerable ? [{ id: "offer", label: "Offer", run: () => addToOffer(inventory, item) }, ...entries] : entries;
}
