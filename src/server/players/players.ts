import { type Client, ErrorCode, ServerError } from "@colyseus/core";
import type { Change } from "../../engine/changes.ts";
import { type Refusal, refusal } from "../../engine/outcome.ts";
import { type CheckedOptions, checkTemplate, type JoinOptions, type OwnerId } from "../options.ts";
import { Budgets } from "../requests/budgets.ts";
import type { RoomEngine } from "../room-engine.ts";
import type { Holds } from "../saving/holds.ts";
import { PlayerInventories } from "./player-inventories.ts";
import { NEWER_LOGIN, Session } from "./session.ts";

export type ClientOrId = Pick<Client, "sessionId"> | string;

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
  readonly inventories: PlayerInventories;
  readonly #holds: Holds;
  readonly #budgets: Budgets;
  readonly #options: CheckedOptions;
  readonly #listener: PlayersListener;
  #active: { revision: number; sessions: readonly Session[] } = { revision: 0, sessions: [] };

  constructor(engine: RoomEngine, holds: Holds, options: CheckedOptions, listener: PlayersListener) {
    this.#listener = listener;
    this.inventories = new PlayerInventories(engine, holds);
    this.#holds = holds;
    this.#budgets = new Budgets(options, engine);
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

  /** The session that a connection speaks for. */
  sessionOf(client: Client): Session | undefined {
    return this.#sessions.get(client.sessionId);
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
    await this.#budgets.admitJoin(session);
    const onTaken = (): void => this.#end(session, NEWER_LOGIN);
    const outcome = await this.inventories.acquire(session, { owner, template, onTaken });
    if (outcome.ok) {
      session.hold = outcome.value;
      this.#budgets.chargeJoin(session);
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

  #end(session: Session, why: Refusal): void {
    if (session.ended) return;
    session.ended = why;
    this.revision++;
    for (const id of session.opened.keys()) session.close(id);
    this.inventories.release(session);
    this.#listener.onEnded(session, why);
  }
}

function defaultOwner({ auth }: Client): OwnerId | undefined {
  return auth?.id ?? auth?.userId;
}

function isDeletion(change: Change): boolean {
  return change.type === "inventory" && !change.after;
}
