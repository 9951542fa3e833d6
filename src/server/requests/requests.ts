import { notFound } from "../../engine/arguments.ts";
import { type Outcome, RefusalSignal, refusal, refuse } from "../../engine/outcome.ts";
import type { Transaction } from "../../engine/transaction.ts";
import type { Request } from "../../protocol/messages.ts";
import { parseRequest } from "../../protocol/parse.ts";
import { logError } from "../log.ts";
import type { Session } from "../players/session.ts";
import type { RoomEngine } from "../room-engine.ts";
import { DONE } from "../saving/saver.ts";
import type { Saving } from "../saving/saving.ts";
import type { WorldVerbs } from "../world/world-verbs.ts";
import { Gate } from "./gate.ts";

export const SERVER_ERROR = Object.freeze(refusal("server_error", "The server failed to handle the request."));

/** The one way in for a player: parse, gate, transaction, and then the wait for the store. */
export class Requests {
  readonly #engine: RoomEngine;
  readonly #saving: Saving;
  readonly #world: WorldVerbs | undefined;

  constructor(engine: RoomEngine, saving: Saving, world: WorldVerbs | undefined) {
    this.#engine = engine;
    this.#saving = saving;
    this.#world = world;
  }

  /** Applies a request at once, and resolves when it and all before it are saved. Never rejects. */
  async perform(session: Session, message: unknown): Promise<Outcome<unknown>> {
    try {
      const request = session.ended ?? parseRequest(message);
      if (!request.ok) return request;
      const { value } = request;
      if (value.verb === "close") return close(session, value.id);
      if (value.verb === "open") return await (this.#world?.open(session, value.chest) ?? notFound(value.chest));
      const outcome = this.#engine.transact((tx) => this.#apply(tx, session, value), {
        reason: value.verb,
        asker: session.hold,
      });
      const saved = outcome.ok ? await this.#saving.saved() : outcome;
      return saved.ok ? outcome : saved;
    } catch (error) {
      logError("A request failed.", error);
      return SERVER_ERROR;
    }
  }

  #apply(tx: Transaction, session: Session, request: Exclude<Request, { verb: "open" | "close" }>): unknown {
    const world = this.#world;
    const gate = new Gate(tx, session, world?.senses);
    switch (request.verb) {
      case "move":
        gate.source(request.item);
        gate.target(request.to.parent);
        return tx.move(request.item, request.to, { quantity: request.quantity, from: request.from });
      case "split":
        gate.source(request.item);
        gate.target(request.to?.parent ?? request.item);
        return tx.split(request.item, { quantity: request.quantity, to: request.to });
      case "swap":
        gate.target(request.first);
        gate.target(request.second);
        return tx.swap(request.first, request.second);
      case "moveAll":
        gate.source(request.from.parent);
        gate.target(request.to.parent);
        return tx.moveAll(request.from, request.to);
      case "sort":
        gate.target(request.place.parent);
        return tx.sort(request.place);
      case "pickUp": {
        const { item, to = { parent: session.inventory }, quantity } = request;
        if (!world) throw new RefusalSignal(notFound(item));
        gate.target(to.parent);
        return world.pickUp(tx, session, item, to, quantity);
      }
      case "drop":
        gate.source(request.item);
        if (!world) refuse("not_accepted", "This room has no world to drop things in.");
        return world.drop(tx, session, request.item, { quantity: request.quantity, from: request.from });
    }
  }
}

/** Closing what is not open succeeds: the server may have closed it a moment ago. */
function close(session: Session, id: string): Outcome<void> {
  const chest = [...session.opened].find(([, opened]) => opened.chest === id);
  session.close(chest?.[0] ?? id);
  return DONE;
}
