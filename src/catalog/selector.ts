import type { Catalog, ItemLike } from "./catalog.ts";
import { passes } from "./conditions.ts";
import type { Selector } from "./definitions.ts";
import { matchesAny } from "./filter.ts";
import { isSecret } from "./public-state.ts";

/**
 * Whether a selector picks an item. A field that the item lacks counts as `false`. So does a `serverOnly` one, so the
 * answer is the same on a client and tells it no secret.
 */
export function matches(catalog: Catalog, selector: string | Selector, { kind, state }: ItemLike): boolean {
  if (typeof selector === "string") return selector === kind;
  if (selector.filter === undefined ? selector.kind !== kind : !matchesAny([selector.filter], kind)) return false;
  for (const [field, test] of Object.entries(selector.state ?? {})) {
    const shown = Object.hasOwn(state, field) && !isSecret(catalog, state, field);
    if (!passes(shown ? state[field] : false, test)) return false;
  }
  return true;
}

/** The kinds that a selector can pick, in the catalog's order. */
export function kindsOf(catalog: Catalog, selector: Selector): readonly string[] {
  return selector.filter === undefined ? [selector.kind] : catalog.kindsMatching(selector.filter);
}

/** For messages: `any wood/`, or `bow with {"rarity":"rare"}`. */
export function describeSelector({ kind, filter, state }: Selector): string {
  return `${kind ?? `any ${filter}`}${state ? ` with ${JSON.stringify(state)}` : ""}`;
}
