import type { InventoryRequest } from "../protocol/messages.ts";
import type { Connection } from "./connection.ts";
import { dryRun } from "./dry-run.ts";
import type { InventoryClient } from "./inventory-client.ts";

type Ids = readonly (string | { readonly id: string } | null | undefined)[];

/** The items that a request acts on, as the client sees them when it is made. Each verb must be listed to compile. */
function itemsOf(request: InventoryRequest, client: InventoryClient, { mirror, surroundings }: Connection): Ids {
  switch (request.verb) {
    case "move":
    case "split":
    case "pickUp":
    case "drop":
    case "haul":
    case "discard":
    case "fold":
    case "use":
    case "examine":
    case "actions":
    case "act":
      return [request.item];
    case "swap":
      return [request.first, request.second];
    case "open":
    case "close":
      return [client.opened().find(({ id }) => id === request.id)?.bag ?? client.worldItem(request.id)];
    case "wield":
      return [request.item ?? client.inventoryOf(client.id)?.hand];
    case "assignQuickSlot":
      return [request.item ?? client.inventoryOf(client.id)?.quickSlots[request.slot]];
    case "putDown":
      return client.worldItems().filter(({ hauledBy }) => hauledBy === surroundings.sessionId);
    case "moveAll":
      return client.itemsIn(request.from);
    case "sort":
      return client.itemsIn(request.place);
    case "craft": {
      const { changes } = dryRun(mirror.tree, surroundings, (tx) => tx.craft(request.recipe, request.place));
      return changes.map((change) =>
        change.type === "removed" || (change.type === "changed" && change.item.quantity < change.before.quantity)
          ? change.item
          : null,
      );
    }
    case "tradeOffer":
      return [...request.items];
    case "tradeAccept":
      return client.trade.state().mine.items.filter(({ place }) => !place);
    case "tradeRequest":
    case "tradeCancel":
    case "cancel":
      return [];
  }
}

export function pendingItems(request: InventoryRequest, client: InventoryClient, connection: Connection): string[] {
  try {
    return itemsOf(request, client, connection).flatMap((each) => (typeof each === "string" ? each : (each?.id ?? [])));
  } catch {
    // A verb never throws. The server refuses a malformed request, and says why.
    return [];
  }
}
