// Core's own calling of plugin hooks skips them when the room has `onUncaughtException` or its own hook throws, runs
// them twice in a subclass, and calls `onLeave` after a successful reconnection. So the plugin declares no hooks,
// and wraps those of the room instance itself.

import type { Client, Room } from "@colyseus/core";
import { logError } from "../log.ts";
import type { JoinOptions } from "../options.ts";
import { signal, withTimeout } from "../saving/waiting.ts";

const LONGEST_LEAVE_MS = 30_000;

export interface Lifecycle {
  beforeCreate(options: JoinOptions): Promise<void>;
  afterCreate(): Promise<void>;
  beforeJoin(client: Client, options: JoinOptions): Promise<void>;
  afterJoin(client: Client): void;
  /** The session is over for good, and the room's own `onLeave` has ended. May be called twice. */
  afterLeave(sessionId: string): void;
  afterDispose(): Promise<void>;
}

/** Calls `attach` when core hands a plugin its room, which is before any hook runs. */
export function onRoomAssigned(plugin: object, attach: (room: Room) => void): void {
  let assigned: Room | undefined;
  Object.defineProperty(plugin, "room", {
    get: () => assigned,
    set(room: Room) {
      assigned = room;
      attach(room);
    },
  });
}

export function wrapLifecycle(room: Room, lifecycle: Lifecycle): void {
  const { onCreate, onJoin, onDrop, onLeave, onDispose, allowReconnection } = room;
  /** Clients whom the room's own `onJoin` has not seen, and whom its `onDrop` and `onLeave` must not see either. */
  const unadmitted = new WeakSet<Client>();
  /** With `onDrop` defined, core disposes of a room without waiting for these. */
  const leaving = new Set<Promise<unknown>>();
  const reconnections = new Map<string, Promise<unknown>>();

  const endIfGone = (sessionId: string): void => {
    const reconnection = reconnections.get(sessionId);
    // An `onLeave` that does not await its `allowReconnection` is not called again when the time runs out.
    if (reconnection) void reconnection.then(() => endIfGone(sessionId));
    else if (!room.clients.get(sessionId)) lifecycle.afterLeave(sessionId);
  };

  room.allowReconnection = (client, seconds) => {
    const deferred = allowReconnection.call(room, client, seconds);
    const forget = (): unknown =>
      reconnections.get(client.sessionId) === settled && reconnections.delete(client.sessionId);
    const settled: Promise<unknown> = deferred.then(forget, forget);
    reconnections.set(client.sessionId, settled);
    return deferred;
  };
  room.onCreate = async (options) => {
    await lifecycle.beforeCreate(options ?? {});
    await onCreate?.call(room, options);
    await lifecycle.afterCreate();
  };
  room.onJoin = async (client, options, auth) => {
    unadmitted.add(client);
    await lifecycle.beforeJoin(client, options ?? {});
    unadmitted.delete(client);
    await onJoin?.call(room, client, options, auth);
    lifecycle.afterJoin(client);
  };
  if (onDrop) room.onDrop = (client, code) => (unadmitted.has(client) ? undefined : onDrop.call(room, client, code));
  room.onLeave = async (client, code) => {
    const left = signal();
    leaving.add(left.promise);
    try {
      if (!unadmitted.has(client)) await onLeave?.call(room, client, code);
    } finally {
      endIfGone(client.sessionId);
      leaving.delete(left.promise);
      left.resolve();
    }
  };
  room.onDispose = async () => {
    try {
      await onDispose?.call(room);
    } finally {
      await withTimeout(Promise.all(leaving), LONGEST_LEAVE_MS).catch(() =>
        logError("The room closed during an onLeave."),
      );
      await lifecycle.afterDispose();
    }
  };
}
