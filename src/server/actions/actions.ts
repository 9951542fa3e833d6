import type { ItemDefinition } from "../../catalog/definitions.ts";
import { quote } from "../../catalog/json.ts";
import { publicValue } from "../../catalog/public-state.ts";
import { findItem } from "../../engine/arguments.ts";
import { LOCKED } from "../../engine/locks.ts";
import { type Outcome, refusal, refuse, refuseIf } from "../../engine/outcome.ts";
import type { Transaction } from "../../engine/transaction.ts";
import type { ActionInfo, InventoryRequest } from "../../protocol/messages.ts";
import { logError } from "../log.ts";
import type { InventoryPluginOptions } from "../options.ts";
import type { Session } from "../players/session.ts";
import type { RoomEngine } from "../room-engine.ts";
import type { Saving } from "../saving/saving.ts";
import { withTimeout } from "../saving/waiting.ts";
import { syncAnswer } from "../sync-answer.ts";
import type { Action, ActionContext, Effect } from "./action.ts";
import { BUILT_IN_ACTIONS, type Plan, planExamine, planUse } from "./built-in.ts";
import { Waits } from "./waits.ts";

export type ActionRequest = Extract<InventoryRequest, { verb: "use" | "examine" | "act" }>;

const DEFAULT_TIMEOUT_MS = 30_000;

/** Runs what takes more than one transaction: wait, spend, save, and only then the effect. */
export class Actions {
  readonly waits: Waits;
  readonly #engine: RoomEngine;
  readonly #saving: Saving;
  readonly #actions: ReadonlyMap<string, Action>;
  readonly #effects: ReadonlyMap<string, Effect>;

  constructor(engine: RoomEngine, saving: Saving, { actions = [], effects = {} }: InventoryPluginOptions) {
    this.waits = new Waits(engine);
    this.#engine = engine;
    this.#saving = saving;
    this.#actions = new Map(actions.map((action) => [action.id, action]));
    this.#effects = new Map(Object.entries(effects));
  }

  /** An item's actions for a menu. `allowed` says whether the gate would let a request through. */
  list(session: Session, itemId: string, allowed: (request: InventoryRequest) => boolean): ActionInfo[] {
    const context = this.#context(session, itemId, {});
    const builtIn = BUILT_IN_ACTIONS.filter(
      (action) => action.offered(context, this.#engine) && allowed(action.request(context.item, {})),
    );
    const own = [...this.#actions.values()].filter(
      (action) => allowed({ verb: "act", item: itemId, action: action.id }) && applies(action, context),
    );
    return [...own, ...builtIn].map(({ id, label, icon }) => ({ id, label, ...(icon !== undefined && { icon }) }));
  }

  /** `checkAccess` is asked again after any waiting, in which the player may have walked away or closed a chest. */
  async perform(session: Session, request: ActionRequest, checkAccess: () => void): Promise<Outcome<unknown>> {
    const engine = this.#engine;
    const plan = this.#plan(request, findItem(engine.tree, request.item).traits.definition);
    let context = this.#context(session, request.item, plan.params ?? {});
    const steps = (tx: Transaction): unknown => {
      checkAccess();
      refuseIf(engine.isLocked(request.item) ? LOCKED : undefined);
      // A change to secret fields does not abort the waiting, so the item is read again.
      context = this.#context(session, request.item, context.params);
      return plan.transact?.(tx, context);
    };
    const options = { reason: request.verb === "act" ? request.action : request.verb, asker: session.hold };
    const { durationMs = 0, timeoutMs = DEFAULT_TIMEOUT_MS } = plan;
    const handle = async (): Promise<Outcome<unknown>> => {
      if (request.verb === "use") {
        engine.events.queue("used", { client: session.client, item: context.item });
        engine.events.deliver();
      }
      try {
        const handling = Promise.resolve(plan.handler?.({ ...context, client: session.client }));
        const value = await withTimeout(handling, timeoutMs);
        // Before the copy, in which an item's state can no longer be told from other objects.
        const shown = publicValue(engine.catalog, value);
        return { ok: true, value: shown === undefined ? undefined : JSON.parse(JSON.stringify(shown)) };
      } catch (error) {
        logError(`The handler of "${options.reason}" failed on ${context.item.kind}.`, error);
        return refusal("server_error", "The action's cost was paid, but its handler failed.");
      }
    };
    const pay = async (): Promise<Outcome<unknown>> => {
      // Before the transaction, whose listeners may end the session.
      const done = session.beginHandler();
      try {
        const outcome = engine.transact(steps, options);
        const spent = outcome.ok ? await this.#saving.saved() : outcome;
        return spent.ok ? await handle() : spent;
      } finally {
        done();
      }
    };
    if (durationMs === 0 && !plan.wait) return pay();
    const trial = engine.can(steps, options);
    const waiting = { durationMs, timeoutMs, decide: (signal: AbortSignal) => plan.wait?.({ ...context, signal }) };
    return trial.ok ? this.waits.run(session, request.item, waiting, pay) : trial;
  }

  #plan(request: ActionRequest, definition: ItemDefinition): Plan {
    if (request.verb === "use") return planUse(definition, this.#effects);
    if (request.verb === "examine") return planExamine(definition);
    const action =
      this.#actions.get(request.action) ?? refuse("not_found", `There is no action ${quote(request.action)}.`);
    return {
      params: request.params,
      timeoutMs: action.timeoutMs,
      wait: action.wait?.bind(action),
      handler: action.handler?.bind(action),
      transact(tx, context) {
        if (!applies(action, context)) refuse("not_accepted", `That item has no action "${action.id}".`);
        return action.transact?.(tx, context);
      },
    };
  }

  #context(session: Session, itemId: string, params: ActionContext["params"]): ActionContext {
    const { record: item, traits } = findItem(this.#engine.tree, itemId);
    return { client: session.client, inventory: session.inventory, item, definition: traits.definition, params };
  }
}

function applies(action: Action, context: ActionContext): boolean {
  return action.predicate ? syncAnswer("predicate", action.predicate(context)) : true;
}
