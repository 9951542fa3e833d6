import type { Client } from "@colyseus/core";
import { z } from "zod";
import type { Catalog } from "../catalog/catalog.ts";
import { isRecord, quote } from "../catalog/json.ts";
import { parseFormat } from "../catalog/loading/parse-format.ts";
import { didYouMean } from "../catalog/suggest.ts";
import { InventoryEngine } from "../engine/inventory-engine.ts";
import type { InventoryStore } from "../stores/store.ts";
import type { Action, Effect, Veto } from "./actions/action.ts";
import { actionsFormat, checkActions, effectsFormat } from "./actions/check-actions.ts";
import { is, isFunction, positive } from "./option-formats.ts";
import { type InventoryTotals, Totals } from "./stats/totals.ts";
import { type WorldOptions, worldFormat } from "./world/world-options.ts";

/** What a client sent to create or join the room, merged with the room's own defaults. Clients can put anything here. */
export type JoinOptions = Readonly<Record<string, unknown>>;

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

export interface TradeOptions {
  /** How far apart two players may be. Needs a world. Default: the world's `reach`. */
  readonly reach?: number;
}

export interface InventoryPluginOptions {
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
  /** Chests and ground items. Default: no world. */
  readonly world?: WorldOptions;
  /** `{}` lets players trade. Default: they cannot. */
  readonly trade?: TradeOptions;
  /** The game's own actions on items. Default: none. */
  readonly actions?: readonly Action[];
  /** A handler for each `effect` that the catalog's consumables name. */
  readonly effects?: Readonly<Record<string, Effect>>;
  readonly veto?: Veto;
  readonly saving?: SavingOptions;
  readonly limits?: LimitOptions;
  /** From `inventoryTotals()`. The room adds its counters to it. Default: none. */
  readonly totals?: InventoryTotals;
}

export type OwnerId = string | number;

export type CheckedOptions = InventoryPluginOptions & {
  readonly saving: Required<SavingOptions>;
  readonly limits: Required<LimitOptions>;
  readonly totals?: Totals;
};

const hasMethod = (method: string) => (value: unknown) => isRecord(value) && isFunction(value[method]);
const milliseconds = z
  .number()
  .min(1)
  .max(2 ** 30);

const savingFormat = z.strictObject({
  takeoverMs: milliseconds.default(3000),
  timeoutMs: milliseconds.default(10_000),
  leaveMs: milliseconds.default(5000),
  maxBacklog: z.int().min(1).default(10_000),
  grantPollMs: milliseconds.default(10_000),
  historyDays: positive.default(90),
});

const optionsFormat = z
  .strictObject({
    catalog: is(hasMethod("definition"), 'must be a catalog. Pass the result of `await loadCatalog("definitions")`.'),
    store: is(hasMethod("openRoom"), "must be a store. Pass sqliteStore(path), or memoryStore() to keep nothing."),
    template: is((value) => typeof value === "string" || isFunction(value), "must be a template's id or a function."),
    owner: is(isFunction, "must be a function of the client.").optional(),
    canTakeOver: is(isFunction, "must be a function of the client.").optional(),
    world: worldFormat.optional(),
    trade: z.strictObject({ reach: positive.optional() }).optional(),
    actions: actionsFormat.optional(),
    effects: effectsFormat.optional(),
    veto: is(isFunction, "must be a function of the request.").optional(),
    totals: is((value) => value instanceof Totals, "must be the result of `inventoryTotals()`.").optional(),
    saving: savingFormat.prefault({}),
    limits: z.strictObject({ requestsPerSecond: positive.default(100), openChests: positive.default(16) }).prefault({}),
  })
  .refine(({ trade, world }) => trade?.reach === undefined || world !== undefined, {
    path: ["trade", "reach"],
    message: 'needs a "world", which says where players are. Add one, or remove this.',
  });

export function checkOptions(options: InventoryPluginOptions): CheckedOptions {
  const problems: string[] = [];
  const checked = parseFormat(optionsFormat, options, (path, message) => {
    problems.push(`  ${["options", ...path].join(".")} ${message}`);
  });
  if (!checked) throw new Error(`InventoryPlugin has bad options:\n${problems.join("\n")}`);
  if (typeof options.template === "string") checkTemplate(options.catalog, options.template);
  checkStartingItems(options.catalog);
  checkActions(options);
  return {
    ...options,
    saving: checked.saving as Required<SavingOptions>,
    limits: checked.limits as Required<LimitOptions>,
    totals: checked.totals as Totals | undefined,
  };
}

export function checkTemplate(catalog: Catalog, id: string): void {
  if (catalog.template(id)?.source) return;
  const known = catalog.templates.map((template) => template.id);
  const repair = didYouMean(String(id), known) || ' Add it to the "inventories" of a definitions file.';
  throw new Error(`The catalog has no inventory template ${quote(id)}.${repair}`);
}

/** Whether starting items fit is a question for the engine, so the catalog cannot check it when it loads. */
function checkStartingItems(catalog: Catalog): void {
  const engine = new InventoryEngine(catalog);
  for (const { id, source } of catalog.templates.filter(({ startingItems }) => startingItems.length > 0)) {
    const outcome = engine.can((tx) => tx.createInventory("trial", id));
    if (outcome.ok) continue;
    throw new Error(
      `${source}: the starting items of "${id}" do not fit. ${outcome.message} Give fewer, or more room.`,
    );
  }
}
