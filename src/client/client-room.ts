/** What is used of a joined room of `@colyseus/sdk`. Being structural, it fits under the `colyseus.js` alias too. */
export interface ClientRoom {
  readonly sessionId: string;
  readonly state: unknown;
  readonly serializer: object;
  readonly connection: { readonly isOpen: boolean };
  readonly reconnection: { readonly isReconnecting: boolean };
  readonly onDrop: object;
  readonly onReconnect: object;
  readonly onLeave: object;
  /** `never`: a game's typed messages do not list the plugin's. */
  request(type: never, payload?: never, options?: { timeout?: number }): Promise<unknown>;
}

/** The longest that a timer can be. An answer waits for the store, however long that takes. */
const NO_TIMEOUT = 2 ** 31 - 1;

export function ask(room: ClientRoom, type: string, payload?: unknown): Promise<unknown> {
  return room.request(type as never, payload as never, { timeout: NO_TIMEOUT });
}
