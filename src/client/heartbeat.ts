import type { ClientRoom } from "./client-room.ts";
import { onSignal, tapSocket } from "./sdk-hooks.ts";

export const DEFAULT_SILENCE_MS = 6000;
/** Silence is counted in timer ticks, not by the clock, so a page that was frozen or asleep does not blame the server. */
const TICKS = 6;
const PING_AT_TICK = 2;
/** A greeting has the whole state and perhaps the catalog, and nothing is heard of a message until all of it has come. */
const GREETING_FACTOR = 5;

/**
 * Notices a connection that has gone silent without closing. It is dropped if the SDK can then reconnect, and otherwise only
 * reported, as it may yet come back. Any message is a sign of life, and a quiet line is pinged.
 * Colyseus answers a ping at once, however long a save or an action keeps an outcome waiting.
 */
export class Heartbeat {
  #quietTicks = 0;
  /** False from a drop until the SDK's next try, when there is no socket to watch. */
  #watching: boolean;
  #greeted = false;
  #greetingTicks = TICKS * GREETING_FACTOR;
  #roomReconnects = false;

  constructor(room: ClientRoom, silenceMs: number, onSilent: (silent: boolean) => void) {
    if (!(silenceMs > 0)) throw new TypeError(`silenceMs must be above 0, or Infinity, not ${silenceMs}.`);
    this.#watching = room.connection.isOpen;
    // A room that has been left has no `onLeave` to come, which is what stops the timer.
    if (!this.#watching && !room.reconnection.isReconnecting) return;
    const heard = (): void => {
      this.#quietTicks = 0;
      this.#watching = true;
      onSilent(false);
    };
    const socket = silenceMs / TICKS < 2 ** 31 && tapSocket(room, heard);
    if (!socket) return;
    const timer = setInterval(() => {
      if (!this.#watching) return;
      const { isOpen } = room.connection;
      if (++this.#quietTicks === PING_AT_TICK && isOpen && !room.reconnection.isReconnecting) socket.ping();
      const greeting = isOpen && !this.#greeted;
      if (this.#quietTicks < (greeting ? this.#greetingTicks : TICKS)) return;
      const isTry = !isOpen || room.reconnection.isReconnecting;
      if (!isTry && !(this.#roomReconnects && socket.wouldReconnect())) return onSilent(true);
      // A line that is merely too slow for its greeting must get through in the end.
      if (greeting) this.#greetingTicks *= 2;
      this.#watching = false;
      socket.drop();
    }, silenceMs / TICKS);
    // In Node the socket keeps the process alive, and the timer should not.
    Object(timer).unref?.();
    onSignal(room.onDrop, () => {
      this.#watching = false;
      this.#greeted = false;
    });
    onSignal(room.onLeave, () => clearInterval(timer));
  }

  greeted(roomReconnects: boolean): void {
    this.#roomReconnects = roomReconnects;
    this.#greeted = true;
    this.#greetingTicks = TICKS * GREETING_FACTOR;
  }
}
