// Checks an edit from outside, and finds which of its owner's inventories it needs.
import { isRecord, quote } from "../../catalog/json.ts";
import { LIMITS } from "../../catalog/limits.ts";
import { checkFields, checkReason, isPlainName } from "../../engine/arguments.ts";
import { refuse } from "../../engine/outcome.ts";
import { copyState, MAX_STATE_DEPTH } from "../../engine/state.ts";
import { isParcelKey } from "../../saving/keys.ts";
import type { EditMessage } from "../../saving/mail/messages.ts";
import { checkVerb, type Step } from "../../saving/mail/steps.ts";
import { withTimeout } from "../../saving/with-timeout.ts";
import { keysUnder, type Outside } from "./script.ts";

export interface PerformOptions {
  /** Names this edit, such as a ticket's id. It runs once for each owner and key, ever. */
  readonly key: string;
  /** The extra inventory that places default to, such as `"stash"`. Default: the main one. */
  readonly name?: string;
  /** For history. Default: each verb's name. */
  readonly reason?: string;
}

const MAX_STEPS = 100;
const MAX_BYTES = 256 * 1024;
/** A step in its list, a list and an object for each level of an item tree, and the innermost item's state. */
const MAX_DEPTH = 2 + 2 * LIMITS.nesting + 1 + MAX_STATE_DEPTH;
/** The form of the ids that rooms give out, in JSON. */
const ID = /"([A-Za-z0-9]+\.[a-z0-9]+)"/g;

/** Returns the steps as plain JSON with sorted fields, so that equal steps have equal text. */
export function checkEdit(steps: readonly Step[], options: PerformOptions): readonly Step[] {
  checkFields(options, "The options of perform", ["key", "name", "reason"]);
  checkReason(options.reason);
  if (!isPlainName(options.key) && !Number.isSafeInteger(options.key)) {
    refuse("bad_request", `An edit needs a key of 1 to 128 plain characters, not ${quote(options.key)}.`);
  }
  if (
    !Array.isArray(steps) ||
    steps.length === 0 ||
    steps.length > MAX_STEPS ||
    steps.some((step) => !isRecord(step))
  ) {
    refuse("bad_request", `An edit is a list of 1 to ${MAX_STEPS} steps, such as { verb: "remove", item }.`);
  }
  for (const { verb } of steps) checkVerb(verb);
  return copyState({ steps: steps.map(spellOutDeletions) }, MAX_BYTES, MAX_DEPTH).steps as unknown as Step[];
}

/** JSON has no undefined, by which a patch deletes a field. */
function spellOutDeletions(step: Step): object {
  if ((step.verb !== "setState" && step.verb !== "setInventoryState") || !isRecord(step.state)) return step;
  const unset = Object.entries(step.state).flatMap(([field, value]) => (value === undefined ? [field] : []));
  return unset.length > 0 ? { ...step, unset: [...(step.unset ?? []), ...unset].sort() } : step;
}

/**
 * The inventory that places default to, and those in which the store has the ids that the steps name. If the main one
 * is among them the edit goes to its holder, as taking that would close the player's game.
 */
export async function route(
  outside: Outside,
  steps: readonly Step[],
  mainKey: string,
  homeKey: string,
): Promise<Pick<EditMessage, "home" | "target" | "others">> {
  const { store, saving } = outside;
  const ids = new Set(Array.from(JSON.stringify(steps).matchAll(ID), ([, id]) => id));
  const extra = ids.size > 0 ? (await keysUnder(outside, `${mainKey}/`)).filter((key) => !isParcelKey(key)) : [];
  const needed = new Set([homeKey]);
  for (const key of extra.length > 0 ? [mainKey, ...extra] : []) {
    if (key === homeKey) continue;
    const { inventories, items } = await withTimeout(store.load(key), saving.timeoutMs);
    if ([...inventories, ...items].some(({ id }) => ids.has(id))) needed.add(key);
  }
  const target = needed.has(mainKey) ? mainKey : homeKey;
  return { home: homeKey, target, others: [...needed].filter((key) => key !== target) };
}
