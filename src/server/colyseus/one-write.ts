// A patch and the replies that follow it would each be a write to the socket, and writes are a quarter of what a
// request costs. Only the `ws` transport has a Node socket to cork. On any other this does nothing, which is harmless.
import type { Socket } from "node:net";
import type { Client } from "@colyseus/core";

/** Taken now, as the fake timers of a game's tests would leave the sockets corked for good. */
const atEndOfTurn = setImmediate;

/** What these clients are sent in this turn of the event loop goes out at its end, in one write each. */
export function writeOnce(clients: Iterable<Client>): void {
  const sockets: Socket[] = Array.from(clients, ({ ref }) => Reflect.get(ref, "_socket")).filter((each) => each?.cork);
  if (sockets.length === 0) return;
  for (const socket of sockets) socket.cork();
  atEndOfTurn(() => {
    for (const socket of sockets) socket.uncork();
  });
}
