import type { Client } from "@colyseus/core";
import type { Change } from "../../engine/changes.ts";
import { type Refusal, refusal } from "../../engine/outcome.ts";
import type { Leases } from "../../saving/leases.ts";
import type { Saving } from "../../saving/saving.ts";
import { ExtraInventories } from "./extra-inventories.ts";
import type { Session } from "./session.ts";
import { SharedAccess } from "./shared-access.ts";
import { StashInboxes } from "./stash-inboxes.ts";

export type ClientOrId = Pick<Client, "sessionId"> | string;

export const LEFT = Object.freeze(refusal("disconnected", "The player has left the room."));

export interface PlayersListener {
  onJoined(session: Session): void;
  /** Only after `onJoined`. Their inventories can still be changed, unless another room has taken them. */
  onEnded(session: Session): void;
}

/** Who is in the room. */
export class Players {
  /** Rises when a player's join completes and when their session ends. */
  revision = 0;
  readonly extra: ExtraInventories;
  readonly shared: SharedAccess;
  readonly #leases: Leases;
  readonly #stashInboxes: StashInboxes;
  readonly #sessions = new Map<string, Session>();
  /** Those who have left, while handlers that they paid for are still running. */
  readonly #departed = new Map<string, Session>();
  /** Tells apart two sessions that share a session id. */
  readonly #byClient = new WeakMap<object, Session>();
  readonly #releasing = new Set<Promise<void>>();
  readonly #listener: PlayersListener;
  #active: { revision: number; sessions: readonly Session[] } = { revision: 0, sessions: [] };

  constructor(saving: Saving, listener: PlayersListener) {
    const { engine, leases } = saving;
    this.#listener = listener;
    this.#leases = leases;
    this.extra = new ExtraInventories(engine, leases);
    this.shared = new SharedAccess(saving);
    this.#stashInboxes = new StashInboxes(engine, leases);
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

  /** The session that a connection speaks for. Undefined from the moment that a newer login asks for its inventory. */
  sessionOf(client: Client): Session | undefined {
    const session = this.#byClient.get(client);
    return session && !session.replaced && this.#sessions.get(client.sessionId) === session ? session : undefined;
  }

  /** The session of a client that the game names. */
  require(client: ClientOrId): Session {
    const sessionId = typeof client === "string" ? client : client.sessionId;
    const own = typeof client === "string" ? undefined : this.#byClient.get(client);
    const session = own ?? this.#sessions.get(sessionId) ?? this.#departed.get(sessionId);
    if (session?.reachable) return session;
    throw new Error(
      `The client "${sessionId}" has no inventory here. It has one from the room's onJoin until onLeave has ended. ` +
        'Another plugin that needs it in its own onJoin must set `order = { onJoin: "after" }`.',
    );
  }

  /** The players who are in the room and can act, connected or waiting to reconnect. */
  active(): readonly Session[] {
    if (this.#active.revision !== this.revision) {
      const sessions = [...this.#sessions.values()].filter(({ joined, ended }) => joined && !ended);
      this.#active = { revision: this.revision, sessions };
    }
    return this.#active.sessions;
  }

  add(session: Session): void {
    session.onAccess = (inventoryId) => {
      this.#stashInboxes.follow(session, inventoryId);
      this.shared.follow(session, inventoryId);
    };
    this.#sessions.set(session.sessionId, session);
    this.connect(session, session.client);
  }

  connect(session: Session, client: Client): void {
    session.client = client;
    this.#byClient.set(client, session);
  }

  completeJoin(session: Session): void {
    session.joined = true;
    this.revision++;
    if (!session.ended) this.#listener.onJoined(session);
  }

  /** Stops a player from acting. Their inventories are released once the handlers that they paid for have ended. */
  end(session: Session, why: Refusal): void {
    if (session.ended) return;
    session.ended = why;
    this.revision++;
    session.abort(why.message);
    for (const id of session.opened.keys()) session.close(id);
    if (session.joined) this.#listener.onEnded(session);
    const releasing = session
      .afterHandlers(() => {
        if (session.lease) void this.#leases.release(session.lease);
        this.extra.unloadAll(session);
      })
      .finally(() => this.#releasing.delete(releasing));
    this.#releasing.add(releasing);
  }

  /** Ends a session and forgets it. */
  remove(session: Session, why = LEFT): void {
    const { sessionId } = session;
    this.end(session, why);
    if (this.#sessions.get(sessionId) === session) this.#sessions.delete(sessionId);
    this.#departed.set(sessionId, session);
    void session.afterHandlers(() => {
      session.reachable = false;
      if (this.#departed.get(sessionId) === session) this.#departed.delete(sessionId);
    });
  }

  /** Resolves when the last of the handlers that they paid for has ended. */
  async removeAll(): Promise<void> {
    for (const session of this.#sessions.values()) this.remove(session);
    await Promise.all(this.#releasing);
  }
}

function isDeletion(change: Change): boolean {
  return change.type === "inventory" && !change.after;
}
