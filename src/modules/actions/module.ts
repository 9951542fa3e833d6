import type { Catalog } from "../../catalog/catalog.ts";
import { defineModule, type Module } from "../../server/host/module.ts";
import type { ActionOptions } from "./action.ts";
import { Actions } from "./actions.ts";
import { checkActions } from "./check-actions.ts";
import { ACTION_VERBS } from "./verbs.ts";

/** Lets players use and examine items, and gives each item a menu. Throws if a consumable's effect is missing. */
export function actionsModule(options: ActionOptions, catalog: Catalog): Module<Actions> {
  checkActions(options, catalog);
  return defineModule({ name: "actions", verbs: ACTION_VERBS, setup: (host) => new Actions(host, options) });
}
