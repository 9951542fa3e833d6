// Core has no way to end a client's stay for good: a kicked client goes through `onDrop`, where the game keeps a seat
// for it, and one that has dropped is in no list. So each stay is followed here, from `onJoin` to its last `onLeave`.
import { type Client, Deferred, type Room, ServerError } from "@colyseus/core";
import { logError } from "../../log.ts";

/** How long an evicted client that has dropped can come back to be told why, unless the room fills. The SDK gives up sooner. */
const EVICTED_SEAT_MS = 60_000;
const SEAT_CHECK_MS = 1000;

export interface Eviction {
  readonly code: number;
  readonly reason: string;
}

export interface VisitHooks {
  /** The room's own `onLeave`, or what stands in for it if the room's `onJoin` never ran. */
  onLeave(client: Client, code: number | undefined): Promise<void>;
  onReconnected(client: Client): void;
  /** The visit is over, and its `onLeave` has ended. May be called twice. */
  onOver(): void;
}

/** One client's stay in a room. It outlasts reconnections, each of which is a new `Client`. */
export class Visit {
  /** The latest connection. */
  client: Client;
  /** Whether the room's own `onJoin` has been called. Until then its `onDrop` and `onLeave` must not be. */
  admitted = false;
  eviction: Eviction | undefined;
  readonly #room: Room;
  readonly #hooks: VisitHooks;
  readonly #running = new Set<Promise<unknown>>();
  /** The `onLeave` of the latest connection. */
  #leaving: Promise<void> | undefined;
  #seat: { readonly core: Deferred<Client>; readonly game: Deferred<Client>; cancel(why: Error): void } | undefined;

  constructor(room: Room, client: Client, hooks: VisitHooks) {
    this.#room = room;
    this.client = client;
    this.#hooks = hooks;
  }

  /** Whether the client has gone, and no seat is kept for it. */
  get gone(): boolean {
    return !this.#seat && !this.#room.clients.includes(this.client);
  }

  /** Runs `onJoin` or `onDrop`, which an eviction must wait for. */
  async run(hook: () => unknown): Promise<void> {
    const running = (async () => hook())();
    this.#running.add(running);
    await running.finally(() => this.#running.delete(running));
  }

  /** Runs `onLeave`, once for each connection, and once in all after an eviction. */
  leave(code: number | undefined): Promise<void> {
    const { client } = this;
    const leaving = async (): Promise<void> => {
      try {
        await this.#hooks.onLeave(client, this.eviction?.code ?? code);
      } catch (error) {
        if (!this.eviction) throw error;
        logError("The room's onLeave threw.", error);
      } finally {
        // An `onLeave` that does not await its `allowReconnection` is not called again when the time runs out.
        if (this.#seat && !this.eviction) void this.#seat.game.then(noop, noop).then(() => this.#endIfGone());
        else this.#endIfGone();
      }
    };
    this.#leaving ??= leaving();
    return this.#leaving;
  }

  /**
   * Takes the result of core's `allowReconnection`, and returns the game's copy of it. An eviction rejects only the
   * copy, so that a client which comes back can be told why it must not.
   */
  keepSeat(core: Deferred<Client>): Deferred<Client> {
    if (this.#seat?.core === core) return this.#seat.game;
    const game = new Deferred<Client>();
    const { reject } = game;
    game.catch(noop);
    game.reject = core.reject;
    this.#seat = { core, game, cancel: (why) => reject(why) };
    core.then(
      (client) => {
        this.#seat = undefined;
        this.#reconnect(client);
        game.resolve(client);
      },
      (why) => {
        this.#seat = undefined;
        reject(why);
      },
    );
    return game;
  }

  /** Closes the connection, or ends the wait for a new one. Resolves when `onLeave` has ended. Never rejects. */
  async evict(eviction: Eviction): Promise<void> {
    this.eviction ??= eviction;
    const seat = this.#seat;
    if (seat) {
      seat.cancel(new ServerError(eviction.code, eviction.reason));
      const until = Date.now() + EVICTED_SEAT_MS;
      const giveUp = (): void => {
        if (Date.now() >= until || this.#room.hasReachedMaxClients()) seat.core.reject(false);
      };
      const checks = setInterval(giveUp, SEAT_CHECK_MS).unref();
      void seat.core.then(noop, noop).then(() => clearInterval(checks));
      giveUp();
    }
    await Promise.allSettled(this.#running);
    // Core finishes a join some microtasks after `onJoin`.
    await new Promise(setImmediate);
    if (!this.admitted) return;
    this.#close(eviction);
    await this.leave(eviction.code).catch(noop);
    this.#endIfGone();
  }

  #reconnect(client: Client): void {
    const { eviction } = this;
    this.client = client;
    this.#hooks.onReconnected(client);
    // Not at once: the client must have rejoined to learn the close code.
    if (eviction) setImmediate(() => this.#close(eviction));
    else this.#leaving = undefined;
  }

  #endIfGone(): void {
    if (this.eviction || this.gone) this.#hooks.onOver();
  }

  /** Closing the socket alone would leave the client in the room until it chose to acknowledge that. */
  #close({ code, reason }: Eviction): void {
    const [room, { client }] = [this.#room, this];
    if (!room.clients.includes(client)) return;
    const first = room.clients.find(({ sessionId }) => sessionId === client.sessionId);
    if (first === client) room.kickClient?.(client.sessionId, code, reason);
    client.leave(code, reason);
  }
}

function noop(): void {}
