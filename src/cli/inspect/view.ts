import type { SavedCopy } from "colyseus-inventory";
import type { Position } from "colyseus-inventory/engine";
import { type InventoryView, viewInventory } from "../../server/inspection/inventory-view.ts";

/** What `--json` prints of an inventory, and what the drawing is made from. */
export interface SavedView extends InventoryView {
  /** In a world. */
  readonly chest?: string;
  readonly position?: Position;
}

/** What this reads of the state that a world stores on its inventories. `copy` is a personal chest. */
interface StoredLocation {
  readonly chest?: { readonly id: string };
  readonly copy?: { readonly chest: string };
  readonly position?: Position;
}

export function viewSaved(saved: SavedCopy, inventoryId: string): SavedView {
  const { id, template, ...rest } = viewInventory(saved, inventoryId);
  const { chest, copy, position } = (saved.inventoryOf(id)?.state.$world ?? {}) as StoredLocation;
  return { id, template, chest: chest?.id ?? copy?.chest, position, ...rest };
}
