import { z } from "zod";
import type { CatalogContents } from "../catalog.ts";
import type { Migration } from "../definitions.ts";
import type { Fragment } from "../fragment.ts";
import { didYouMean } from "../suggest.ts";
import { parseFormat } from "./parse-format.ts";
import { CatalogError, type CatalogProblem, type Path, problemAt } from "./problems.ts";

export interface CatalogOptions {
  /** The game's own fragments. Default: none. */
  readonly fragments?: readonly Fragment[];
  /** The tags of the game's own data that clients receive. Default: none. */
  readonly publicTags?: readonly string[];
  /** Kinds that stored items may still have, each with its new name. Default: none. */
  readonly renamedKinds?: Readonly<Record<string, string>>;
  /** By today's kind. One runs when a stored item has a lower `version`, or a renamed kind. Default: none. */
  readonly migrations?: Readonly<Record<string, Migration>>;
}

const optionsFormat = z.strictObject({
  fragments: z.array(z.object({ tag: z.string().min(1), settings: z.function() })).optional(),
  publicTags: z.array(z.string()).optional(),
  renamedKinds: z.record(z.string(), z.string()).optional(),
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

/** Follows chains of renames to their ends, and checks that renames and migrations name real kinds. */
export function resolveUpgrades(
  options: CatalogOptions,
  kinds: ReadonlySet<string>,
  problems: CatalogProblem[],
): Pick<CatalogContents, "renamedKinds" | "migrations"> {
  const steps = new Map(Object.entries(options.renamedKinds ?? {}));
  const migrations = new Map(Object.entries(options.migrations ?? {}));
  const check = (path: Path, kind: string): void => {
    if (kinds.has(kind)) return;
    const repair = didYouMean(kind, kinds) || " Use a kind that is defined today.";
    problems.push(optionProblem(path, `leads to "${kind}", which is not an item kind.${repair}`));
  };
  const renamedKinds = new Map<string, string>();
  for (const former of steps.keys()) {
    let kind = former;
    for (let left = steps.size; left > 0 && steps.has(kind); left--) kind = steps.get(kind) as string;
    renamedKinds.set(former, kind);
    const path = ["renamedKinds", former];
    if (kinds.has(former)) problems.push(optionProblem(path, "is still defined. Remove the definition or the rename."));
    else if (steps.has(kind)) problems.push(optionProblem(path, "is renamed in a circle. End it at a defined kind."));
    else check(path, kind);
  }
  for (const kind of migrations.keys()) check(["migrations", kind], kind);
  return { renamedKinds, migrations };
}
