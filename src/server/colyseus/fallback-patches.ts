import type { Room } from "@colyseus/core";
import { logError } from "../../log.ts";

/** A game that patches by hand more often than this keeps its changes and the plugin's in one message. */
const PATIENCE_MS = 250;
const INTERVAL_MS = 50;

/**
 * Replies, saves and timers all wait for a patch. In a room with no `patchRate` that sends none by hand either, the
 * plugin sends its own part, and leaves the game's state for the game to send.
 */
export class FallbackPatches {
  readonly #room: Room;
  readonly #patch: () => void;
  readonly #silence: NodeJS.Timeout;
  #interval: NodeJS.Timeout | undefined;

  constructor(room: Room, patch: () => void) {
    this.#room = room;
    this.#patch = patch;
    this.#silence = setTimeout(() => this.#onSilence(), PATIENCE_MS).unref();
  }

  /** Call it for each of the room's own patches. */
  postpone(): void {
    this.#silence.refresh();
    if (this.#interval) clearInterval(this.#interval);
    this.#interval = undefined;
  }

  stop(): void {
    clearTimeout(this.#silence);
    clearInterval(this.#interval);
  }

  #onSilence(): void {
    if (this.#room.patchRate) {
      this.postpone();
      return;
    }
    this.#interval = setInterval(() => this.#send(), INTERVAL_MS).unref();
    this.#send();
  }

  #send(): void {
    try {
      this.#patch();
    } catch (error) {
      logError("A patch could not be sent.", error);
    }
  }
}
