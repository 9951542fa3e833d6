import type { Outcome } from "../../engine/outcome.ts";
import type { Request } from "../../protocol/messages.ts";
import { type Inbox, PlayerVerbs } from "../../protocol/player-verbs.ts";
import type { Requests } from "../requests/requests.ts";
import type { RoomEngine } from "../room-engine.ts";
import type { Session } from "./session.ts";

/** A player's verbs for server code. They pass the gate like the client's, and resolve once they are saved. */
export class Player extends PlayerVerbs {
  readonly id: string;
  readonly #session: Session;
  readonly #requests: Requests;

  constructor(engine: RoomEngine, session: Session, requests: Requests) {
    super(() => engine.tree);
    this.id = session.inventory;
    this.#session = session;
    this.#requests = requests;
  }

  inbox(): Inbox {
    const { inbox, unavailable } = this.#session;
    return { id: inbox, items: this.itemsIn({ parent: inbox }), unavailable };
  }

  protected request<T>(request: Request): Promise<Outcome<T>> {
    return this.#requests.perform(this.#session, request) as Promise<Outcome<T>>;
  }
}
