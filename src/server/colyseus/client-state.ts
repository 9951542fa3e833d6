import { type Client, ClientState } from "@colyseus/core";

/** False once a client has dropped or left. After a reconnection the player has another client. */
export function isPresent({ state }: Client): boolean {
  return state !== ClientState.LEAVING && state !== ClientState.RECONNECTED && state !== ClientState.CLOSED;
}
