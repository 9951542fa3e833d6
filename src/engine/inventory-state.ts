// An inventory's state has the game's fields, and reserved ones that start with `$`. Only the game's have a size limit.
import type { ItemState } from "../catalog/definitions.ts";
import { isRecord, quote } from "../catalog/json.ts";
import { LIMITS } from "../catalog/limits.ts";
import { findInventory } from "./arguments.ts";
import { refuse } from "./outcome.ts";
import { byteLength, copyState, NO_STATE, refuseOversized } from "./state.ts";
import type { Tree } from "./tree.ts";

/** Each state's `sizeOf`. A patch works out the next from the fields that it writes, and never reads the others. */
const sizes = new WeakMap<ItemState, number>();

/** A state with some of the game's fields written, or the same object if nothing changes. Undefined deletes a field. */
export function patchInventoryState(state: ItemState, patch: unknown): ItemState {
  if (!isRecord(patch)) refuse("bad_request", `The fields to write must be an object, not ${quote(patch)}.`);
  const fields = Object.keys(patch);
  const reserved = fields.find(isReserved);
  if (reserved !== undefined) {
    refuse("bad_request", `${quote(reserved)} starts with "$", which is reserved. Pass only your own fields.`);
  }
  const values = copyState(patch, LIMITS.inventoryStateBytes);
  const next = { ...state, ...values };
  let size = sizeOf(state);
  let changed = false;
  for (const field of fields) {
    const [before, after] = [fieldText(state, field), fieldText(values, field)];
    if (after === "") delete next[field];
    size += byteLength(after) - byteLength(before);
    changed ||= before !== after;
  }
  if (!changed) return state;
  if (size > LIMITS.inventoryStateBytes) refuseOversized(LIMITS.inventoryStateBytes);
  sizes.set(next, size);
  return Object.freeze(next);
}

/**
 * Writes one of the package's own fields, or deletes it if `value` is undefined. The value must be plain JSON, of any
 * size, and is copied. Inside a transaction the write is committed, saved and rolled back with the rest.
 */
export function setReservedState(tree: Tree, inventoryId: string, field: `$${string}`, value: unknown): void {
  const { record } = findInventory(tree, inventoryId);
  const values = copyState({ [field]: value }, Infinity);
  const isNew = record.state[field] === undefined;
  if (isNew ? values[field] === undefined : fieldText(values, field) === fieldText(record.state, field)) return;
  const state = { ...record.state, ...values };
  if (value === undefined) delete state[field];
  const size = sizes.get(record.state);
  if (size !== undefined) sizes.set(state, size);
  tree.setInventory(Object.freeze({ ...record, state: Object.freeze(state) }));
}

function isReserved(field: string): boolean {
  return field.startsWith("$");
}

/** A field as it is in an object's JSON, with the comma or brace that follows it. Empty if the state lacks it. */
function fieldText(state: ItemState, field: string): string {
  return state[field] === undefined ? "" : `${JSON.stringify(field)}:${JSON.stringify(state[field])},`;
}

/** The bytes of the game's fields as JSON: the opening brace, and each `fieldText`. */
function sizeOf(state: ItemState): number {
  if (state === NO_STATE) return 1;
  let size = sizes.get(state);
  if (size === undefined) {
    size = 1;
    for (const field of Object.keys(state)) if (!isReserved(field)) size += byteLength(fieldText(state, field));
    sizes.set(state, size);
  }
  return size;
}
