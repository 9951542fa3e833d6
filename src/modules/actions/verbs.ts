import type { Json } from "../../catalog/json.ts";
import { refuseIf } from "../../engine/outcome.ts";
import { defineVerb, type Steps, type VerbContext } from "../../verbs/define-verb.ts";
import type { ActionContext, ActionInfo } from "./action.ts";
import { BUILT_IN_ACTIONS } from "./built-in.ts";

/** What the module offers its verbs. */
export interface ActionsApi {
  list(asker: VerbContext, itemId: string): ActionInfo[];
  planUse(itemId: string): Steps<object, Json | undefined>;
  planExamine(itemId: string): Steps<object, void>;
  planAction(itemId: string, actionId: string, params: ActionContext["params"] | undefined): Steps<object, unknown>;
}

const actionsOf = ({ use }: VerbContext): ActionsApi => use("actions");
const builtIn = (action: string) => BUILT_IN_ACTIONS.find(({ id }) => id === action);

export const ACTION_VERBS = [
  defineVerb<"use", { item: string }, { item: string }, Json | undefined>({
    name: "use",
    input: (z, f) => z.strictObject({ item: f.item("put") }),
    plan: (context, { item }) => actionsOf(context).planUse(item),
  }),
  defineVerb({
    name: "examine",
    input: (z, f) => z.strictObject({ item: f.item("take") }),
    plan: (context, { item }) => actionsOf(context).planExamine(item),
  }),
  defineVerb({
    name: "actions",
    input: (z, f) => z.strictObject({ item: f.item("take") }),
    query: true,
    handle: (context, { item }) => ({ ok: true, value: actionsOf(context).list(context, item) }),
  }),
  defineVerb({
    name: "act",
    input: (z, f) =>
      z.strictObject({ item: f.item("take"), action: f.name(), params: z.record(z.string(), z.json()).optional() }),
    authorize: ({ check }, { item, action }) => refuseIf(builtIn(action) ? undefined : check(item, "put")),
    // A built-in action becomes its verb, so that a veto of the verb cannot be bypassed.
    alias: ({ reads }, { item, action, params = {} }) => {
      const record = reads.item(item);
      return record && builtIn(action)?.request(record, params);
    },
    plan: (context, { item, action, params }) => actionsOf(context).planAction(item, action, params),
  }),
] as const;
