import type { Catalog } from "../catalog/catalog.ts";
import type { ItemState } from "../catalog/definitions.ts";
import { isRecord, type Json, quote } from "../catalog/json.ts";
import { LIMITS } from "../catalog/limits.ts";
import { publicState, SECRETS_FIELD } from "../catalog/public-state.ts";
import { refuse } from "./outcome.ts";

export const NO_STATE: Readonly<Record<string, never>> = Object.freeze({});

export const MAX_STATE_DEPTH = 16;

/** A frozen copy with sorted fields, so that equal states have equal JSON. Refuses what JSON would not keep. */
export function checkState(state: unknown): ItemState {
  if (state === undefined) return NO_STATE;
  const maxBytes = LIMITS.stateBytes;
  const checked = copyState(state, maxBytes);
  const text = JSON.stringify(checked);
  // A character takes at most three bytes, so most states need no encoding to tell.
  if (text.length * 3 > maxBytes && byteLength(text) > maxBytes) refuseOversized(maxBytes);
  return text === "{}" ? NO_STATE : checked;
}

/** `checkState` without the measuring. `maxBytes` only stops the copying of what is clearly too large. */
export function copyState(state: unknown, maxBytes: number, maxDepth = MAX_STATE_DEPTH): ItemState {
  if (!isRecord(state)) refuse("bad_request", `State must be an object, not ${quote(state)}.`);
  let minBytes = 0;
  const copy = (value: unknown, depth: number): Json => {
    minBytes += typeof value === "string" ? value.length + 1 : 1;
    if (minBytes > maxBytes) refuseOversized(maxBytes);
    if (depth > maxDepth) refuse("bad_request", `State must not nest deeper than ${maxDepth} levels.`);
    if (value === null || typeof value === "boolean" || typeof value === "string") return value;
    if (typeof value === "number" && Number.isFinite(value)) return value === 0 ? 0 : value;
    if (Array.isArray(value)) return Object.freeze(Array.from(value, (each) => copy(each, depth + 1)));
    if (!isPlainObject(value))
      refuse("bad_request", `State must be plain JSON, which cannot hold ${quote(value)} like this.`);
    if (Object.hasOwn(value, "__proto__")) refuse("bad_request", 'State cannot have a field named "__proto__".');
    const copied: Record<string, Json> = {};
    for (const field of Object.keys(value).sort()) {
      const each = value[field];
      if (each !== undefined) copied[field] = copy(each, depth + 1);
    }
    return Object.freeze(copied);
  };
  // Each field becomes a key of a replicated map, where names such as "constructor" throw.
  const reserved = Object.keys(state).find((field) => field in {});
  if (reserved) refuse("bad_request", `State cannot have a field named "${reserved}".`);
  return copy(state, 0) as ItemState;
}

export function refuseOversized(maxBytes: number): never {
  return refuse("bad_request", `State must be at most ${maxBytes} bytes of JSON.`);
}

/** An inventory's state without the plugin's own fields, which start with `$`. */
export function gameFieldsOf(state: ItemState = NO_STATE): ItemState {
  const fields = Object.entries(state).filter(([field]) => !field.startsWith("$"));
  return fields.length === 0 ? NO_STATE : Object.freeze(Object.fromEntries(fields));
}

/** In UTF-8. */
export function byteLength(text: string): number {
  return /[\u0080-\uffff]/.test(text) ? new TextEncoder().encode(text).length : text.length;
}

/** `checkState` for an item. Its secret fields have a size limit of their own, so a refusal does not measure them. */
export function checkItemState(catalog: Catalog, state: unknown): ItemState {
  if (!isPlainObject(state)) return checkState(state);
  const shown = publicState(catalog, state as ItemState);
  if (shown === state) return checkState(state);
  const { [SECRETS_FIELD]: marks, ...fields } = state;
  const secret = Object.fromEntries(Object.entries(fields).filter(([field]) => !Object.hasOwn(shown, field)));
  return sortedState({ ...checkState(shown), ...checkState(secret), ...checkState({ [SECRETS_FIELD]: marks }) });
}

/** For fields whose values have been checked. */
export function sortedState(state: ItemState): ItemState {
  const fields = Object.entries(state).sort(([a], [b]) => (a < b ? -1 : 1));
  return fields.length === 0 ? NO_STATE : Object.freeze(Object.fromEntries(fields));
}

function isPlainObject(value: unknown): value is Record<string, unknown> {
  const prototype = isRecord(value) && Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

export function stateToText(state: ItemState): string {
  const text = state === NO_STATE ? "" : JSON.stringify(state);
  return text === "{}" ? "" : text;
}

/** For text that `stateToText` wrote. */
export function stateFromText(text: string): ItemState {
  return text === "" ? NO_STATE : JSON.parse(text, (_, value) => Object.freeze(value));
}
