import { ClientState } from "@colyseus/core";
import type { Outcome } from "../../engine/outcome.ts";
import type { Inventory } from "../../engine/records.ts";
import { forwardInbox, returnDisplaced } from "../../saving/displaced.ts";
import { keyOf } from "../../saving/keys.ts";
import type { Lease } from "../../saving/lease.ts";
import type { LeaseRequest, Leases } from "../../saving/leases.ts";
import { REASON } from "../../saving/restore.ts";
import type { SavingEngine } from "../../saving/saving-engine.ts";
import { checkTemplate } from "../check-template.ts";
import type { OwnerId } from "../join-options.ts";
import { NEWER_LOGIN, type Session } from "./session.ts";
import { StashInboxes } from "./stash-inboxes.ts";

export interface FurtherInventory {
  /** Tells it from the owner's others, such as `"stash"`. */
  readonly name: string;
  readonly template: string;
  /** Default: the player's own owner id. An account's id here gives all its characters one stash. */
  readonly owner?: OwnerId;
}

interface Wanted extends Omit<LeaseRequest, "key" | "saved" | "yields"> {
  readonly owner: OwnerId | undefined;
  /** Undefined for the player's main inventory. */
  readonly name?: string;
}

/** Loads and releases the saved inventories of players. */
export class PlayerInventories {
  readonly #engine: SavingEngine;
  readonly #leases: Leases;
  readonly #stashInboxes: StashInboxes;

  constructor(engine: SavingEngine, leases: Leases) {
    this.#engine = engine;
    this.#leases = leases;
    this.#stashInboxes = new StashInboxes(engine, leases);
  }

  /** Loads one more inventory, which stays until the player leaves or a newer login asks for it, and their handlers end. */
  async loadFurther(
    session: Session,
    { name, template, owner = session.owner }: FurtherInventory,
  ): Promise<Outcome<Inventory>> {
    checkTemplate(this.#engine.catalog, template);
    const key = keyFor(session, owner, name ?? "");
    const onTaken = (): void => session.setUnavailable(key, []);
    const onAsked = (): undefined => {
      const lease = this.#leases.get(key);
      void session.afterHandlers(() => {
        if (lease?.status !== "held") return;
        void this.#leases.release(lease);
        onTaken();
      });
    };
    const wanted = { owner, name, template, onAsked, onTaken };
    // Each call waits for the one before it, which would otherwise look like an older login.
    const loading = Promise.resolve(session.further.get(key)).then((last) =>
      last?.ok && last.value.status === "held" ? last : this.acquire(session, wanted),
    );
    session.further.set(key, loading);
    const outcome = await loading;
    if (!outcome.ok) return outcome;
    if (isOwner(session, owner)) this.#settleWithOwner(session, outcome.value);
    const inventory = this.#engine.inventoryOf(outcome.value.main ?? "");
    return inventory ? { ok: true, value: inventory } : NEWER_LOGIN;
  }

  async acquire(session: Session, { owner, name, ...rest }: Wanted): Promise<Outcome<Lease>> {
    if (session.ended) return session.ended;
    session.onAccess ??= (inventoryId) => this.#stashInboxes.follow(session, inventoryId);
    const saved = owner !== undefined;
    const key = keyFor(session, owner, name);
    // All that is an owner's belongs to their main inventory, whoever loads it. An account has none, so its stash is
    // nobody's, and bound items stay out of it.
    const belongsTo = (main: string): string | undefined =>
      name === undefined ? main : this.#leases.get(keyFor(session, owner, undefined))?.main;
    // Until a join has ended, a closed socket shows only in the client's state.
    const isWanted = (): boolean => !session.ended && (session.joined || session.client.state !== ClientState.LEAVING);
    const busyMs = (): number => session.busyMs;
    const request = { isWanted, busyMs, key, saved, yields: true, inbox: true, belongsTo, ...rest };
    const outcome = await this.#leases.acquire(request);
    // The player can leave, and the room can close, while the store is being waited for.
    if (session.ended && outcome.ok) void this.#leases.release(outcome.value);
    if (session.ended || !outcome.ok) return session.ended ?? outcome;
    if (outcome.value.status !== "held") return NEWER_LOGIN;
    if (isOwner(session, owner)) session.setUnavailable(key, outcome.value.unavailable);
    return outcome;
  }

  release(session: Session): void {
    if (session.lease) void this.#leases.release(session.lease);
    for (const loading of session.further.values())
      void loading.then((last) => (last.ok ? this.#leases.release(last.value) : undefined));
  }

  /** An owner has one inbox to look in: it gets what waits in their stash's, and gives back what fits the stash again. */
  #settleWithOwner(session: Session, lease: Lease): void {
    const { tree } = this.#engine;
    const [own, stash, inbox] = [session.inbox, lease.main, lease.inbox].map((id) => tree.inventories.get(id ?? ""));
    if (!own || !stash || !inbox) return;
    // If this is refused or undone, the items wait where they are for the next load.
    this.#engine.transact(() => {
      tree.reason = REASON;
      returnDisplaced(tree, own, stash);
      forwardInbox(tree, inbox, own);
    });
  }
}

/** By key, to which the owner ids `7` and `"7"` are the same. */
function isOwner(session: Session, owner: OwnerId | undefined): boolean {
  return keyFor(session, owner, undefined) === keyFor(session, session.owner, undefined);
}

function keyFor({ sessionId }: Session, owner: OwnerId | undefined, name: string | undefined): string {
  return owner === undefined ? `unsaved:${keyOf("player", sessionId, name)}` : keyOf("player", owner, name);
}
