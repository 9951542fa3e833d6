import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { afterAllTests } from "./clean-up.ts";

export interface TcpProxy {
  /** The server's URL, by way of the proxy. */
  readonly url: string;
  /** Cuts every connection, and each new one until `start`. */
  stop(): void;
  start(): void;
  /** Calls back once, just before passing on the first bytes from a client that match. */
  beforeSending(pattern: RegExp, callback: () => void): void;
  /** Cuts the connection that next sends matching bytes, when the server answers: the client never hears. */
  loseAnswerTo(pattern: RegExp): Promise<void>;
  /** Passes on what comes before the next match from a client, and then nothing more of that connection's. */
  stallBefore(pattern: RegExp): Promise<void>;
}

/** A loopback TCP proxy to one PostgreSQL or MongoDB host. */
export async function startProxy(serverUrl: string): Promise<TcpProxy> {
  const url = URL.parse(serverUrl);
  if (!url?.hostname || url.protocol === "mongodb+srv:") throw new Error("A test server's URL must name one host.");
  const isMongo = url.protocol === "mongodb:";
  const target = { host: url.hostname.replace(/^\[|\]$/g, ""), port: Number(url.port || (isMongo ? 27017 : 5432)) };
  const sockets = new Set<Socket>();
  const watchers = new Set<{ pattern: RegExp; act(client: Socket, server: Socket, before: Buffer): void }>();
  const stalled = new WeakSet<Socket>();
  let open = true;

  const listener = createServer({ noDelay: true }, (client) => {
    if (!open) return void client.destroy();
    const server = connect({ ...target, noDelay: true });
    client.on("data", (bytes: Buffer) => {
      for (const watcher of watchers) {
        const at = bytes.toString("latin1").search(watcher.pattern);
        if (at >= 0 && watchers.delete(watcher)) watcher.act(client, server, bytes.subarray(0, at));
      }
      if (!stalled.has(client)) server.write(bytes);
    });
    for (const [from, to] of [
      [client, server],
      [server, client],
    ] as const) {
      sockets.add(from);
      from.on("error", () => to.destroy());
      from.on("close", () => sockets.delete(from) && to.end());
    }
    server.pipe(client);
  }).listen(0, "127.0.0.1");
  await once(listener, "listening");

  url.host = `127.0.0.1:${(listener.address() as AddressInfo).port}`;
  // Otherwise the driver learns the member's own address, and goes round the proxy.
  if (isMongo) url.searchParams.set("directConnection", "true");
  const stop = (): void => {
    open = false;
    for (const socket of sockets) socket.destroy();
  };
  afterAllTests(() => {
    stop();
    listener.close();
  });
  return {
    url: url.href,
    stop,
    start() {
      open = true;
    },
    beforeSending: (pattern, callback) => void watchers.add({ pattern, act: () => callback() }),
    stallBefore: (pattern) =>
      new Promise((resolve) => {
        const act = (client: Socket, server: Socket, before: Buffer): void => {
          stalled.add(client);
          server.write(before, () => resolve());
        };
        watchers.add({ pattern, act });
      }),
    loseAnswerTo: (pattern) =>
      new Promise((resolve) => {
        const act = (client: Socket, server: Socket): void => {
          server.unpipe(client);
          server.once("data", () => {
            client.destroy();
            resolve();
          });
          server.resume();
        };
        watchers.add({ pattern, act });
      }),
  };
}
