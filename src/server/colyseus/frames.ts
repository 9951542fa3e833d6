// The game's serializer sends its frames itself. It is given stand-ins for the clients, which add the plugin's part.
import { type Client, Protocol } from "@colyseus/core";
import type { StateView } from "@colyseus/schema";

const PATCH_HEADER = Uint8Array.of(Protocol.ROOM_STATE_PATCH);

/** Sends a patch that has nothing of the game's. */
export function sendPatch(client: Client, bytes: Uint8Array): void {
  client.raw(Buffer.concat([PATCH_HEADER, bytes]));
}

interface StandInHooks {
  beforeRead(view: StateView): void;
  complete(client: Client, frame: Uint8Array): Uint8Array;
}

/** Has the members that are read for every client in every tick. Any other is passed on by a proxy, which is slower. */
class StandIn {
  readonly #client: Client;
  readonly #hooks: StandInHooks;

  static {
    const toClient: ProxyHandler<object> = {
      get: (_, key, standIn: StandIn) => Reflect.get(standIn.#client, key),
      set: (_, key, value, standIn: StandIn) => Reflect.set(standIn.#client, key, value),
    };
    Object.setPrototypeOf(StandIn.prototype, new Proxy({}, toClient));
  }

  constructor(client: Client, hooks: StandInHooks) {
    this.#client = client;
    this.#hooks = hooks;
  }

  get state(): Client["state"] {
    return this.#client.state;
  }

  get view(): Client["view"] {
    const { view } = this.#client;
    if (view) this.#hooks.beforeRead(view);
    return view;
  }

  raw(...[frame, ...rest]: Parameters<Client["raw"]>): void {
    this.#client.raw(this.#hooks.complete(this.#client, frame), ...rest);
  }
}

/** Joins the plugin's part of a patch to the frame that the game's serializer sends each client. */
export class Frames {
  readonly #hooks: StandInHooks;
  /** As of the last patch, and a stand-in for each. */
  #clients: readonly Client[] = [];
  #standIns: Client[] = [];
  #parts = new Map<Client, Uint8Array>();
  #last: { readonly frame: Uint8Array; readonly copy: Uint8Array } | undefined;

  /** `beforeRead` gets a view of the game's whenever the serializer asks for it. */
  constructor(beforeRead: StandInHooks["beforeRead"]) {
    this.#hooks = { beforeRead, complete: (client, frame) => this.#complete(client, frame) };
  }

  /** `applyPatches` gets stand-ins for the clients. A client that it sends nothing gets its part alone. */
  send(clients: Client[], parts: Map<Client, Uint8Array>, applyPatches: (standIns: Client[]) => boolean): boolean {
    this.#parts = parts;
    this.#last = undefined;
    if (clients.length !== this.#clients.length || this.#clients.some((client, index) => client !== clients[index])) {
      const known = new Map(this.#clients.map((client, index) => [client, this.#standIns[index]]));
      this.#clients = [...clients];
      this.#standIns = this.#clients.map(
        (client) => known.get(client) ?? (new StandIn(client, this.#hooks) as unknown as Client),
      );
    }
    const changed = applyPatches(this.#standIns);
    for (const [client, part] of parts) sendPatch(client, part);
    return changed;
  }

  #complete(client: Client, frame: Uint8Array): Uint8Array {
    const part = this.#parts.get(client);
    if (part) {
      this.#parts.delete(client);
      return Buffer.concat([frame, part]);
    }
    // The next patch overwrites the frame, which may by then still wait in a socket, behind a catalog or a cork.
    if (this.#last?.frame !== frame) this.#last = { frame, copy: Buffer.from(frame) };
    return this.#last.copy;
  }
}
