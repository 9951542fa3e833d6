import { inventoriesTouched } from "../../engine/changes.ts";
import { ownerOf, parseKey } from "../../saving/keys.ts";
import { type Lease, leaseKeyOf } from "../../saving/lease.ts";
import type { Leases } from "../../saving/leases.ts";
import type { SavingEngine } from "../../saving/saving-engine.ts";
import type { Session } from "./session.ts";

interface Stash {
  readonly lease: Lease;
  readonly inbox: string;
  readonly takers: Set<Session>;
}

/**
 * Lets whoever may take from an extra inventory reach what no longer fits it: they see its inbox while that holds
 * something, and its unavailable items. An account's stash has no owner whose inbox could get these.
 */
export class StashInboxes {
  readonly #engine: SavingEngine;
  readonly #leases: Leases;
  /** Those that somebody may take from, under their own id and under their inbox's. */
  readonly #stashes = new Map<string, Stash>();

  constructor(engine: SavingEngine, leases: Leases) {
    this.#engine = engine;
    this.#leases = leases;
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
    const { lease, inbox, takers } = stash;
    const mayTake = ["take", "full"].includes(session.opened.get(inventoryId)?.access ?? "");
    if (mayTake === takers.has(session)) return;
    takers[mayTake ? "add" : "delete"](session);
    for (const id of [inventoryId, inbox]) {
      if (takers.size > 0) this.#stashes.set(id, stash);
      else this.#stashes.delete(id);
    }
    this.#showInbox(session, stash);
    // An owner who has loaded it is told of these whether it is shown or not.
    const isTold = session.extra.has(lease.key) && ownerOf(lease.key) === session.lease?.key && lease.status === "held";
    if (mayTake || !isTold) session.setUnavailable(lease.key, mayTake ? lease.unavailable : []);
  }

  #find(inventoryId: string): Stash | undefined {
    const lease = this.#leases.get(leaseKeyOf(this.#engine.inventoryOf(inventoryId)));
    const isExtra =
      lease?.main === inventoryId && parseKey(lease.key)?.type === "player" && ownerOf(lease.key) !== lease.key;
    return isExtra && lease.inbox !== undefined ? { lease, inbox: lease.inbox, takers: new Set() } : undefined;
  }

  #showInbox(session: Session, { inbox, takers }: Stash): void {
    if (!takers.has(session) || !this.#engine.tree.inventories.get(inbox)?.count) session.close(inbox);
    else if (!session.opened.has(inbox)) session.open(inbox, { access: "take" });
  }
}
