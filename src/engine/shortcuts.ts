// An inventory's quick slots and hand, which point at items in it.

import type { Inventory } from "./records.ts";
import { NO_STATE } from "./state.ts";

export function pointsAt({ hand, quickSlots }: Inventory, itemId: string): boolean {
  if (hand === itemId) return true;
  if (quickSlots === NO_STATE) return false;
  for (const slot in quickSlots) if (quickSlots[slot] === itemId) return true;
  return false;
}

/** Points each shortcut at what `target` returns for its item and its slot, or at nothing. The hand has no slot. */
export function repoint(
  inventory: Inventory,
  target: (itemId: string, slot?: number) => string | undefined,
): Inventory {
  const slots = Object.entries(inventory.quickSlots).map(([slot, itemId]) => [slot, target(itemId, Number(slot))]);
  return Object.freeze({
    ...inventory,
    hand: (inventory.hand !== null && target(inventory.hand)) || null,
    quickSlots: Object.freeze(Object.fromEntries(slots.filter(([, itemId]) => itemId !== undefined))),
  });
}
