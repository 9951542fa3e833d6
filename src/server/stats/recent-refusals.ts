import { isRecord } from "../../catalog/json.ts";
import type { Refusal, RefusalCode } from "../../engine/outcome.ts";

const MAX_KEPT = 100;
const VERB_LENGTH = 32;
const MESSAGE_LENGTH = 300;

/** `verb` and `message` can hold whatever a client sent, so escape them wherever they are shown. */
export interface RecentRefusal {
  /** When it last happened, in epoch milliseconds. */
  readonly at: number;
  readonly sessionId: string;
  /** Empty if the request named none. */
  readonly verb: string;
  readonly code: RefusalCode;
  readonly message: string;
  /** How often it happened with no other refusal between. */
  readonly times: number;
}

/** A room's last refusals. A run of equal ones is one entry, so that a client stuck in a loop does not push out the rest. */
export class RecentRefusals {
  readonly #ring: { -readonly [Field in keyof RecentRefusal]: RecentRefusal[Field] }[] = [];
  #newest = -1;

  add(sessionId: string, request: unknown, refusal: Refusal): void {
    const verb = isRecord(request) && typeof request.verb === "string" ? request.verb.slice(0, VERB_LENGTH) : "";
    // A game in plain JavaScript can refuse with anything for a message.
    const message = typeof refusal.message === "string" ? refusal.message.slice(0, MESSAGE_LENGTH) : "";
    const { code } = refusal;
    const last = this.#ring[this.#newest];
    if (last?.sessionId === sessionId && last.verb === verb && last.code === code && last.message === message) {
      last.at = Date.now();
      last.times++;
      return;
    }
    this.#newest = (this.#newest + 1) % MAX_KEPT;
    this.#ring[this.#newest] = { at: Date.now(), sessionId, verb, code, message, times: 1 };
  }

  /** Copies, newest first. */
  list(): RecentRefusal[] {
    const oldest = this.#newest + 1;
    return [...this.#ring.slice(oldest), ...this.#ring.slice(0, oldest)].reverse().map((entry) => ({ ...entry }));
  }
}
