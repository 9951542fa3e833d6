import type { ItemDefinition } from "../../catalog/definitions.ts";
import { type Json, quote } from "../../catalog/json.ts";
import { LOCKED } from "../../engine/locks.ts";
import { refuse, refuseIf } from "../../engine/outcome.ts";
import type { Item } from "../../engine/records.ts";
import type { Host } from "../../server/host/module.ts";
import { syncAnswer } from "../../server/sync-answer.ts";
import type { Steps, VerbContext } from "../../verbs/define-verb.ts";
import type { Action, ActionContext, ActionInfo, ActionOptions, Effect } from "./action.ts";
import { BUILT_IN_ACTIONS, type Plan, planExamine, planUse } from "./built-in.ts";
import type { ActionsApi } from "./verbs.ts";

/** Turns an item's actions into the steps of a verb. */
export class Actions implements ActionsApi {
  readonly #host: Host;
  readonly #actions: ReadonlyMap<string, Action>;
  readonly #effects: ReadonlyMap<string, Effect>;

  constructor(host: Host, { actions = [], effects = {} }: ActionOptions) {
    this.#host = host;
    this.#actions = new Map(actions.map((action) => [action.id, action]));
    this.#effects = new Map(Object.entries(effects));
  }

  /** An item's actions for a menu. */
  list(asker: VerbContext, itemId: string): ActionInfo[] {
    const context = this.#context(asker, itemId, {});
    const builtIn = BUILT_IN_ACTIONS.filter(
      (action) => action.offered(context, this.#host.reads) && asker.allows(action.request(context.item, {})),
    );
    const own = asker.check(itemId, "put") ? [] : [...this.#actions.values()].filter((each) => applies(each, context));
    return [...own, ...builtIn].map(({ id, label, icon, durationMs }) => ({
      id,
      label,
      ...(icon !== undefined && { icon }),
      ...(durationMs !== undefined && { durationMs }),
    }));
  }

  planUse(itemId: string): Steps<object, Json | undefined> {
    const plan = planUse(this.#definitionOf(itemId), this.#effects);
    const handler = (context: ActionContext): unknown => {
      this.#host.emit("used", { client: context.client, item: context.item });
      return plan.handler?.(context);
    };
    return this.#steps(itemId, { ...plan, handler });
  }

  planExamine(itemId: string): Steps<object, void> {
    return this.#steps(itemId, planExamine(this.#definitionOf(itemId)));
  }

  planAction(itemId: string, actionId: string, params: Plan["params"]): Steps<object, unknown> {
    const action = this.#actions.get(actionId) ?? refuse("not_found", `There is no action ${quote(actionId)}.`);
    const plan: Plan = {
      params,
      durationMs: action.durationMs,
      timeoutMs: action.timeoutMs,
      wait: action.wait?.bind(action),
      handler: action.handler?.bind(action),
      transact(tx, context) {
        if (!applies(action, context)) refuse("not_accepted", `That item has no action "${action.id}".`);
        return action.transact?.(tx, context);
      },
    };
    return { ...this.#steps(itemId, plan), reason: actionId };
  }

  #steps<Value>(
    itemId: string,
    { durationMs, timeoutMs, params = {}, wait, transact, handler }: Plan,
  ): Steps<object, Value> {
    /** With the item as it was just before anything was spent. */
    let context: ActionContext;
    return {
      durationMs,
      timeoutMs,
      wait: wait && (({ client, signal }) => wait({ ...context, client, signal })),
      run: (asker) => {
        refuseIf(asker.tx.isLocked(itemId) ? LOCKED : undefined);
        context = this.#context(asker, itemId, params);
        return void syncAnswer("transact", transact?.(asker.tx, context)) as Value;
      },
      after: handler && (({ client }) => handler({ ...context, client }) as Value),
    };
  }

  #context({ client, inventory }: VerbContext, itemId: string, params: ActionContext["params"]): ActionContext {
    const item = this.#host.reads.item(itemId) as Item;
    return { client, inventory, item, definition: this.#definitionOf(itemId), params };
  }

  #definitionOf(itemId: string): ItemDefinition {
    const { reads } = this.#host;
    return reads.catalog.definition((reads.item(itemId) as Item).kind) as ItemDefinition;
  }
}

function applies(action: Action, context: ActionContext): boolean {
  return action.predicate ? syncAnswer("predicate", action.predicate(context)) : true;
}
