import type { Client } from "@colyseus/core";
import { z } from "zod";
import type { Catalog } from "../catalog/catalog.ts";
import { isRecord } from "../catalog/json.ts";
import type { InventoryStore } from "../stores/store.ts";
import type { Verb } from "../verbs/define-verb.ts";
import { moduleFormat, verbFormat } from "./host/formats.ts";
import type { Module } from "./host/module.ts";
import type { JoinOptions, OwnerId } from "./join-options.ts";
import { is, isFunction, milliseconds, positive } from "./option-formats.ts";
import type { Rule, Veto } from "./requests/rules.ts";
import { type InventoryTotals, Totals } from "./stats/totals.ts";

export interface SavingOptions {
  /** How long a room that holds an inventory may stay silent before another takes it by force. Default: 3,000. */
  readonly takeoverMs?: number;
  /** How long to wait for the store. A save is then sent again, and a join is refused. Default: 10,000. */
  readonly timeoutMs?: number;
  /** How long an older login's `onLeave` may keep its inventory from a newer one. Default: 5,000. */
  readonly leaveMs?: number;
  /** Unsaved transactions past which verbs are refused with `store_unavailable`. Default: 10,000. */
  readonly maxBacklog?: number;
  /** How often a room looks for grants whose ping it missed. Default: 10,000. */
  readonly grantPollMs?: number;
  /** History older than this is deleted; `Infinity` keeps it. Default: 90. */
  readonly historyDays?: number;
}

/** For each client. Server code that acts through `player(client)` has no limit on its rate. */
export interface LimitOptions {
  /** Five seconds' worth may come at once, and each 20 items or containers that a request goes through count as one more. Default: 100. */
  readonly requestsPerSecond?: number;
  /** Chests and bags on the ground that a player may have open at once. Default: 16. */
  readonly openChests?: number;
}

export interface CoreOptions {
  readonly catalog: Catalog;
  readonly store: InventoryStore;
  /** The template of each player's inventory. */
  readonly template: string | ((client: Client, options: JoinOptions) => string | Promise<string>);
  /**
   * Whose inventory a client gets. Throw to refuse the join. Never return what a client merely claims to be.
   * Default: `client.auth.id`, then `client.auth.userId`.
   */
  readonly owner?: (client: Client, options: JoinOptions) => OwnerId | undefined | Promise<OwnerId | undefined>;
  /**
   * Whether a newer login, in any room, may close this client and take its inventory: true, or else false or a message
   * with which that join is refused. Default: it may.
   */
  readonly canTakeOver?: (client: Client) => boolean | string;
  /** The game's own requests, from `defineVerb`. Default: none. */
  readonly verbs?: readonly Verb[];
  /** Checks on what any verb does for a player. Default: none. */
  readonly rules?: readonly Rule[];
  /** From `defineModule`. They are set up in this order, after the built-in ones. Default: none. */
  readonly modules?: readonly Module[];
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
  readonly saving: Required<SavingOptions>;
  readonly limits: Required<LimitOptions>;
  readonly totals?: Totals;
}

const hasMethod = (method: string) => (value: unknown) => isRecord(value) && isFunction(value[method]);

const savingFormat = z.strictObject({
  takeoverMs: milliseconds.default(3000),
  timeoutMs: milliseconds.default(10_000),
  leaveMs: milliseconds.default(5000),
  maxBacklog: z.int().min(1).default(10_000),
  grantPollMs: milliseconds.default(10_000),
  historyDays: positive.default(90),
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
  saving: savingFormat.prefault({}),
  limits: z.strictObject({ requestsPerSecond: positive.default(100), openChests: positive.default(16) }).prefault({}),
};
