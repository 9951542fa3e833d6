import { inventoriesTouched } from "../../engine/changes.ts";
import type { RoomEngine } from "../room-engine.ts";
import { type Hold, holdKeyOf } from "../saving/hold.ts";
import type { Holds } from "../saving/holds.ts";
import { ownerOf, parseKey } from "../saving/keys.ts";
import type { Session } from "./session.ts";

interface Stash {
  readonly hold: Hold;
  readonly inbox: string;
  readonly takers: Set<Session>;
}

/**
 * Lets whoever may take from a further inventory reach what no longer fits it: they see its inbox while that holds
 * something, and its unavailable items. An account's stash has no owner whose inbox could get these.
 */
export class StashInboxes {
  readonly #engine: RoomEngine;
  readonly #holds: Holds;
  /** Those that somebody may take from, under their own id and under their inbox's. */
  readonly #stashes = new Map<string, Stash>();

  constructor(engine: RoomEngine, holds: Holds) {
    this.#engine = engine;
    this.#holds = holds;
    engine.observe((changes) => {
      if (this.#stashes.size === 0) return;
      for (const id of inventoriesTouched(changes)) {
        const stash = this.#stashes.get(id);
        if (stash?.inbox === id) for (const session of stash.takers) this.#showInbox(session, stash);
      }
    });
  }

  /** Call it when a player has been shown an inventory, or has it no longer. */
  follow(session: Session, inventoryId: string): void {
    const stash = this.#stashes.get(inventoryId) ?? this.#find(inventoryId);
    if (!stash || stash.inbox === inventoryId) return;
    const { hold, inbox, takers } = stash;
    const mayTake = (session.opened.get(inventoryId)?.access ?? "read") !== "read";
    if (mayTake === takers.has(session)) return;
    takers[mayTake ? "add" : "delete"](session);
    for (const id of [inventoryId, inbox]) {
      if (takers.size > 0) this.#stashes.set(id, stash);
      else this.#stashes.delete(id);
    }
    this.#showInbox(session, stash);
    // An owner who has loaded it is told of these whether it is shown or not.
    const isTold = session.further.has(hold.key) && ownerOf(hold.key) === session.hold?.key && hold.status === "held";
    if (mayTake || !isTold) session.setUnavailable(hold.key, mayTake ? hold.unavailable : []);
  }

  #find(inventoryId: string): Stash | undefined {
    const hold = this.#holds.get(holdKeyOf(this.#engine.inventoryOf(inventoryId)));
    const isFurther =
      hold?.main === inventoryId && parseKey(hold.key)?.type === "player" && ownerOf(hold.key) !== hold.key;
    return isFurther && hold.inbox !== undefined ? { hold, inbox: hold.inbox, takers: new Set() } : undefined;
  }

  #showInbox(session: Session, { inbox, takers }: Stash): void {
    if (!takers.has(session) || !this.#engine.tree.inventories.get(inbox)?.count) session.close(inbox);
    else if (!session.opened.has(inbox)) session.open(inbox, { access: "take" });
  }
}
