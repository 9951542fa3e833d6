import { type Refusal, refusal } from "../../engine/outcome.ts";
import { logError } from "../../log.ts";
import { CLOSED_BY_NEWER_LOGIN } from "../../protocol/messages.ts";
import { withTimeout } from "../../saving/with-timeout.ts";
import type { Visit } from "../colyseus/visit.ts";
import { syncAnswer } from "../sync-answer.ts";
import type { CheckedPlayerOptions } from "./options.ts";
import type { Players } from "./players.ts";
import { NEWER_LOGIN, type Session } from "./session.ts";

/** A room that sends its patches by hand may not send one soon. */
const MAX_PATCH_WAIT_MS = 1000;

const EVICTION = { code: CLOSED_BY_NEWER_LOGIN, reason: NEWER_LOGIN.message };

export interface TakeoversParts {
  readonly options: CheckedPlayerOptions;
  readonly players: Players;
  saved(): Promise<unknown>;
  nextPatch(session: Session): Promise<void>;
}

/** Closes a login that a newer one replaces: answers its last requests, runs `onLeave`, and only then lets go. */
export class Takeovers {
  readonly #parts: TakeoversParts;
  readonly #closing = new WeakMap<Session, Promise<void>>();

  constructor(parts: TakeoversParts) {
    this.#parts = parts;
  }

  /** A newer login wants a session's inventory. Unless the game refuses, the session will end and release it. */
  ask(session: Session, visit: Visit): Refusal | undefined {
    if (!session.reachable) return void this.lose(session, visit);
    // Also during `onLeave`, or closing the tab would get round a refusal.
    const refused = session.ended || session.replaced ? undefined : this.#askGame(session);
    if (!refused) this.#close(session, visit);
    return refused;
  }

  /** Ends a session at once: its inventory is gone, or the game has not seen it yet. */
  lose(session: Session, visit: Visit): void {
    this.#close(session, visit);
    this.#parts.players.end(session, NEWER_LOGIN);
  }

  /** Like `ask`, and resolves when the session is out of the room and of its state. */
  async replace(session: Session, visit: Visit): Promise<Refusal | undefined> {
    const refused = this.ask(session, visit);
    if (refused) return refused;
    await this.#closing.get(session);
    this.#parts.players.remove(session, NEWER_LOGIN);
    return void (await this.#nextPatch(session));
  }

  #askGame({ client }: Session): Refusal | undefined {
    const { canTakeOver } = this.#parts.options;
    let answer: unknown = false;
    try {
      answer = canTakeOver ? syncAnswer("canTakeOver", canTakeOver(client)) : true;
    } catch (error) {
      logError("canTakeOver failed, so the newer login was refused.", error);
    }
    if (answer === true) return undefined;
    return refusal("vetoed", typeof answer === "string" ? answer : "This player is logged in somewhere else.");
  }

  #close(session: Session, visit: Visit): void {
    if (session.replaced) return;
    session.replaced = true;
    this.#closing.set(session, this.#evict(session, visit));
  }

  async #evict(session: Session, visit: Visit): Promise<void> {
    const { options, players, saved } = this.#parts;
    session.abort(NEWER_LOGIN.message);
    if (session.joined && !visit.gone) {
      await saved();
      // A turn for the last requests to get to waiting for their patch, which their replies follow.
      await new Promise(setImmediate);
      await this.#nextPatch(session);
    }
    await withTimeout(visit.evict(EVICTION), options.saving.leaveMs).catch(() => {
      if (!session.ended)
        logError("An onLeave outlasted saving.leaveMs, so its player's inventory went to a newer login.");
    });
    players.end(session, NEWER_LOGIN);
  }

  #nextPatch(session: Session): Promise<void> {
    return withTimeout(this.#parts.nextPatch(session), MAX_PATCH_WAIT_MS).catch(() => {});
  }
}
