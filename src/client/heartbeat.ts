import type { ClientRoom } from "./client-room.ts";
import { onSignal, type Socket, tapSocket } from "./sdk-hooks.ts";

export const DEFAULT_SILENCE_MS = 6000;
/** Silence is counted in timer ticks, not by the clock, so a page that was frozen or asleep does not blame the server. */
const TICKS = 6;
const PING_AT_TICK = 2;
/** A greeting has the whole state and perhaps the catalog, and nothing is heard of a message until all of it has come. */
const GREETING_FACTOR = 5;

/**
 * Notices a connection that has gone silent without closing. Any message is a sign of life, and a quiet line is pinged.
 * Colyseus answers a ping at once, however long a save or an action keeps an outcome waiting.
 *
 * Silence alone may be a stall that passes, and no room is sure to keep the seat of a client that drops. So a socket is
 * given up only when it is dead: a new one has reached the server, and this one has stayed silent as long again.
 */
export class Heartbeat {
  readonly #room: ClientRoom;
  readonly #onSilent: (silent: boolean) => void;
  #quietTicks = 0;
  /** The quiet tick at which the socket is given up, once a probe has got through. */
  #deadAt: number | undefined;
  #endProbe: (() => void) | undefined;
  #greeted = false;
  #greetingTicks = TICKS * GREETING_FACTOR;
  #roomReconnects = false;

  constructor(room: ClientRoom, silenceMs: number, onSilent: (silent: boolean) => void) {
    if (!(silenceMs > 0)) throw new TypeError(`silenceMs must be above 0, or Infinity, not ${silenceMs}.`);
    this.#room = room;
    this.#onSilent = onSilent;
    // A room that has been left has no `onLeave` to come, which is what stops the timer.
    if (!room.connection.isOpen && !room.reconnection.isReconnecting) return;
    const heard = (): void => {
      this.#reset();
      onSilent(false);
    };
    const socket = silenceMs / TICKS < 2 ** 31 && tapSocket(room, heard);
    if (!socket) return;
    const timer = setInterval(() => this.#tick(socket), silenceMs / TICKS);
    // In Node the socket keeps the process alive, and the timer should not.
    Object(timer).unref?.();
    onSignal(room.onDrop, () => {
      this.#reset();
      this.#greeted = false;
    });
    onSignal(room.onLeave, () => {
      this.#reset();
      clearInterval(timer);
    });
  }

  greeted(roomReconnects: boolean): void {
    this.#roomReconnects = roomReconnects;
    this.#greeted = true;
    this.#greetingTicks = TICKS * GREETING_FACTOR;
  }

  #tick(socket: Socket): void {
    const { connection, reconnection } = this.#room;
    if (!connection.isOpen) return;
    if (++this.#quietTicks === PING_AT_TICK && !reconnection.isReconnecting) socket.ping();
    if (this.#quietTicks < (this.#greeted ? TICKS : this.#greetingTicks)) return;
    this.#onSilent(true);
    if (!reconnection.isReconnecting && !(this.#roomReconnects && socket.wouldReconnect())) return;
    if (this.#deadAt === undefined) {
      if (this.#quietTicks % TICKS === 0) this.#probe(socket);
    } else if (this.#quietTicks >= this.#deadAt) {
      // A line that is merely too slow for its greeting must get through in the end.
      if (!this.#greeted) this.#greetingTicks *= 2;
      socket.drop();
    }
  }

  #probe(socket: Socket): void {
    this.#endProbe?.();
    this.#endProbe = socket.probe(() => {
      this.#deadAt = this.#quietTicks + TICKS;
    });
  }

  /** It ends a probe, as a browser opens one socket to a host at a time, and the SDK's must not wait. */
  #reset(): void {
    this.#quietTicks = 0;
    this.#deadAt = undefined;
    this.#endProbe?.();
    this.#endProbe = undefined;
  }
}
