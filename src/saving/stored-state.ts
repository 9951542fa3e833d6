// The stored format of an item's state: its JSON, with the names of its secret fields under `$serverOnly`.
// The names travel with the item, so a process whose catalog lacks the fragment hides the fields too.
import type { Catalog } from "../catalog/catalog.ts";
import type { ItemState } from "../catalog/definitions.ts";
import { isSecret, markedFields, SECRETS_FIELD } from "../catalog/public-state.ts";
import { sortedState, stateFromText, stateToText } from "../engine/state.ts";

/** Secret fields that the item lacks are listed too, so that the list does not tell which it has. */
export function toStoredState(catalog: Catalog, state: ItemState, kind: string): string {
  const possible = catalog.fragmentsOf(kind).flatMap(([{ serverOnly }]) => serverOnly ?? []);
  return stateToText(withMarks(state, [...possible, ...markedFields(state), ...secretsIn(catalog, state)]));
}

/** `kind` is what the item is today. */
export function fromStoredState(catalog: Catalog, text: string, kind: string): ItemState {
  return markUnknownSecrets(catalog, kind, stateFromText(text));
}

/**
 * Marks the secret fields that none of a kind's fragments knows. A fragment that knows a field decides about it, which
 * is how a game makes one public. What was secret in `former`, the state before a migration, stays so.
 */
export function markUnknownSecrets(catalog: Catalog, kind: string, state: ItemState, former = state): ItemState {
  const secrets = [...markedFields(state), ...secretsIn(catalog, state, former)];
  if (secrets.length === 0) return state;
  const known = catalog.fragmentsOf(kind).flatMap(([{ tag }]) => catalog.stateRules.get(tag)?.fields ?? []);
  return withMarks(
    state,
    secrets.filter((field) => !known.includes(field)),
  );
}

function secretsIn(catalog: Catalog, state: ItemState, marks = state): string[] {
  return Object.keys(state).filter((field) => field !== SECRETS_FIELD && isSecret(catalog, marks, field));
}

function withMarks(state: ItemState, fields: readonly string[]): ItemState {
  if (fields.length === 0 && markedFields(state).length === 0) return state;
  const { [SECRETS_FIELD]: _, ...rest } = state;
  const marks = Object.freeze([...new Set(fields)].sort());
  return sortedState(marks.length > 0 ? { ...rest, [SECRETS_FIELD]: marks } : rest);
}
