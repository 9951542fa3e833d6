// An item's state as its fragments make and check it.
import type { Catalog } from "../catalog/catalog.ts";
import type { ItemDefinition, ItemState } from "../catalog/definitions.ts";
import type { Fragment } from "../catalog/fragment.ts";
import type { Random } from "../catalog/random.ts";
import { refuse } from "./outcome.ts";
import { checkItemState } from "./state.ts";

/** Returns a state as the formats of a kind's fragments read it, or refuses. Fields of no fragment are the game's own. */
export function validateState(catalog: Catalog, kind: string, state: ItemState): ItemState {
  let result: Record<string, unknown> = state;
  for (const [{ tag }] of catalog.fragmentsOf(kind)) {
    const parsed = catalog.stateRules.get(tag)?.parse(result);
    if (typeof parsed === "string") refuse("bad_request", `${kind}: ${parsed}`);
    if (parsed) result = { ...result, ...parsed };
  }
  return result === state ? state : checkItemState(catalog, result);
}

const stateless = new WeakMap<ItemDefinition, boolean>();

/** Most kinds have no fragment that makes or checks state. */
function isStateless(catalog: Catalog, definition: ItemDefinition): boolean {
  let known = stateless.get(definition);
  if (known === undefined) {
    known = catalog.fragmentsOf(definition.kind).every(([{ create, state }]) => !create && !state);
    stateless.set(definition, known);
  }
  return known;
}

/**
 * Adds to a state what the fragments' `create` hooks make, and validates it. `randomFor` is called only for a
 * fragment that draws a number.
 */
export function createState(
  catalog: Catalog,
  definition: ItemDefinition,
  given: ItemState,
  randomFor: (tag: string) => Random,
  wanted: (fragment: Fragment) => boolean = () => true,
): ItemState {
  if (isStateless(catalog, definition)) return given;
  let state = given;
  for (const [fragment, settings] of catalog.fragmentsOf(definition.kind)) {
    if (!fragment.create || !wanted(fragment)) continue;
    let stream: Random | undefined;
    const random: Random = () => {
      stream ??= randomFor(fragment.tag);
      return stream();
    };
    const made = fragment.create(settings, { definition, catalog, state, random });
    state = checkItemState(catalog, { ...made, ...state });
  }
  return validateState(catalog, definition.kind, state);
}
