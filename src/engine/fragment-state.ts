// An item's state as its fragments make and check it.

import type { Catalog } from "../catalog/catalog.ts";
import { NO_CONTEXT } from "../catalog/conditions.ts";
import type { ItemDefinition, ItemState, LootContext, StateInput } from "../catalog/definitions.ts";
import type { Fragment } from "../catalog/fragment.ts";
import type { Json } from "../catalog/json.ts";
import type { Random } from "../catalog/random.ts";
import { checkReservedFields } from "../catalog/reserved-fields.ts";
import { refuse } from "./outcome.ts";
import { checkItemState, NO_STATE } from "./state.ts";

/** Returns a state as the formats of a kind's fragments read it, or refuses. Fields of no fragment are the game's own. */
export function validateState(catalog: Catalog, kind: string, state: ItemState): ItemState {
  let result: Record<string, unknown> = state;
  for (const [{ tag }] of catalog.fragmentsOf(kind)) {
    const parsed = catalog.stateRules.get(tag)?.parse(result);
    if (typeof parsed === "string") refuse("bad_request", `${kind}: ${parsed}`);
    // Most formats return what they were given, and then the state need not be copied and checked again.
    if (parsed && Object.keys(parsed).some((field) => parsed[field] !== result[field]))
      result = { ...result, ...parsed };
  }
  return result === state ? state : checkItemState(catalog, result);
}

/** Refuses if some fields of a valid state are outside the limits that the kind's settings give. */
export function checkLimits(
  catalog: Catalog,
  definition: ItemDefinition,
  state: ItemState,
  fields: readonly string[],
  previous: ItemState = NO_STATE,
): void {
  const { kind } = definition;
  const written: Record<string, Json> = {};
  for (const field of Object.keys(state)) if (fields.includes(field)) written[field] = state[field] as Json;
  checkReservedFields(definition, catalog.fragments, written, previous, (path, message) =>
    refuse("bad_request", `${kind}: state.${path.join(".")} ${message}`),
  );
  for (const [{ tag }] of catalog.fragmentsOf(kind)) {
    const problem = catalog.stateRules.get(tag)?.checkLimits(definition, catalog, written, previous);
    if (problem) refuse("bad_request", `${kind}: ${problem}`);
  }
}

const storedStates = new WeakMap<object, ItemDefinition>();

/** Exempts a state that was read from the store from today's limits, so that an old item loads and an old grant is paid. */
export function acceptAsStored(definition: ItemDefinition, state: ItemState): ItemState {
  if (state !== NO_STATE) storedStates.set(state, definition);
  return state;
}

/** The `state` option of a verb that makes items, as plain and frozen JSON. */
export function checkGivenState(
  catalog: Catalog,
  definition: ItemDefinition,
  given: StateInput | undefined,
): ItemState {
  return given && storedStates.get(given) === definition ? (given as ItemState) : checkItemState(catalog, given);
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
 * Adds to a state what the fragments' `create` hooks make, validates it, and checks the given fields against their
 * limits. `randomFor` is called only for a fragment that draws a number.
 */
export function createState(
  catalog: Catalog,
  definition: ItemDefinition,
  given: ItemState,
  randomFor: (tag: string) => Random,
  { context = NO_CONTEXT, wanted = () => true }: { context?: LootContext; wanted?(fragment: Fragment): boolean } = {},
): ItemState {
  let state = given;
  if (!isStateless(catalog, definition)) {
    for (const [fragment, settings] of catalog.fragmentsOf(definition.kind)) {
      if (!fragment.create || !wanted(fragment)) continue;
      let stream: Random | undefined;
      const random: Random = () => {
        stream ??= randomFor(fragment.tag);
        return stream();
      };
      const made = fragment.create(settings, { definition, catalog, state, random, context });
      state = checkItemState(catalog, { ...made, ...state });
    }
    state = validateState(catalog, definition.kind, state);
  }
  if (given !== NO_STATE && storedStates.get(given) !== definition) {
    checkLimits(catalog, definition, state, Object.keys(given));
  }
  return state;
}
