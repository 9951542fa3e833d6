// Core's own calling of plugin hooks skips them when the room has `onUncaughtException` or its own hook throws, runs
// them twice in a subclass, and calls `onLeave` after a successful reconnection. So the plugin declares no hooks,
// and wraps those of the room instance itself.

import type { Room } from "@colyseus/core";
import { logError } from "../../log.ts";
import { withTimeout } from "../../saving/with-timeout.ts";
import type { JoinOptions } from "../join-options.ts";
import { type ClientLifecycle, wrapClientHooks } from "./client-hooks.ts";

const MAX_LEAVE_MS = 30_000;
const NEVER_SECONDS = 2_000_000;

export interface Lifecycle extends ClientLifecycle {
  /** Resolves with false if the room is not wanted. The game's own hooks are then never called. */
  beforeCreate(options: JoinOptions): Promise<boolean>;
  afterCreate(): Promise<void>;
  /** May be called twice, and while the room is still being created. */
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
  const { onCreate, onBeforePatch, onDispose, disconnect } = room;
  /** Whether the game's own `onCreate` has been called, without which its other hooks must not be. */
  let created = false;
  let closing = false;
  const leaving = wrapClientHooks(room, lifecycle, () => closing);

  /**
   * Core disposes of an empty room 15 s after constructing it, even in the middle of `onCreate`, and then lists it.
   * The plugin's steps have time limits of their own, and do not count towards that.
   */
  const ownStep = async <T>(step: () => Promise<T>): Promise<T> => {
    const disposeIn = (seconds: number): void => Reflect.get(room, "resetAutoDisposeTimeout")?.call(room, seconds);
    if (!closing) {
      disposeIn(NEVER_SECONDS);
      const result = await step();
      if (!closing) {
        disposeIn(room.seatReservationTimeout);
        return result;
      }
    }
    await lifecycle.afterDispose();
    throw new Error("The room was disposed of before its onCreate had ended. Raise its seatReservationTimeout.");
  };

  room.onCreate = async (options) => {
    created = await ownStep(() => lifecycle.beforeCreate(options ?? {}));
    if (!created) return turnAway(room);
    await onCreate?.call(room, options);
    await ownStep(() => lifecycle.afterCreate());
  };
  if (onBeforePatch) room.onBeforePatch = (state) => (created ? onBeforePatch.call(room, state) : undefined);
  room.disconnect = (code) => {
    const disconnected = disconnect.call(room, code);
    closing = true;
    return disconnected;
  };
  room.onDispose = async () => {
    closing = true;
    try {
      if (created) await onDispose?.call(room);
    } finally {
      // With `onDrop` defined, core disposes of a room without waiting for these.
      await withTimeout(Promise.allSettled(leaving), MAX_LEAVE_MS).catch(() =>
        logError("The room closed during an onLeave."),
      );
      await lifecycle.afterDispose();
    }
  };
}

/**
 * Leaves a room with no seat, to be disposed of in a second. `joinOrCreate` looks again after a room that is full,
 * whereas it gives up on one whose `onCreate` throws.
 */
async function turnAway(room: Room): Promise<void> {
  await room.setMatchmaking({ maxClients: 0, private: true });
  room.autoDispose = false;
  room.autoDispose = true;
}
