// What work costs, in items gone through or in plain requests.
import type { Tree } from "../../engine/tree.ts";
import type { InventoryRequest } from "../../protocol/messages.ts";
import type { Session } from "../players/session.ts";

/** About as many items as take the server as long as one plain request does. */
export const ITEMS_PER_REQUEST = 20;
/** What is sent to a client counts as one request for each so many bytes. */
export const BYTES_PER_REQUEST = 4096;
/** Looking at an item on the ground takes about a tenth as long as going through one. */
const SIGHTED_PER_ITEM = 10;

/** How many items a request that has passed the gate may have to go through. */
export function itemsInvolved(tree: Tree, request: InventoryRequest, ownInventory: string): number {
  const within = (id: string | null): number => tree.node(id ?? "")?.count ?? 0;
  switch (request.verb) {
    case "sort":
      return within(request.place.parent);
    case "moveAll":
      return within(request.from.parent);
    case "craft": {
      // Each unit may be a stack of its own, and a craft that finds no space has spent them all before it is undone.
      const units = tree.catalog.recipe(request.recipe)?.inputs.reduce((sum, { quantity }) => sum + quantity, 0);
      return Math.min(units ?? 0, within(request.place.parent));
    }
    case "swap":
      return within(request.first) + within(request.second);
    case "tradeOffer":
      return request.items.reduce(
        (sum, id) => sum + (tree.items.get(id)?.root?.record.id === ownInventory ? within(id) : 0),
        0,
      );
    default:
      return "item" in request ? within(request.item) : 0;
  }
}

/** A change on the ground has every player nearby look at all that they see again. In items. */
export function groundCost({ verb }: InventoryRequest, itemsInSight: number): number {
  return ["drop", "pickUp", "haul", "putDown"].includes(verb) ? Math.floor(itemsInSight / SIGHTED_PER_ITEM) : 0;
}

/** How many items a player's join loads, or a full state sends them, apart from those on the ground. */
export function itemsOf(tree: Tree, session: Session, further: readonly string[] = []): number {
  const inventories = new Set([session.inventory, session.inbox, ...session.opened.keys(), ...further]);
  return [...inventories].reduce((sum, id) => sum + (tree.node(id)?.count ?? 0), session.unavailable.length);
}

/** In requests. That of a usual reply is 0, as its request has paid for it. */
export function replyCost(value: unknown): number {
  return Math.floor(JSON.stringify(value).length / BYTES_PER_REQUEST);
}
