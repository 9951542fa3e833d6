// Checks the fields that a write gives against a fragment's `stateLimits`.
import { z } from "zod";
import type { ItemDefinition, ItemState } from "../definitions.ts";
import { type Fragment, type RollDefinitions, settingsOf } from "../fragment.ts";
import { parseFormat } from "./parse-format.ts";
import type { Report } from "./problems.ts";

export type LimitCheck = (
  definition: ItemDefinition,
  rolls: RollDefinitions,
  written: ItemState,
  previous: ItemState,
  report: Report,
) => void;

/** For one catalog. It makes a kind's formats when they are first needed. */
export function limitCheckOf(fragment: Fragment): LimitCheck {
  const formats = new Map<ItemDefinition, [field: string, format: z.ZodType | undefined][]>();
  return (definition, { rarities, affixes }, written, previous, report) => {
    if (!fragment.stateLimits || Object.keys(written).length === 0) return;
    let limits = formats.get(definition);
    if (!limits) {
      limits = Object.entries(
        fragment.stateLimits(z, settingsOf(definition, fragment), { definition, rarities, affixes }),
      );
      formats.set(definition, limits);
    }
    for (const [field, format] of limits) {
      if (!format || written[field] === undefined) continue;
      const isInherited = (issue: z.core.$ZodIssue): boolean =>
        previous[field] !== undefined && issuesOf(format, previous[field]).some((old) => isNoWorse(issue, old));
      parseFormat(format, written[field], (path, message) => report([field, ...path], message), isInherited);
    }
  };
}

function issuesOf(format: z.ZodType, value: unknown): readonly z.core.$ZodIssue[] {
  return format.safeParse(value, { reportInput: true }).error?.issues ?? [];
}

/** An item that is past a limit, as after a rebalancing, may stay so or come closer to it. Lists may be reordered. */
function isNoWorse(issue: z.core.$ZodIssue, old: z.core.$ZodIssue): boolean {
  const where = ({ path }: z.core.$ZodIssue): string => path.filter((step) => typeof step === "string").join(".");
  if (issue.code !== old.code || where(issue) !== where(old)) return false;
  if (issue.code === "too_big") return sizeOf(issue.input) <= sizeOf(old.input);
  if (issue.code === "too_small") return sizeOf(issue.input) >= sizeOf(old.input);
  return JSON.stringify(issue.input) === JSON.stringify(old.input);
}

function sizeOf(value: unknown): number {
  return typeof value === "string" || Array.isArray(value) ? value.length : Number(value);
}
