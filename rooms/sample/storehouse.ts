// A shared inventory. Its door is an empty chest, so the world checks reach, and shuts it when a player walks away.
import type { RoomInventory } from "colyseus-inventory";
import { STOREHOUSE, STOREHOUSE_DOOR } from "./island.ts";

/** Shows the storehouse to those who have its door open, and to nobody else. Call it before each patch. */
export function showStorehouse(inventory: RoomInventory): void {
  for (const { sessionId } of inventory.players()) {
    const opened = inventory.player(sessionId).opened();
    const atDoor = opened.some(({ chest }) => chest === STOREHOUSE_DOOR);
    const shown = opened.find(({ id }) => inventory.inventoryOf(id)?.template === STOREHOUSE);
    if (atDoor && !shown)
      void inventory.openShared(sessionId, { name: "island", template: STOREHOUSE, access: "full" });
    if (shown && !atDoor) inventory.hide(sessionId, shown.id);
  }
}
