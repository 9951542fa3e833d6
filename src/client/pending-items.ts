import type { InventoryRequest } from "../modules/built-in-verbs.ts";
import type { PlayerVerbs } from "../modules/player-verbs.ts";
import type { Connection } from "./connection.ts";
import { dryRun } from "./dry-run.ts";
import { namedItems } from "./named-items.ts";

type Ids = readonly (string | { readonly id: string } | null | undefined)[];

/** The items that a request acts on, as the client sees them when it is made. Listed are the verbs that imply some. */
function itemsOf(request: InventoryRequest, client: PlayerVerbs, { mirror, surroundings }: Connection): Ids {
  const worldItems = surroundings.worldItems.rows;
  switch (request.verb) {
    case "open":
    case "close":
      return [
        client.opened().find(({ id }) => id === request.id)?.bag ?? worldItems.find(({ id }) => id === request.id),
      ];
    case "wield":
      return [request.item ?? client.inventoryOf(client.id)?.hand];
    case "assignQuickSlot":
      return [request.item ?? client.inventoryOf(client.id)?.quickSlots[request.slot]];
    case "putDown":
      return worldItems.filter(({ hauledBy }) => hauledBy === surroundings.sessionId);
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
    case "tradeAccept":
      return client.trade.state().mine.items.filter(({ place }) => !place);
    default:
      return namedItems(request);
  }
}

export function pendingItems(request: InventoryRequest, client: PlayerVerbs, connection: Connection): string[] {
  try {
    return itemsOf(request, client, connection).flatMap((each) => (typeof each === "string" ? each : (each?.id ?? [])));
  } catch {
    // A verb never throws. The server refuses a malformed request, and says why.
    return [];
  }
}
