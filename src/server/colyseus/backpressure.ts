// Colyseus reads all that a client sends, and queues all that it is sent. `client.ref` is a `ws` socket on the default
// transport, which can be paused. On any other this does nothing.
import type { Client } from "@colyseus/core";

const POLL_MS = 50;
const OPEN = 1;

interface Socket {
  readonly readyState?: number;
  readonly bufferedAmount?: number;
  readonly isPaused?: boolean;
  pause?(): void;
  resume?(): void;
}

export function unsentBytes({ ref }: Client): number {
  return (ref as Socket).bufferedAmount ?? 0;
}

/** Stops reading from a client while a condition holds. If that lasts, the transport's pings end the connection. */
export function pauseWhile({ ref }: Client, condition: () => boolean): void {
  const socket = ref as Socket;
  if (socket.isPaused !== false || !condition()) return;
  socket.pause?.();
  const poll = setInterval(() => {
    if (socket.readyState === OPEN && condition()) return;
    clearInterval(poll);
    socket.resume?.();
  }, POLL_MS).unref();
}
