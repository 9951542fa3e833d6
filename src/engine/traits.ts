import type { Catalog } from "../catalog/catalog.ts";
import type { ItemDefinition, ItemState, Size } from "../catalog/definitions.ts";
import type { FragmentChain } from "../catalog/derive.ts";
import { isPreferredSomewhere } from "../catalog/preferences.ts";
import { publicState } from "../catalog/public-state.ts";
import { sizeKey } from "../catalog/shape.ts";
import { NO_STATE, stateToText } from "./state.ts";
import { type Nanograms, toNanograms } from "./weight.ts";

/** All that placement needs to know of an item, new or existing. It is derived from kind, state and contents. */
export interface Traits {
  readonly definition: ItemDefinition;
  readonly state: ItemState;
  readonly size: Size;
  readonly unitWeight: Nanograms;
  /** Set if a fragment decides what it weighs with its contents. */
  readonly totalWeight: Nanograms | undefined;
  readonly maxStack: number;
  readonly canStack: boolean;
  /** Equal for items of the same kind and state, `mergedFields` aside. Only those can merge. */
  readonly stackKey: string;
  /** The stack key without secret fields. Any order that a player sees goes by this. */
  readonly sortKey: string;
  /** Equal for items that cover the same cells. */
  readonly shapeKey: string;
  /** Its fragments that have a `canEnter` or `canLeave` hook. */
  readonly guards: FragmentChain;
  /** Whether any `preferred` container accepts it. */
  readonly preferred: boolean;
  /** Whether one of its fragments has an `update` hook. */
  readonly updates: boolean;
  /** The earliest `dueAt` of those that have `endsWhenDue`. */
  readonly endsAt: number | undefined;
  /** Whether one has `mergedFields`, so that equal keys do not mean equal states. */
  readonly merges: boolean;
}

/** Most items have no state, and share their kind's traits. */
const plainTraits = new WeakMap<ItemDefinition, Traits>();

export function traitsOf(catalog: Catalog, definition: ItemDefinition, state: ItemState): Traits {
  const known = state === NO_STATE && plainTraits.get(definition);
  if (known) return known;
  const { kind } = definition;
  const { size, weight, totalWeight, maxStack, canStack } = catalog.derive({ kind, state });
  const chain = catalog.fragmentsOf(kind);
  const guards = chain.filter(([{ canEnter, canLeave }]) => canEnter ?? canLeave);
  const compared = withoutMerged(chain, state);
  const stackKey = `${kind}\n${stateToText(compared)}`;
  const shown = publicState(catalog, compared);
  const sortKey = shown === compared ? stackKey : `${kind}\n${stateToText(shown)}`;
  const traits = {
    definition,
    state,
    size,
    unitWeight: toNanograms(weight),
    totalWeight: totalWeight === undefined ? undefined : toNanograms(totalWeight),
    maxStack,
    canStack,
    stackKey,
    sortKey,
    shapeKey: sizeKey(size),
    guards,
    preferred: isPreferredSomewhere(catalog, kind),
    endsAt: endOf(chain, state),
    merges: compared !== state,
    updates: chain.some(([{ update }]) => update),
  };
  if (state === NO_STATE) plainTraits.set(definition, traits);
  return traits;
}

function endOf(chain: FragmentChain, state: ItemState): number | undefined {
  let end: number | undefined;
  for (const [fragment, settings] of chain) {
    const at = fragment.endsWhenDue ? fragment.dueAt?.(settings, state) : undefined;
    if (at !== undefined) end = Math.min(at, end ?? at);
  }
  return end;
}

function withoutMerged(chain: FragmentChain, state: ItemState): ItemState {
  if (!chain.some(([{ mergedFields }]) => mergedFields)) return state;
  const merged = chain.flatMap(([{ mergedFields = [] }]) => mergedFields);
  return Object.fromEntries(Object.entries(state).filter(([field]) => !merged.includes(field)));
}
