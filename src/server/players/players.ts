import { type Client, ClientState, ErrorCode, ServerError } from "@colyseus/core";
import { MAIN } from "../../catalog/built-in-templates.ts";
import type { Change } from "../../engine/changes.ts";
import { type Outcome, type Refusal, refusal } from "../../engine/outcome.ts";
import type { Inventory } from "../../engine/records.ts";
import { type CheckedOptions, checkTemplate, type JoinOptions, type OwnerId } from "../options.ts";
import type { RoomEngine } from "../room-engine.ts";
import type { Hold } from "../saving/hold.ts";
import type { Holds } from "../saving/holds.ts";
import { keyOf } from "../saving/keys.ts";
import { Session } from "./session.ts";

export type ClientOrId = Pick<Client, "sessionId"> | string;

export interface FurtherInventory {
  /** Tells it from the owner's others, such as `"stash"`. */
  readonly name: string;
  readonly template: string;
  /** Default: the player's own owner id. An account's id here gives all its characters one stash. */
  readonly owner?: OwnerId;
}

export const NEWER_LOGIN = Object.freeze(refusal("disconnected", "This player has logged in somewhere else."));
const LEFT = Object.freeze(refusal("disconnected", "The player has left the room."));

const NO_OWNER =
  "This client has no owner id, so its inventory could not be saved. Return { id } from onAuth, " +
  "or pass InventoryPlugin an `owner` function.";

export interface PlayersListener {
  onJoined(session: Session): void;
  /** Their inventories are frozen by now, but can still be read. */
  onEnded(session: Session, why: Refusal): void;
}

/** Who is in the room, and the loading and releasing of what is theirs. */
export class Players {
  /** Rises when a player's join completes and when their session ends. */
  revision = 0;
  readonly #sessions = new Map<string, Session>();
  readonly #engine: RoomEngine;
  readonly #holds: Holds;
  readonly #options: CheckedOptions;
  readonly #listener: PlayersListener;
  #active: { revision: number; sessions: readonly Session[] } = { revision: 0, sessions: [] };

  constructor(engine: RoomEngine, holds: Holds, options: CheckedOptions, listener: PlayersListener) {
    this.#listener = listener;
    this.#engine = engine;
    this.#holds = holds;
    this.#options = options;
    engine.observe((changes) => {
      if (!changes.some(isDeletion)) return;
      const gone = new Set(changes.filter(isDeletion).map(({ inventory }) => inventory));
      for (const session of this.#sessions.values()) {
        for (const id of session.opened.keys()) if (gone.has(id)) session.close(id);
      }
    });
  }

  get sessions(): ReadonlyMap<string, Session> {
    return this.#sessions;
  }

  /** The session of a client that the game names. */
  require(client: ClientOrId): Session {
    const sessionId = typeof client === "string" ? client : client.sessionId;
    const session = this.#sessions.get(sessionId);
    if (session?.hold) return session;
    throw new Error(`The client "${sessionId}" has no inventory here. It has one from onJoin until onLeave has ended.`);
  }

  /** The players who are in the room and can act, connected or waiting to reconnect. */
  active(): readonly Session[] {
    if (this.#active.revision !== this.revision) {
      const sessions = [...this.#sessions.values()].filter(({ joined, ended }) => joined && !ended);
      this.#active = { revision: this.revision, sessions };
    }
    return this.#active.sessions;
  }

  /** Loads a client's inventory, and waits for `then`. Throws to refuse the join. */
  async join(client: Client, options: JoinOptions, then: (session: Session) => Promise<void>): Promise<void> {
    const { catalog, store, template: chooseTemplate, owner: chooseOwner = defaultOwner } = this.#options;
    const session = new Session(client, this.#options.limits.requestsPerSecond);
    this.#sessions.set(client.sessionId, session);
    const owner = (await chooseOwner(client, options)) ?? undefined;
    if (owner === undefined && store.durable) throw new ServerError(ErrorCode.AUTH_FAILED, NO_OWNER);
    const template = typeof chooseTemplate === "string" ? chooseTemplate : await chooseTemplate(client, options);
    checkTemplate(catalog, template);
    session.owner = owner;
    const onTaken = (): void => this.#end(session, NEWER_LOGIN);
    const outcome = await this.#acquire(session, { owner, template, onTaken });
    if (outcome.ok) {
      session.hold = outcome.value;
      if (session.ended) void this.#holds.release(outcome.value);
      else await then(session);
    }
    const refused = outcome.ok ? session.ended : outcome;
    if (refused) throw new ServerError(ErrorCode.APPLICATION_ERROR, `Inventory: ${refused.message}`);
  }

  completeJoin(sessionId: string): void {
    const session = this.#sessions.get(sessionId);
    if (!session) return;
    session.joined = true;
    this.revision++;
    if (!session.ended) this.#listener.onJoined(session);
  }

  leave(sessionId: string): void {
    const session = this.#sessions.get(sessionId);
    if (session) this.#end(session, LEFT);
    this.#sessions.delete(sessionId);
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
      last?.ok && last.value.status === "held" ? last : this.#acquire(session, { owner, name, template, onTaken }),
    );
    session.further.set(key, loading);
    const outcome = await loading;
    if (!outcome.ok) return outcome;
    const { main = "", inbox = "" } = outcome.value;
    this.#engine.moveAll({ parent: inbox }, { parent: session.inbox, container: MAIN });
    const inventory = this.#engine.inventoryOf(main);
    return inventory ? { ok: true, value: inventory } : NEWER_LOGIN;
  }

  async #acquire(
    session: Session,
    { owner, name, ...rest }: { owner: OwnerId | undefined; name?: string; template: string; onTaken(): void },
  ): Promise<Outcome<Hold>> {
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

  #end(session: Session, why: Refusal): void {
    if (session.ended) return;
    session.ended = why;
    this.revision++;
    for (const id of session.opened.keys()) session.close(id);
    if (session.hold) void this.#holds.release(session.hold);
    for (const loading of session.further.values())
      void loading.then((last) => (last.ok ? this.#holds.release(last.value) : undefined));
    this.#listener.onEnded(session, why);
  }
}

function keyFor({ sessionId }: Session, owner: OwnerId | undefined, name: string | undefined): string {
  return owner === undefined ? `unsaved:${keyOf("player", sessionId, name)}` : keyOf("player", owner, name);
}

function defaultOwner({ auth }: Client): OwnerId | undefined {
  return auth?.id ?? auth?.userId;
}

function isDeletion(change: Change): boolean {
  return change.type === "inventory" && !change.after;
}
