// The messages of a client. Each is sent with `room.request`, and is answered with an outcome.

/** Answered with a `Welcome`, after the patch that shows the client its inventory. */
export const HELLO = "inventory:hello";
/** Answered with the catalog as JSON text, or compressed if the payload is `GZIP`. */
export const CATALOG = "inventory:catalog";
export const GZIP = "gzip";
export const REQUEST = "inventory:request";

/** The close code for a client whose inventory has gone to a newer login. */
export const CLOSED_BY_NEWER_LOGIN = 4409;

/** Requests that a client may have sent without having had their answers. */
export const MAX_UNANSWERED = 256;

export interface Welcome {
  /** The name of the plugin's field in the room's state. */
  readonly field: string;
  /** Differs after a reconnection only if the server no longer knows what it had answered. */
  readonly token: string;
  /** The lowest `seq` that the session has not used. */
  readonly nextSeq: number;
  readonly catalogHash: string;
  /** The server's time, in epoch milliseconds. A server of the first release sends none. */
  readonly now?: number;
  /** Set if the room has an `onDrop`, and so may keep the seat of a client that drops. */
  readonly reconnects?: true;
  /** Set if the room disconnects clients that send more. */
  readonly maxMessagesPerSecond?: number;
}

/** Added to a request by a client that may send it again. */
export interface Numbering {
  /** Rises by one with each new request. One that comes again gets its first outcome. */
  readonly seq: number;
  /** The client has the outcome of every request below this. */
  readonly ack: number;
  /** Has the server put `seq` in the player's `handled`, in the same patch as the result. */
  readonly predicted?: boolean;
}

/** The key of an entry of the state's `modules`. A module's name has no colon. */
export function moduleKey(module: string, key: string): string {
  return `${module}:${key}`;
}
