import { findItem, notFound } from "../../engine/arguments.ts";
import { type Outcome, RefusalSignal, refusal, refuse } from "../../engine/outcome.ts";
import type { InventoryRequest } from "../../protocol/messages.ts";
import { parseRequest } from "../../protocol/parse.ts";
import type { Veto } from "../actions/action.ts";
import type { Actions } from "../actions/actions.ts";
import { BUILT_IN_ACTIONS } from "../actions/built-in.ts";
import { logError } from "../log.ts";
import type { Session } from "../players/session.ts";
import type { RoomEngine } from "../room-engine.ts";
import { DONE } from "../saving/saver.ts";
import type { Saving } from "../saving/saving.ts";
import type { Counters } from "../stats/counters.ts";
import { syncAnswer } from "../sync-answer.ts";
import type { Trades } from "../trade/trades.ts";
import type { WorldVerbs } from "../world/world-verbs.ts";
import { apply } from "./apply.ts";
import type { Budget } from "./budget.ts";
import { groundCost, itemsInvolved } from "./costs.ts";
import { Gate } from "./gate.ts";

export const SERVER_ERROR = Object.freeze(refusal("server_error", "The server failed to handle the request."));

export interface RequestsParts {
  readonly engine: RoomEngine;
  readonly saving: Saving;
  readonly actions: Actions;
  readonly world: WorldVerbs | undefined;
  readonly trades: Trades | undefined;
  readonly veto: Veto | undefined;
  readonly counters: Counters;
}

/** What a request has when it comes from a client, and not from server code. */
export interface Remote {
  readonly budget: Budget;
  /** Called if all that is left of the request is to wait for the store. */
  onApplied(): void;
}

/** The one way in for a player: parse, gate, veto, transaction, and then the wait for the store. */
export class Requests {
  readonly #parts: RequestsParts;

  constructor(parts: RequestsParts) {
    this.#parts = parts;
  }

  /** Applies a request at once, unless it must wait, and resolves when it and all before it are saved. Never rejects. */
  async perform(session: Session, message: unknown, remote?: Remote): Promise<Outcome<unknown>> {
    let outcome: Outcome<unknown> = SERVER_ERROR;
    try {
      const request = parseRequest(message);
      const { tree } = this.#parts.engine;
      const { searched } = tree;
      const performing = request.ok ? this.#perform(session, request.value, remote) : request;
      // Before any waiting, in which others search too. An action that waits has made its dry run by now.
      remote?.budget.charge(tree.searched - searched);
      outcome = await performing;
    } catch (error) {
      if (error instanceof RefusalSignal) outcome = error.refusal;
      else logError("A request failed.", error);
    }
    return this.#parts.counters.answered(session.sessionId, message, outcome);
  }

  async #perform(session: Session, request: InventoryRequest, remote: Remote | undefined): Promise<Outcome<unknown>> {
    const { engine, actions, world, trades } = this.#parts;
    const gate = new Gate(engine, session, world?.reach);
    const builtIn = request.verb === "act" && BUILT_IN_ACTIONS.find(({ id }) => id === request.action);
    if (builtIn) {
      // It becomes its verb before the veto sees it, so that a veto of the verb cannot be walked around.
      gate.check({ verb: "actions", item: request.item });
      const meant = parseRequest(builtIn.request(findItem(engine.tree, request.item).record, request.params ?? {}));
      return meant.ok ? this.#perform(session, meant.value, remote) : meant;
    }
    gate.check(request);
    remote?.budget.charge(itemsInvolved(engine.tree, request, session.inventory) + (trades?.sizeOf(session) ?? 0));
    if (world) remote?.budget.charge(groundCost(request, world.reach.itemsInSight(session)));
    if (request.verb === "actions") {
      return { ok: true, value: actions.list(session, request.item, (each) => passes(gate, each)) };
    }
    this.#askVeto(session, request);
    switch (request.verb) {
      case "open": {
        const outcome = await this.#onceSaved(await (world?.open(session, request.id) ?? notFound(request.id)));
        if (outcome.ok) remote?.budget.charge(engine.tree.node(outcome.value)?.count ?? 0);
        else session.close(request.id);
        return outcome;
      }
      case "haul":
        return this.#onceSaved(world?.hauling.haul(session, request.item) ?? notFound(request.item));
      case "putDown":
        world?.hauling.putDown(session);
        return DONE;
      case "close":
        session.close(request.id);
        return DONE;
      case "cancel":
        actions.waits.abort(session, "The player cancelled it.");
        return DONE;
      case "tradeRequest":
      case "tradeOffer":
      case "tradeAccept":
      case "tradeCancel":
        return trades?.perform(session, request) ?? refusal("not_accepted", "This room has no trading.");
      case "use":
      case "examine":
      case "act":
        return actions.perform(session, request, () => gate.check(request));
      default: {
        const options = { reason: request.verb, asker: session.hold };
        const outcome = engine.transact((tx) => apply(tx, session, request, world), options);
        remote?.onApplied();
        return this.#onceSaved(outcome);
      }
    }
  }

  async #onceSaved<T>(outcome: Outcome<T>): Promise<Outcome<T>> {
    const saved = outcome.ok ? await this.#parts.saving.saved() : outcome;
    return saved.ok ? outcome : saved;
  }

  #askVeto({ client, inventory }: Session, request: InventoryRequest): void {
    const answer = syncAnswer("veto", this.#parts.veto?.(request, { client, inventory }));
    if (answer) refuse("vetoed", typeof answer === "string" ? answer : "The game refused it.");
  }
}

function passes(gate: Gate, request: InventoryRequest): boolean {
  try {
    gate.check(request);
    return true;
  } catch (error) {
    if (error instanceof RefusalSignal) return false;
    throw error;
  }
}
