import type { Tree } from "../../engine/tree.ts";
import type { InventoryRequest } from "../../protocol/messages.ts";

/** About as many items as take the server as long as one plain request does. */
const ITEMS_PER_REQUEST = 20;
/** Looking at an item on the ground takes about a tenth as long as going through one. */
const SIGHTED_PER_ITEM = 10;
/** How many seconds' worth of requests may come at once. */
const BURST_SECONDS = 5;

/** How much more one client may ask for now. A costly request can overdraw it, and the client then waits that off. */
export class Budget {
  readonly #perMs: number;
  readonly #most: number;
  #left: number;
  #countedAt = performance.now();

  constructor(perSecond: number) {
    this.#perMs = perSecond / 1000;
    this.#most = this.#left = Math.max(1, perSecond * BURST_SECONDS);
  }

  /** Pays for one request, unless it cannot. */
  admit(): boolean {
    if (this.#most === Infinity) return true;
    const now = performance.now();
    this.#left = Math.min(this.#most, this.#left + (now - this.#countedAt) * this.#perMs);
    this.#countedAt = now;
    if (this.#left < 1) return false;
    this.#left--;
    return true;
  }

  /** Pays for the work on some items. */
  charge(items: number): void {
    this.#left -= items / ITEMS_PER_REQUEST;
  }
}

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
