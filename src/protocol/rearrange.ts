// The requests that only rearrange what the player sees. The server applies them, and a client predicts them, by this.
import type { Transaction } from "../engine/transaction.ts";
import type { InventoryRequest } from "./messages.ts";

const VERBS = ["move", "split", "swap", "moveAll", "sort", "fold", "wield", "assignQuickSlot"] as const;

export type Rearrangement = Extract<InventoryRequest, { verb: (typeof VERBS)[number] }>;

export function isRearrangement(request: InventoryRequest): request is Rearrangement {
  return VERBS.some((verb) => verb === request.verb);
}

/** `inventory` is the id of the player's own. */
export function rearrange(tx: Transaction, inventory: string, request: Rearrangement): unknown {
  switch (request.verb) {
    case "move":
      return tx.move(request.item, request.to, { quantity: request.quantity, from: request.from });
    case "split":
      return tx.split(request.item, { quantity: request.quantity, to: request.to });
    case "swap":
      return tx.swap(request.first, request.second);
    case "moveAll":
      return tx.moveAll(request.from, request.to);
    case "sort":
      return tx.sort(request.place);
    case "fold":
      return tx.fold(request.item, request.folded);
    case "wield":
      return tx.setHand(inventory, request.item);
    case "assignQuickSlot":
      return tx.setQuickSlot(inventory, request.slot, request.item);
  }
}
