import type { ContainerDefinition } from "../../catalog/definitions.ts";
import type { ContainerPlace, Item } from "../../engine/records.ts";
import type { InventoryRequest } from "../../modules/built-in-verbs.ts";
import type { RecipeStatus } from "../../modules/crafting/recipe-status.ts";
import type { TradeState } from "../../modules/trade/trade-verbs.ts";
import type { Actor, Chest, WorldItem } from "../../modules/world/records.ts";
import type { HeldItem, Inbox, OpenedInventory, WornItem } from "../../protocol/records.ts";
import { useInventorySelector } from "./use-inventory-selector.ts";

export function useItem(id: string | null | undefined): Item | undefined {
  return useInventorySelector((inventory) => (id ? inventory.item(id) : undefined));
}

export function useItemsIn(area: ContainerPlace): readonly Item[] {
  return useInventorySelector((inventory) => inventory.itemsIn(area));
}

export function useContainers(parent: string): readonly ContainerDefinition[] {
  return useInventorySelector((inventory) => inventory.containers(parent));
}

/** Of the contents, in grams. */
export function useWeight(parent: string): number {
  return useInventorySelector((inventory) => inventory.weight(parent));
}

export function useOpened(): readonly OpenedInventory[] {
  return useInventorySelector((inventory) => inventory.opened());
}

export function useWorldItems(): readonly WorldItem[] {
  return useInventorySelector((inventory) => inventory.worldItems());
}

export function useChests(): readonly Chest[] {
  return useInventorySelector((inventory) => inventory.chests());
}

export function useActors(): readonly Actor[] {
  return useInventorySelector((inventory) => inventory.actors());
}

/** What a player, by session id, or an actor wears in public. Empty while they are out of sight. */
export function useEquipmentOf(id: string): readonly WornItem[] {
  return useInventorySelector((inventory) => inventory.equipmentOf(id));
}

export function useInHand(id: string): HeldItem | undefined {
  return useInventorySelector((inventory) => inventory.inHand(id));
}

export function useInbox(): Inbox {
  return useInventorySelector((inventory) => inventory.inbox());
}

/** Whether a request that names the item has no outcome yet. */
export function useIsPending(itemId: string | undefined): boolean {
  return useInventorySelector((inventory) => itemId !== undefined && inventory.isPending(itemId));
}

export function usePendingRequests(): readonly InventoryRequest[] {
  return useInventorySelector((inventory) => inventory.pending());
}

export function useTrade(): TradeState {
  return useInventorySelector((inventory) => inventory.trade.state());
}

export function useRecipes(place?: ContainerPlace): readonly RecipeStatus[] {
  return useInventorySelector((inventory) => inventory.recipes(place));
}
