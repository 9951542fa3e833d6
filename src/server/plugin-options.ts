import type { Client } from "@colyseus/core";
import { z } from "zod";
import type { Catalog } from "../catalog/catalog.ts";
import { quote } from "../catalog/json.ts";
import { extendCatalog } from "../catalog/loading/extend-catalog.ts";
import { parseFormat } from "../catalog/loading/parse-format.ts";
import { InventoryEngine } from "../engine/inventory-engine.ts";
import type { Verb } from "../verbs/define-verb.ts";
import {
  BUILT_IN_VERBS,
  type BuiltInOptions,
  builtInFormats,
  builtInModules,
  checkBuiltInOptions,
  checkBuiltInStore,
  type InventoryRequest,
} from "./built-in-modules.ts";
import { checkTemplate } from "./check-template.ts";
import { type CheckedOptions, type CoreOptions, coreFormats } from "./options.ts";
import { formatOf } from "./requests/parse.ts";

/** Sees each request that its player has the access for. Return a message, or true, to refuse it with `vetoed`. */
export type Veto = (
  request: InventoryRequest,
  asker: { readonly client: Client; readonly inventory: string },
) => string | boolean | undefined;

export interface InventoryPluginOptions extends CoreOptions, BuiltInOptions {
  readonly veto?: Veto;
}

const optionsFormat = z
  .strictObject({ ...coreFormats, ...builtInFormats })
  .check(checkBuiltInOptions, checkBuiltInStore);

/** Throws with every problem. `owner` is the class that takes the options. */
export function parseOptions(owner: string, format: z.ZodType, options: unknown): unknown {
  const problems: string[] = [];
  const checked = parseFormat(format, options, (path, message) => {
    problems.push(`  ${["options", ...path].join(".")} ${message}`);
  });
  if (!checked) throw new TypeError(`${owner} has bad options:\n${problems.join("\n")}`);
  return checked;
}

export function checkOptions(options: InventoryPluginOptions): CheckedOptions {
  const checked = parseOptions("InventoryPlugin", optionsFormat, options) as Pick<
    CheckedOptions,
    "inbox" | "saving" | "limits" | "totals"
  >;
  const { inbox, saving, limits, totals } = checked;
  const { modules: own = [], verbs = [], rules = [], veto } = options;
  const catalog = own.reduce(
    (base, { name, templates = [] }) => extendCatalog(base, templates, `the module "${name}"`),
    options.catalog,
  );
  if (typeof options.template === "string") checkTemplate(catalog, options.template);
  checkStartingItems(catalog);
  const unknown = saving.historyExcludes.find((filter) => catalog.kindsMatching(filter).length === 0);
  if (unknown !== undefined)
    throw new Error(`options.saving.historyExcludes has ${quote(unknown)}, which matches no kind.`);
  const modules = [...builtInModules(options, catalog, limits.openChests), ...own];
  byName("module", modules);
  const all: Verb[] = [...BUILT_IN_VERBS, ...modules.flatMap((module) => module.verbs ?? []), ...verbs];
  for (const verb of all) formatOf(verb);
  return {
    ...options,
    ...{ catalog, modules, rules, inbox, saving, limits, totals },
    verbs: byName("verb", all),
    veto: veto as CheckedOptions["veto"],
  };
}

export function byName<Named extends { readonly name: string }>(
  what: string,
  list: readonly Named[],
): Map<string, Named> {
  const found = new Map(list.map((each) => [each.name, each]));
  const twin = list.find((each) => found.get(each.name) !== each);
  if (twin) throw new Error(`There are two ${what}s named "${twin.name}". Rename one.`);
  return found;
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
