import { notFound } from "../../engine/arguments.ts";
import { RefusalSignal, refuse, refuseIf } from "../../engine/outcome.ts";
import type { Reads } from "../../engine/reads.ts";
import type { InventoryRequest } from "../../protocol/messages.ts";
import type { Opened, Session } from "../players/session.ts";
import type { Reach } from "../world/reach.ts";

/** `put` is any change but taking something out. */
type Need = "take" | "put";

const INBOX_ACCESS: Opened = { access: "take" };

/**
 * Decides what one player may touch. The asker is the session of the connection, never anything in the request,
 * and whatever the session has not been given is refused as if it did not exist.
 */
export class Gate {
  readonly #reads: Reads;
  readonly #session: Session;
  readonly #reach: Reach | undefined;

  constructor(reads: Reads, session: Session, reach: Reach | undefined) {
    this.#reads = reads;
    this.#session = session;
    this.#reach = reach;
  }

  /** Throws a refusal unless the player may touch all that a request names. Each verb must be listed to compile. */
  check(request: InventoryRequest): undefined {
    const [session, reach] = [this.#session, this.#reach];
    refuseIf(session.ended);
    switch (request.verb) {
      case "move":
        return this.#item(request.item, "take") ?? this.#parent(request.to.parent, "put");
      case "split":
        return request.to
          ? (this.#item(request.item, "take") ?? this.#parent(request.to.parent, "put"))
          : this.#item(request.item, "put");
      case "swap":
        return this.#item(request.first, "put") ?? this.#item(request.second, "put");
      case "moveAll":
        return this.#parent(request.from.parent, "take") ?? this.#parent(request.to.parent, "put");
      case "sort":
        return this.#parent(request.place.parent, "put");
      case "craft":
        return this.#parent(request.place.parent, "put") ?? this.#station(request.recipe);
      case "open":
        return void refuseIf(reach ? reach.checkEither(session, request.id) : notFound(request.id));
      case "haul":
      case "pickUp":
        refuseIf(reach ? reach.checkItem(session, request.item) : notFound(request.item));
        return request.verb === "pickUp" && request.to ? this.#parent(request.to.parent, "put") : undefined;
      case "drop":
      case "discard":
      case "examine":
      case "actions":
        return this.#item(request.item, "take");
      case "use":
      case "fold":
      case "act":
        return this.#item(request.item, "put");
      case "wield":
      case "assignQuickSlot":
        return request.item === null ? undefined : this.#item(request.item, "put");
      // A trade checks for itself that what is offered is the player's own.
      case "tradeOffer":
      case "tradeRequest":
      case "tradeAccept":
      case "tradeCancel":
      case "putDown":
      case "close":
      case "cancel":
        return undefined;
      default:
        return request satisfies never;
    }
  }

  #station(recipeId: string): undefined {
    const station = this.#reads.catalog.recipe(recipeId)?.station;
    if (station === undefined) return;
    const refusals = [...this.#session.opened]
      .filter(([inventory]) => this.#reads.inventoryOf(inventory)?.template === station)
      .map(([inventory, opened]) => this.#reach?.checkOpened(this.#session, inventory, opened));
    if (refusals.length === 0) refuse("no_station", `The player must have a "${station}" open.`);
    if (!refusals.includes(undefined)) refuseIf(refusals[0]);
  }

  #item(id: string, need: Need): undefined {
    // An open bag on the ground is still a world item, which only `pickUp` takes.
    if (this.#inventory(id, need)?.bag === id) throw new RefusalSignal(notFound(id));
  }

  #parent(id: string, need: Need): undefined {
    const bag = this.#inventory(id, need)?.bag;
    if (bag !== undefined && !this.#reads.item(id)) throw new RefusalSignal(notFound(id));
  }

  /** Returns how the inventory was opened, if it is not the player's own. */
  #inventory(id: string, need: Need): Opened | undefined {
    const session = this.#session;
    const inventory = this.#reads.inventoryOf(id)?.id;
    if (inventory === session.inventory) return undefined;
    const opened = inventory === session.inbox ? INBOX_ACCESS : session.opened.get(inventory ?? "");
    if (!opened || inventory === undefined) throw new RefusalSignal(notFound(id));
    refuseIf(this.#reach?.checkOpened(session, inventory, opened));
    if (opened.access === "read") refuse("read_only", "This inventory is shown read-only.");
    if (opened.access === "take" && need === "put") refuse("read_only", "This inventory can only be taken from.");
    return opened;
  }
}
