// Sockets in memory. Frames keep their order, and arrive when the simulation pumps them.
import { EventEmitter } from "node:events";
import { dice } from "./dice.ts";

const [OPEN, CLOSED] = [1, 3];
const ABNORMAL_CLOSURE = 1006;

export const network = {
  sockets: new Set<ClientSocket>(),
  /** Hands a new socket's far end to the server. */
  accept: (_far, _url) => {},
  /** Sees each frame that the server sends. */
  inspect: (_socket, _bytes) => {},
  pump() {
    for (const socket of [...network.sockets]) socket.pump();
  },
  socketOf: (sessionId) => [...network.sockets].findLast((each) => each.sessionId === sessionId),
};

export class ClientSocket {
  static OPEN = OPEN;
  readyState = 0;
  delayMs = dice.of([0, 0, 20, 300]);
  #queues = { up: [], down: [] };

  constructor(url) {
    const { pathname, search, searchParams } = new URL(url);
    [this.sessionId, this.roomId] = [searchParams.get("sessionId"), pathname.split("/").at(-1)];
    this.far = Object.assign(new EventEmitter(), {
      readyState: OPEN,
      send: (data, _options, sent) => {
        const bytes = Uint8Array.from(data);
        network.inspect(this, bytes);
        if (this.far.readyState === OPEN) this.later("down", () => this.onmessage?.({ data: bytes.buffer }));
        if (sent) queueMicrotask(sent);
      },
      close: (code, reason) => this.#closeFar(code, reason),
      terminate: () => this.cut(),
    });
    network.sockets.add(this);
    this.later("up", () => {
      this.readyState = OPEN;
      network.accept(this.far, pathname + search);
    });
  }

  later(direction, arrive) {
    this.#queues[direction].push({ at: Date.now() + this.delayMs, arrive });
  }

  send(data) {
    const bytes = Buffer.from(data);
    this.later("up", () => this.far.readyState === OPEN && this.far.emit("message", bytes));
  }

  close(code, reason) {
    this.later("up", () => this.#closeFar(code, reason));
  }

  /** All that is on its way is lost. */
  cut() {
    for (const queue of Object.values(this.#queues)) queue.length = 0;
    this.#closeFar(ABNORMAL_CLOSURE);
    this.#closeNear(ABNORMAL_CLOSURE);
  }

  pump() {
    for (const queue of Object.values(this.#queues)) if (queue[0]?.at <= Date.now()) this.#deliver(queue);
  }

  #deliver(queue) {
    while (queue[0]?.at <= Date.now()) queue.shift().arrive();
  }

  #closeFar(code = 1005, reason = "") {
    if (this.far.readyState === CLOSED) return;
    this.far.readyState = CLOSED;
    setImmediate(() => this.far.emit("close", code));
    this.later("down", () => this.#closeNear(code, reason));
  }

  #closeNear(code, reason) {
    if (!network.sockets.delete(this)) return;
    this.readyState = CLOSED;
    this.onclose?.({ code, reason });
  }
}
