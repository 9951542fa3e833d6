// The one home of hiding the state fields that fragments keep on the server.
import type { Catalog } from "./catalog.ts";
import type { ItemState } from "./definitions.ts";
import { isRecord } from "./json.ts";

const hiddenFields = new WeakMap<Catalog, ReadonlySet<string>>();

function hiddenIn(catalog: Catalog): ReadonlySet<string> {
  const known = hiddenFields.get(catalog);
  if (known) return known;
  const hidden = new Set(catalog.fragments.flatMap(({ serverOnly }) => serverOnly ?? []));
  hiddenFields.set(catalog, hidden);
  return hidden;
}

/** A field is hidden on every kind, so taking a fragment off a definition does not expose what it had stored. */
export function publicState(catalog: Catalog, state: ItemState): ItemState {
  const hidden = hiddenIn(catalog);
  return hidden.size === 0 ? state : Object.fromEntries(Object.entries(state).filter(([field]) => !hidden.has(field)));
}

/** An outcome's value for a client, with those fields taken out of every item in it. */
export function publicValue(catalog: Catalog, value: unknown): unknown {
  if (hiddenIn(catalog).size === 0) return value;
  if (Array.isArray(value)) return value.map((each) => publicValue(catalog, each));
  if (!isRecord(value)) return value;
  if (typeof value.kind === "string" && isRecord(value.state)) {
    return { ...value, state: publicState(catalog, value.state as ItemState) };
  }
  return Object.fromEntries(Object.entries(value).map(([field, each]) => [field, publicValue(catalog, each)]));
}
