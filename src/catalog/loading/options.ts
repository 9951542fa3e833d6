import { z } from "zod";
import type { CatalogContents } from "../catalog.ts";
import type { Migration } from "../definitions.ts";
import { itemNameFormat } from "../formats/rolls.ts";
import type { ContentsHooks, Fragment } from "../fragment.ts";
import { didYouMean } from "../suggest.ts";
import { parseFormat } from "./parse-format.ts";
import { CatalogError, type CatalogProblem, type Path, problemAt } from "./problems.ts";

export interface CatalogOptions {
  /** The game's own fragments. Default: none. */
  readonly fragments?: readonly Fragment[];
  /** The tags of the game's own data that clients receive. Default: none. */
  readonly publicTags?: readonly string[];
  /** The word order of `catalog.nameOf`. Default: `"{prefix} {name} {suffix}"`. */
  readonly nameFormat?: string;
  /** Kinds that stored items may still have, each with its new name. Default: none. */
  readonly renamedKinds?: Readonly<Record<string, string>>;
  /** The same for the templates of a saved world's chests. Default: none. */
  readonly renamedTemplates?: Readonly<Record<string, string>>;
  /** The same for their loot tables. Default: none. */
  readonly renamedLootTables?: Readonly<Record<string, string>>;
  /** The same for spawners, which then keep what they have spawned in a saved world. Default: none. */
  readonly renamedSpawners?: Readonly<Record<string, string>>;
  /** By today's kind. One runs when a stored item has a lower `version`, or a renamed kind. Default: none. */
  readonly migrations?: Readonly<Record<string, Migration>>;
}

const HOOKS = [
  "state",
  "stateLimits",
  "create",
  "capabilities",
  "size",
  "weight",
  "maxStack",
  "canStack",
  "canEnter",
  "canLeave",
  "bonuses",
  "update",
  "merge",
  "dueAt",
  "onDue",
  "jointBonuses",
] as const satisfies readonly (keyof Fragment)[];
const CONTENTS_HOOKS: readonly (keyof ContentsHooks)[] = ["watches", "size", "weight", "bonuses", "conflict"];

function hookFormats(hooks: readonly string[]): Record<string, z.ZodType> {
  return Object.fromEntries(hooks.map((hook) => [hook, z.function().optional()]));
}

/** Strict, as a misspelled hook would never run, and a misspelled `serverOnly` would show its fields to clients. */
const fragmentFormat = z.strictObject({
  tag: z.string().min(1),
  settings: z.function(),
  serverOnly: z.array(z.string()).optional(),
  mergedFields: z.array(z.string()).optional(),
  endsWhenDue: z.boolean().optional(),
  worth: z.record(z.string(), z.function()).optional(),
  contents: z.strictObject(hookFormats(CONTENTS_HOOKS)).optional(),
  ...hookFormats(HOOKS),
});

const optionsFormat = z.strictObject({
  fragments: z.array(fragmentFormat).optional(),
  publicTags: z.array(z.string()).optional(),
  nameFormat: itemNameFormat().optional(),
  renamedKinds: z.record(z.string(), z.string()).optional(),
  renamedTemplates: z.record(z.string(), z.string()).optional(),
  renamedLootTables: z.record(z.string(), z.string()).optional(),
  renamedSpawners: z.record(z.string(), z.string()).optional(),
  migrations: z.record(z.string(), z.function()).optional(),
});

function optionProblem(path: Path, message: string): CatalogProblem {
  return problemAt({ file: "options", data: undefined }, path, message);
}

export function checkCatalogOptions(options: CatalogOptions): void {
  const problems: CatalogProblem[] = [];
  parseFormat(optionsFormat, options, (path, message) => problems.push(optionProblem(path, message)));
  if (problems.length > 0) throw new CatalogError(problems);
}

type Rename = Extract<keyof CatalogOptions, `renamed${string}`>;

/** Follows chains of renames to their ends, and checks that renames and migrations name what is defined. */
export function resolveUpgrades(
  options: CatalogOptions,
  declared: Record<"kind" | "template" | "loot table" | "spawner", ReadonlySet<string>>,
  problems: CatalogProblem[],
): Pick<CatalogContents, Rename | "migrations"> {
  const check = (path: Path, what: keyof typeof declared, name: string): void => {
    if (declared[what].has(name)) return;
    const repair = didYouMean(name, declared[what]) || ` Use a ${what} that is defined today.`;
    problems.push(
      optionProblem(path, `leads to "${name}", which is not ${what === "kind" ? "an item" : "a"} ${what}.${repair}`),
    );
  };
  const follow = (option: Rename, what: keyof typeof declared): Map<string, string> => {
    const steps = new Map(Object.entries(options[option] ?? {}));
    const renamed = new Map<string, string>();
    for (const former of steps.keys()) {
      let name = former;
      for (let left = steps.size; left > 0 && steps.has(name); left--) name = steps.get(name) as string;
      renamed.set(former, name);
      const path = [option, former];
      if (declared[what].has(former))
        problems.push(optionProblem(path, "is still defined. Remove the definition or the rename."));
      else if (steps.has(name))
        problems.push(optionProblem(path, `is renamed in a circle. End it at a defined ${what}.`));
      else check(path, what, name);
    }
    return renamed;
  };
  const renames = {
    renamedKinds: follow("renamedKinds", "kind"),
    renamedTemplates: follow("renamedTemplates", "template"),
    renamedLootTables: follow("renamedLootTables", "loot table"),
    renamedSpawners: follow("renamedSpawners", "spawner"),
  };
  const migrations = new Map(Object.entries(options.migrations ?? {}));
  for (const kind of migrations.keys()) check(["migrations", kind], "kind", kind);
  return { ...renames, migrations };
}
