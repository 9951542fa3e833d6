import { z } from "zod";
import { isRecord } from "../catalog/json.ts";
import type { Inventory } from "../engine/records.ts";
import type { SavingOptions } from "../saving/options.ts";
import type { Verb } from "../verbs/define-verb.ts";
import { moduleFormat, verbFormat } from "./host/formats.ts";
import type { Module } from "./host/module.ts";
import { is, isFunction, milliseconds, positive } from "./option-formats.ts";
import type { InboxOptions, PlayerOptions } from "./players/options.ts";
import type { Rule, Veto } from "./requests/rules.ts";
import { type InventoryTotals, Totals } from "./stats/totals.ts";

/** For each client. Server code that acts through `player(client)` has no limit on its rate. */
export interface LimitOptions {
  /** Five seconds' worth may come at once, and each 20 items or containers that a request goes through count as one more. Default: 100. */
  readonly requestsPerSecond?: number;
  /** Chests and bags on the ground that a player may have open at once. Default: 16. */
  readonly openChests?: number;
  /** Parcels that a player has sent, and that have neither arrived nor returned. Default: 20. */
  readonly pendingParcels?: number;
}

export interface CoreOptions extends PlayerOptions {
  /** The game's own requests, from `defineVerb`. Default: none. */
  readonly verbs?: readonly Verb[];
  /** Checks on what any verb does for a player. Default: none. */
  readonly rules?: readonly Rule[];
  /** From `defineModule`. They are set up in this order, after the built-in ones. Default: none. */
  readonly modules?: readonly Module[];
  /** Whether what players put into an unsaved inventory is lost with it. Default: false, and it returns to them. */
  readonly forfeit?: boolean | ((inventory: Inventory) => boolean);
  readonly saving?: SavingOptions;
  readonly limits?: LimitOptions;
  /** From `inventoryTotals()`. The room adds its counters to it. Default: none. */
  readonly totals?: InventoryTotals;
}

export interface CheckedOptions extends Omit<CoreOptions, "verbs"> {
  /** With the built-in ones. */
  readonly verbs: ReadonlyMap<string, Verb>;
  readonly modules: readonly Module[];
  readonly rules: readonly Rule[];
  readonly veto: Veto | undefined;
  readonly inbox: Required<InboxOptions>;
  readonly saving: Required<SavingOptions>;
  readonly limits: Required<LimitOptions>;
  readonly totals?: Totals;
}

const hasMethod = (method: string) => (value: unknown) => isRecord(value) && isFunction(value[method]);

export const savingFormat = z.strictObject({
  takeoverMs: milliseconds.default(3000),
  timeoutMs: milliseconds.default(10_000),
  leaveMs: milliseconds.default(5000),
  maxBacklog: z.int().min(1).default(10_000),
  grantPollMs: milliseconds.default(10_000),
  historyDays: positive.default(90),
  historyExcludes: z.array(z.string()).default([]),
});

export const coreFormats = {
  catalog: is(hasMethod("definition"), 'must be a catalog. Pass the result of `await loadCatalog("definitions")`.'),
  store: is(hasMethod("openRoom"), "must be a store. Pass sqliteStore(path), or memoryStore() to keep nothing."),
  template: is((value) => typeof value === "string" || isFunction(value), "must be a template's id or a function."),
  owner: is(isFunction, "must be a function of the client.").optional(),
  canTakeOver: is(isFunction, "must be a function of the client.").optional(),
  verbs: z.array(verbFormat).optional(),
  rules: z.array(is(isFunction, "must be a function.")).optional(),
  modules: z.array(moduleFormat).optional(),
  veto: is(isFunction, "must be a function of the request.").optional(),
  totals: is((value) => value instanceof Totals, "must be the result of `inventoryTotals()`.").optional(),
  forfeit: is(
    (value) => typeof value === "boolean" || isFunction(value),
    "must be a boolean, or a function of the inventory.",
  ).optional(),
  inbox: z.strictObject({ deliver: z.boolean().default(true), visible: z.boolean().default(true) }).prefault({}),
  saving: savingFormat.prefault({}),
  limits: z
    .strictObject({
      requestsPerSecond: positive.default(100),
      openChests: positive.default(16),
      pendingParcels: positive.default(20),
    })
    .prefault({}),
};
