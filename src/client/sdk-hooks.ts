// The SDK says what a patch changed only through callbacks that a game may replace, and its signals skip a listener
// when an earlier one removes itself, as `once` does. So this one file leans on the SDK's internals. Where one is
// missing it falls back on the public signals: everything is then read after each patch, in the listeners' order.
// Nor has it a heartbeat, or a public way to hear every message. Without those internals, silence goes unnoticed.
import type { Touched } from "../protocol/map-watch.ts";
import type { ClientRoom } from "./client-room.ts";

interface SdkSerializer {
  readonly decoder?: { triggerChanges?: () => void };
  patch?(...args: unknown[]): unknown;
  setState?(...args: unknown[]): void;
}

interface SdkConnection {
  readonly events?: { onmessage?: (event: unknown) => void };
  readonly transport?: { readonly ws?: object };
  readonly url?: string;
  readonly options?: unknown;
  send?(bytes: Uint8Array): void;
  close?(code: number, reason: string): void;
}

type SdkTransport = new (events: { onopen(): void }) => { connect(url: string, options: unknown): void; close(): void };

/** Colyseus's `Protocol.PING` and `CloseCode.MAY_TRY_RECONNECT`. */
const PING = 18;
const MAY_TRY_RECONNECT = 4010;

type SdkSignal<Args extends unknown[]> = ((listener: (...args: Args) => void) => void) & {
  invoke?(...args: Args): void;
};

/**
 * Calls a listener after each state change, before the game's `onStateChange`, with what a patch touched.
 * After a full state it gets undefined, which means anything.
 */
export function onPatch(room: ClientRoom, listener: (touched: readonly Touched[] | undefined) => void): void {
  if (!room.state) {
    throw new Error("connectInventory needs a joined room of @colyseus/sdk 0.18 whose state has inventoryField().");
  }
  const serializer: SdkSerializer = room.serializer ?? {};
  const { patch, setState } = serializer;
  if (typeof patch !== "function" || typeof setState !== "function") {
    onSignal(Reflect.get(room, "onStateChange"), () => listener(undefined));
    return;
  }
  serializer.patch = (...args) => {
    // The decoder collects changes only if somebody listens.
    if (serializer.decoder) serializer.decoder.triggerChanges ??= () => {};
    const touched = patch.apply(serializer, args);
    listener(Array.isArray(touched) ? touched : undefined);
    return touched;
  };
  serializer.setState = (...args) => {
    setState.apply(serializer, args);
    listener(undefined);
  };
}

/** Calls a listener before all of a signal's own. */
export function onSignal<Args extends unknown[]>(signal: object, listener: (...args: Args) => void): void {
  const sdkSignal = signal as SdkSignal<Args>;
  const { invoke } = sdkSignal;
  if (typeof invoke !== "function") {
    sdkSignal(listener);
    return;
  }
  sdkSignal.invoke = (...args) => {
    listener(...args);
    invoke(...args);
  };
}

export interface Socket {
  ping(): void;
  /** Whether the SDK would try to reconnect after a drop, rather than leave. */
  wouldReconnect(): boolean;
  /** Calls back if another socket to the same server opens. Returns a function that closes that one. */
  probe(onOpen: () => void): () => void;
  drop(): void;
}

/** Calls a listener for each message from the server. */
export function tapSocket(room: ClientRoom, listener: () => void): Socket | undefined {
  const connection = room.connection as SdkConnection;
  const { events, send, close, transport, url } = connection;
  const onmessage = events?.onmessage;
  if (!events || !onmessage || !send || !close || !transport || !url) return undefined;
  events.onmessage = (event) => {
    listener();
    onmessage(event);
  };
  return {
    // Not `room.ping`, which keeps one callback and would lose the game's.
    ping: () => connection.send?.(Uint8Array.of(PING)),
    wouldReconnect() {
      const { enabled = true, maxRetries = 1, minUptime = 0 } = Object(room.reconnection);
      return enabled && maxRetries > 0 && Date.now() - (Reflect.get(room, "joinedAtTime") ?? 0) >= minUptime;
    },
    probe(onOpen) {
      // WebTransport has timeouts of its own.
      if (!transport.ws) return () => {};
      const probe = new (transport.constructor as SdkTransport)({ onopen: onOpen });
      // With no room and no session, the server takes it for one of the SDK's `getLatency`, and soon closes it.
      probe.connect(url.replace(/[^/?]*\?/, "?").replace(/([?&])sessionId=[^&]*/, "$1"), connection.options);
      return () => probe.close();
    },
    drop() {
      // What the old socket still delivers must not be taken for the new one's.
      Object.assign(transport.ws ?? {}, { onmessage: null, onerror: () => {} });
      // With this code the SDK does not wait for the closing handshake, which a silent line would never finish.
      connection.close?.(MAY_TRY_RECONNECT, "The server went silent.");
    },
  };
}
