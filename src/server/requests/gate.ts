import { notFound } from "../../engine/arguments.ts";
import { RefusalSignal, refuse, refuseIf } from "../../engine/outcome.ts";
import type { Reads } from "../../engine/reads.ts";
import type { Request } from "../../protocol/messages.ts";
import type { Session } from "../players/session.ts";
import type { Senses } from "../world/senses.ts";

/**
 * Decides what one player may touch. The asker is the session of the connection, never anything in the request,
 * and whatever the session has not been given is refused as if it did not exist.
 */
export class Gate {
  readonly #reads: Reads;
  readonly #session: Session;
  readonly #senses: Senses | undefined;

  constructor(reads: Reads, session: Session, senses: Senses | undefined) {
    this.#reads = reads;
    this.#session = session;
    this.#senses = senses;
  }

  /** Throws a refusal unless the player may touch all that a request names. Each verb must be listed to compile. */
  check(request: Request): undefined {
    const [session, senses] = [this.#session, this.#senses];
    refuseIf(session.ended);
    switch (request.verb) {
      case "move":
        return this.#source(request.item) ?? this.#target(request.to.parent);
      case "split":
        return this.#source(request.item) ?? this.#target(request.to?.parent ?? request.item);
      case "swap":
        return this.#target(request.first) ?? this.#target(request.second);
      case "moveAll":
        return this.#source(request.from.parent) ?? this.#target(request.to.parent);
      case "sort":
        return this.#target(request.place.parent);
      case "open":
        return void refuseIf(senses ? senses.checkReachOfChest(session, request.chest) : notFound(request.chest));
      case "pickUp":
        refuseIf(senses ? senses.checkReachOfItem(session, request.item) : notFound(request.item));
        return this.#target(request.to?.parent ?? session.inventory);
      case "drop":
      case "discard":
      case "examine":
      case "actions":
        return this.#source(request.item);
      case "use":
      case "fold":
      case "act":
        return this.#target(request.item);
      case "wield":
      case "assignQuickSlot":
        return request.item === null ? undefined : this.#target(request.item);
      case "close":
      case "cancel":
        return undefined;
      default:
        return request satisfies never;
    }
  }

  /** The player may take this item, or take from this parent. */
  #source(id: string): undefined {
    if (this.#reads.inventoryOf(id)?.id !== this.#session.inbox) this.#target(id);
  }

  /** The player may put things into this parent, or beside this item. */
  #target(id: string): undefined {
    const inventory = this.#reads.inventoryOf(id)?.id;
    if (inventory === this.#session.inventory) return;
    if (inventory === this.#session.inbox) refuse("read_only", "The inbox can only be taken from.");
    const opened = inventory === undefined ? undefined : this.#session.opened.get(inventory);
    if (!opened) throw new RefusalSignal(notFound(id));
    if (opened.access !== "full") refuse("read_only", "This inventory is shown read-only.");
    if (opened.chest !== undefined) refuseIf(this.#senses?.checkReachOfChest(this.#session, opened.chest));
  }
}
