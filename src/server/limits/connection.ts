import { type Client, ClientState, CloseCode } from "@colyseus/core";
import { refusal } from "../../engine/outcome.ts";
import { pauseWhile, unsentBytes } from "../colyseus/backpressure.ts";
import { isPresent } from "../colyseus/client-state.ts";
import type { Budget } from "./budget.ts";

export const GONE = Object.freeze(refusal("disconnected", "The player has left the room."));

/** A client that is further behind in reading is not heard until it has caught up. */
const MAX_UNSENT_BYTES = 4 * 2 ** 20;
/** Until a client acknowledges its join, Colyseus queues all that it is sent. An honest one has only said hello. */
const MAX_EARLY_MESSAGES = 32;

/** One socket of a session. */
export class Connection {
  readonly budget: Budget;
  /** How often it has asked for each. */
  hellos = 0;
  catalogs = 0;
  readonly #client: Client;
  #earlyMessages = 0;

  constructor(client: Client, budget: Budget) {
    this.#client = client;
    this.budget = budget;
  }

  readonly isOpen = (): boolean => isPresent(this.#client);

  readonly #isCongested = (): boolean => this.budget.refusals.isFull || unsentBytes(this.#client) > MAX_UNSENT_BYTES;

  /** Call it for each message. Returns false if the connection has been closed, and the message must be ignored. */
  receive(): boolean {
    if (this.#client.state === ClientState.JOINING) this.#earlyMessages++;
    pauseWhile(this.#client, this.#isCongested);
    if (this.#earlyMessages <= MAX_EARLY_MESSAGES) return true;
    this.#client.leave(CloseCode.WITH_ERROR, "Too many messages came before the join was acknowledged.");
    return false;
  }
}
