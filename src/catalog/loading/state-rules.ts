import { z } from "zod";
import type { StateRules } from "../catalog.ts";
import type { AuthoredItem } from "../definitions.ts";
import type { Fragment } from "../fragment.ts";
import { perishable } from "../fragments/perishable.ts";
import { rental } from "../fragments/rental.ts";
import { station } from "../fragments/station.ts";
import { parseFormat } from "./parse-format.ts";
import type { Path } from "./problems.ts";
import { limitCheckOf } from "./state-limits.ts";

function sentences(problems: readonly string[]): string {
  return problems.length === 0 ? "" : [...new Set(problems)].join(" ");
}

/** Games had fields such as `expiresAt` before these fragments came, so one claims its own only if a kind uses it. */
const OPTIONAL: readonly Fragment[] = [perishable, rental, station];

function checkTimeHooks({ tag, mergedFields = [], merge, dueAt, onDue }: Fragment, fields: readonly string[]): void {
  const unknown = mergedFields.find((field) => !fields.includes(field));
  if (unknown !== undefined) throw new Error(`"${tag}" lists "${unknown}" in mergedFields, but not in its state.`);
  if (mergedFields.length > 0 !== Boolean(merge))
    throw new Error(`"${tag}" needs both mergedFields and merge, or neither.`);
  if (Boolean(dueAt) !== Boolean(onDue)) throw new Error(`"${tag}" needs both dueAt and onDue, or neither.`);
}

/** Makes each fragment's state format once. A field has one fragment, so hiding or checking it cannot hit another's. */
export function stateRulesOf(fragments: readonly Fragment[], items: readonly AuthoredItem[]): Map<string, StateRules> {
  const owners = new Map([["unlockedSlots", "setSlots"]]);
  const rules = new Map<string, StateRules>();
  for (const fragment of fragments) {
    const { tag, state, serverOnly = [] } = fragment;
    if (OPTIONAL.includes(fragment) && !items.some(({ tags }) => Object.hasOwn(tags, tag))) continue;
    const format = state?.(z) ?? z.object({});
    if (!(format instanceof z.ZodObject)) throw new TypeError(`The state of the fragment "${tag}" must be a z.object.`);
    const fields = Object.keys(format.shape);
    for (const field of fields) {
      const owner = field in {} ? "JavaScript" : owners.get(field);
      if (owner) throw new Error(`The state field "${field}" of "${tag}" is also used by "${owner}". Rename it.`);
      owners.set(field, tag);
    }
    const unknown = serverOnly.find((field) => !fields.includes(field));
    if (unknown !== undefined) throw new Error(`"${tag}" lists "${unknown}" as serverOnly, but not in its state.`);
    if (fields.length === 0 && fragment.stateLimits) throw new Error(`"${tag}" has stateLimits, but no state.`);
    checkTimeHooks(fragment, fields);
    if (fields.length === 0) continue;
    const checkLimits = limitCheckOf(fragment);
    // A refusal can reach a client, and both the path and the message may quote a value.
    const describe = (path: Path, message: string): string =>
      serverOnly.includes(String(path[0]))
        ? `state.${path[0]} is missing or does not suit "${tag}". It is serverOnly, so its value is not shown.`
        : `state.${path.join(".")} ${message}`;
    rules.set(tag, {
      fields,
      parse(whole) {
        const problems: string[] = [];
        const own: Record<string, unknown> = {};
        for (const field of fields) if (field in whole) own[field] = whole[field];
        const parsed = parseFormat(format, own, (path, message) => problems.push(describe(path, message)));
        if (!parsed) return sentences(problems);
        const result: Record<string, unknown> = {};
        for (const field of fields) result[field] = parsed[field];
        return result;
      },
      checkLimits(definition, rolls, written, previous) {
        const problems: string[] = [];
        checkLimits(definition, rolls, written, previous, (path, message) => problems.push(describe(path, message)));
        return sentences(problems);
      },
    });
  }
  return rules;
}
