// `room.disconnect()` misses a client that has a seat and has not arrived. It then plays on in a room that never closes.
import { CloseCode, type Room } from "@colyseus/core";

const LOOK_AGAIN_MS = 1000;

/** Closes a room with an error, and also the connections that arrive in it afterwards. */
export function closeForGood(room: Room): void {
  void room.disconnect(CloseCode.WITH_ERROR);
  // The room's own clock, which stops when the room is disposed.
  room.clock.setInterval(() => {
    for (const client of [...room.clients]) client.leave(CloseCode.WITH_ERROR);
  }, LOOK_AGAIN_MS);
}
