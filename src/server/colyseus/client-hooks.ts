import { type Client, Deferred, ErrorCode, type Room, ServerError } from "@colyseus/core";
import { logError } from "../../log.ts";
import type { JoinOptions } from "../join-options.ts";
import { joinOtherPlugins, leaveOtherPlugins } from "./other-plugins.ts";
import { Visit } from "./visit.ts";

export interface ClientLifecycle {
  /** After other plugins' `onJoin`, and before the room's own. Throws to refuse the join. */
  beforeJoin(visit: Visit, options: JoinOptions): Promise<void>;
  afterJoin(visit: Visit): Promise<void>;
  afterReconnect(visit: Visit): void;
  /** The visit is over for good, and the room's own `onLeave` has ended. May be called twice. */
  afterLeave(visit: Visit): void;
  /** Runs the `onLeave` of a client that never joined this room. */
  whileAbsent(client: Client, onLeave: () => Promise<void>): Promise<void>;
}

/** Wraps the hooks that follow a client. Returns the `onLeave` calls that are under way. */
export function wrapClientHooks(
  room: Room,
  lifecycle: ClientLifecycle,
  isClosing: () => boolean,
): ReadonlySet<Promise<unknown>> {
  const { onJoin, onDrop, onReconnect, onLeave, allowReconnection } = room;
  const visits = new WeakMap<Client, Visit>();
  const tooLate = new WeakSet<Client>();
  const leaving = new Set<Promise<unknown>>();

  const begin = (client: Client): Visit => {
    const visit: Visit = new Visit(room, client, {
      async onLeave(last, code) {
        const left = (async () =>
          visit.admitted ? onLeave?.call(room, last, code) : leaveOtherPlugins(room, last, code))();
        leaving.add(left);
        await left.finally(() => leaving.delete(left));
      },
      onReconnected(next) {
        visits.set(next, visit);
        lifecycle.afterReconnect(visit);
      },
      onOver: () => lifecycle.afterLeave(visit),
    });
    visits.set(client, visit);
    return visit;
  };

  room.onJoin = (client, options, auth) => {
    const visit = begin(client);
    return visit.run(async () => {
      // `room.disconnect()` misses a client that has a seat and has not arrived, which would keep the room open.
      if (isClosing()) throw new ServerError(ErrorCode.MATCHMAKE_EXPIRED, "Inventory: The room is closing.");
      await joinOtherPlugins(room, client, options, auth);
      await lifecycle.beforeJoin(visit, options ?? {});
      visit.admitted = true;
      await onJoin?.call(room, client, options, auth);
      await lifecycle.afterJoin(visit);
    });
  };
  if (onDrop) {
    room.onDrop = (client, code) => {
      reindex(room, client);
      const visit = visits.get(client);
      return visit?.admitted && !visit.eviction ? visit.run(() => onDrop.call(room, client, code)) : undefined;
    };
  }
  room.onReconnect = (client) => {
    // Core lets a client in whose seat `room.disconnect()` has only just ended, which would keep the room open.
    if (isClosing() && !visits.has(client)) {
      tooLate.add(client);
      throw new ServerError(ErrorCode.MATCHMAKE_EXPIRED, "Inventory: The room is closing.");
    }
    return visits.get(client)?.eviction ? undefined : onReconnect?.call(room, client);
  };
  room.onLeave = async (client, code) => {
    reindex(room, client);
    const visit = visits.get(client);
    if (visit) return visit.leave(code);
    if (tooLate.has(client)) return;
    // devMode calls this for a restored seat that nobody came back to, and does not catch what it throws.
    await lifecycle
      .whileAbsent(client, async () => onLeave?.call(room, client, code))
      .catch((error) => logError("The room's onLeave threw.", error));
  };
  room.allowReconnection = (client, seconds) => {
    const visit = visits.get(client);
    if (visit?.eviction) {
      const refused = Deferred.reject(new ServerError(visit.eviction.code, visit.eviction.reason));
      refused.catch(() => {});
      return refused;
    }
    const seat = allowReconnection.call(room, client, seconds);
    // Core refuses with a plain promise.
    return visit && "reject" in seat ? visit.keepSeat(seat) : seat;
  };
  return leaving;
}

/** Two clients can share the `sessionId` that `static onAuth` returns. When one goes, `clients.get` forgets both. */
function reindex({ clients }: Room, { sessionId }: Client): void {
  const twin = clients.get(sessionId) ? undefined : clients.findLast((client) => client.sessionId === sessionId);
  if (twin && clients.delete(twin)) clients.push(twin);
}
