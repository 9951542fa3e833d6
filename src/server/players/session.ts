import { randomUUID } from "node:crypto";
import type { Client } from "@colyseus/core";
import { type Outcome, type Refusal, refusal } from "../../engine/outcome.ts";
import type { Numbering } from "../../protocol/messages.ts";
import type { Opened, UnavailableItem } from "../../protocol/records.ts";
import type { Lease } from "../../saving/lease.ts";
import type { Player } from "../../verbs/player.ts";
import { isPresent } from "../colyseus/client-state.ts";
import { Budget } from "../limits/budget.ts";
import { ReplyCache } from "../limits/reply-cache.ts";

export const NEWER_LOGIN = Object.freeze(refusal("disconnected", "This player has logged in somewhere else."));

/** One player in a room, from join to final leave. It outlasts reconnections, each of which is a new `Client`. */
export class Session implements Player {
  readonly sessionId: string;
  readonly token = randomUUID();
  readonly replies = new ReplyCache();
  budget: Budget;
  /** The last connection that the player had. */
  client: Client;
  /** Undefined for a player without an owner id, who is not saved. */
  owner: string | number | undefined;
  /** Undefined until the inventory is loaded. */
  lease: Lease | undefined;
  /** The leases of extra inventories, by key. */
  readonly extra = new Map<string, Promise<Outcome<Lease>>>();
  inboxHidden = false;
  lastRoomCrashed = false;
  /** Set while a request of theirs waits for a shared inventory, so that later ones stay behind it. */
  queue: Promise<void> | undefined;
  /** Whether the game can name the player: from its `onJoin` until its `onLeave` and the player's handlers have ended. */
  reachable = false;
  /** A newer login has asked for the inventory. The client can no longer act, but the game's `onLeave` can. */
  replaced = false;
  /** Whether the room's own `onJoin` has ended. */
  joined = false;
  /** Why the player can no longer act. */
  ended: Refusal | undefined;
  /** The `seq` of the last request that the client predicted. */
  handled = 0;
  /** Called when `opened`, `unavailable` or `handled` changes. */
  onRevised: (() => void) | undefined;
  /** Set while a request of theirs is waiting. */
  onAbort: ((why: string) => void) | undefined;
  /** Gets the id of each inventory that is closed. */
  onClose: ((inventoryId: string) => void) | undefined;
  /** Gets the id of each inventory that is opened, opened with another access, or closed. */
  onAccess: ((inventoryId: string) => void) | undefined;
  /** With when each must have ended. */
  readonly #handlers = new Map<Promise<void>, number>();
  readonly #opened = new Map<string, Opened>();
  readonly #unavailable = new Map<string, readonly UnavailableItem[]>();

  constructor(client: Client, requestsPerSecond: number) {
    this.budget = new Budget(requestsPerSecond);
    this.sessionId = client.sessionId;
    this.client = client;
  }

  get connected(): boolean {
    return !this.ended && isPresent(this.client);
  }

  get ownerKey(): string {
    return this.lease?.key ?? "";
  }

  get inventory(): string {
    return this.lease?.main ?? "";
  }

  get inbox(): string {
    return (!this.inboxHidden && this.lease?.inbox) || "";
  }

  get opened(): ReadonlyMap<string, Opened> {
    return this.#opened;
  }

  get unavailable(): UnavailableItem[] {
    return [...this.#unavailable.values()].flat();
  }

  open(inventoryId: string, opened: Opened): void {
    this.#opened.set(inventoryId, opened);
    this.onRevised?.();
    this.onAccess?.(inventoryId);
  }

  /** Takes an inventory's id or that of a chest or a bag. Closing what is not open does nothing. */
  close(id: string): void {
    const chest = [...this.#opened].find(([, opened]) => (opened.chest ?? opened.bag) === id);
    const inventoryId = this.#opened.has(id) ? id : (chest?.[0] ?? id);
    if (!this.#opened.delete(inventoryId)) return;
    this.onRevised?.();
    this.onClose?.(inventoryId);
    this.onAccess?.(inventoryId);
  }

  abort(why: string): void {
    this.onAbort?.(why);
  }

  /** Keeps the player's inventories in the room, even if they leave, until the function that this returns is called. */
  beginHandler(timeoutMs = 0): () => void {
    const { promise, resolve } = Promise.withResolvers<void>();
    this.#handlers.set(promise, Date.now() + timeoutMs);
    return () => {
      this.#handlers.delete(promise);
      resolve();
    };
  }

  /** How much longer the handlers that are running may take. */
  get busyMs(): number {
    return Math.max(0, Math.max(...this.#handlers.values()) - Date.now());
  }

  /** Calls `then` at once if no handler is running. */
  async afterHandlers(then: () => void): Promise<void> {
    if (this.#handlers.size > 0) await Promise.all(this.#handlers.keys());
    then();
  }

  setHandled(numbering: Numbering | undefined | null): void {
    if (!numbering?.predicted || numbering.seq <= this.handled) return;
    this.handled = numbering.seq;
    this.onRevised?.();
  }

  /** Replaces what one source, a lease or the grants, cannot deliver. */
  setUnavailable(source: string, items: readonly UnavailableItem[]): void {
    if (JSON.stringify(items) === JSON.stringify(this.#unavailable.get(source) ?? [])) return;
    this.#unavailable.set(source, items);
    this.onRevised?.();
  }
}
