import { notFound } from "../../engine/arguments.ts";
import { RefusalSignal, refuse, refuseIf } from "../../engine/outcome.ts";
import type { Reads } from "../../engine/reads.ts";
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

  /** The player may take this item, or take from this parent. */
  source(id: string): void {
    if (this.#reads.inventoryOf(id)?.id !== this.#session.inbox) this.target(id);
  }

  /** The player may put things into this parent, or beside this item. */
  target(id: string): void {
    const inventory = this.#reads.inventoryOf(id)?.id;
    if (inventory === this.#session.inventory) return;
    if (inventory === this.#session.inbox) refuse("read_only", "The inbox can only be taken from.");
    const opened = inventory === undefined ? undefined : this.#session.opened.get(inventory);
    if (!opened) throw new RefusalSignal(notFound(id));
    if (opened.access !== "full") refuse("read_only", "This inventory is shown read-only.");
    if (opened.chest !== undefined) refuseIf(this.#senses?.checkReachOfChest(this.#session, opened.chest));
  }
}
