import { ClientState } from "@colyseus/core";
import { MAIN } from "../../catalog/built-in-templates.ts";
import type { Outcome } from "../../engine/outcome.ts";
import type { Inventory } from "../../engine/records.ts";
import { checkTemplate, type OwnerId } from "../options.ts";
import type { RoomEngine } from "../room-engine.ts";
import type { Hold } from "../saving/hold.ts";
import type { HoldRequest, Holds } from "../saving/holds.ts";
import { keyOf } from "../saving/keys.ts";
import { NEWER_LOGIN, type Session } from "./session.ts";

export interface FurtherInventory {
  /** Tells it from the owner's others, such as `"stash"`. */
  readonly name: string;
  readonly template: string;
  /** Default: the player's own owner id. An account's id here gives all its characters one stash. */
  readonly owner?: OwnerId;
}

interface Wanted extends Omit<HoldRequest, "key" | "saved" | "yields"> {
  readonly owner: OwnerId | undefined;
  /** Undefined for the player's main inventory. */
  readonly name?: string;
}

/** Loads and releases the saved inventories of players. */
export class PlayerInventories {
  readonly #engine: RoomEngine;
  readonly #holds: Holds;

  constructor(engine: RoomEngine, holds: Holds) {
    this.#engine = engine;
    this.#holds = holds;
  }

  /** Loads one more inventory, which stays until the player leaves or a newer login asks for it. */
  async loadFurther(
    session: Session,
    { name, template, owner = session.owner }: FurtherInventory,
  ): Promise<Outcome<Inventory>> {
    checkTemplate(this.#engine.catalog, template);
    const key = keyFor(session, owner, name ?? "");
    const onTaken = (): void => session.setUnavailable(key, []);
    // Each call waits for the one before it, which would otherwise look like an older login.
    const loading = Promise.resolve(session.further.get(key)).then((last) =>
      last?.ok && last.value.status === "held" ? last : this.acquire(session, { owner, name, template, onTaken }),
    );
    session.further.set(key, loading);
    const outcome = await loading;
    if (!outcome.ok) return outcome;
    const { main = "", inbox = "" } = outcome.value;
    this.#engine.moveAll({ parent: inbox }, { parent: session.inbox, container: MAIN });
    const inventory = this.#engine.inventoryOf(main);
    return inventory ? { ok: true, value: inventory } : NEWER_LOGIN;
  }

  async acquire(session: Session, { owner, name, ...rest }: Wanted): Promise<Outcome<Hold>> {
    if (session.ended) return session.ended;
    const saved = owner !== undefined;
    const key = keyFor(session, owner, name);
    // A stash that several owners share is nobody's, so bound items stay out of it.
    const belongsTo = (main: string): string | null => (owner === session.owner ? session.inventory || main : null);
    // Until a join has ended, a closed socket shows only in the client's state.
    const isWanted = (): boolean => !session.ended && (session.joined || session.client.state !== ClientState.LEAVING);
    const outcome = await this.#holds.acquire({ isWanted, key, saved, yields: true, inbox: true, belongsTo, ...rest });
    // The player can leave, and the room can close, while the store is being waited for.
    if (session.ended && outcome.ok) void this.#holds.release(outcome.value);
    if (session.ended || !outcome.ok) return session.ended ?? outcome;
    if (outcome.value.status !== "held") return NEWER_LOGIN;
    session.setUnavailable(key, outcome.value.unavailable);
    return outcome;
  }

  release(session: Session): void {
    if (session.hold) void this.#holds.release(session.hold);
    for (const loading of session.further.values())
      void loading.then((last) => (last.ok ? this.#holds.release(last.value) : undefined));
  }
}

function keyFor({ sessionId }: Session, owner: OwnerId | undefined, name: string | undefined): string {
  return owner === undefined ? `unsaved:${keyOf("player", sessionId, name)}` : keyOf("player", owner, name);
}
