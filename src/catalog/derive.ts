// The values that follow from an item's definition, state and contents, each a chain through its fragments.
import type { Bonuses, ContainerDefinition, ItemDefinition, ItemState, Size } from "./definitions.ts";
import type { ContainedItem, Fragment, NestedItem, Transfer } from "./fragment.ts";
import { deepFreeze, quote } from "./json.ts";
import { LIMITS } from "./limits.ts";
import { mergingReveals } from "./public-state.ts";
import { shapeProblem, sizeOfShape } from "./shape.ts";

/** The fragments that a definition has, in order, each with its settings. */
export type FragmentChain = readonly (readonly [Fragment, unknown])[];

export interface Derived {
  readonly size: Size;
  /** Of one unit, in grams. */
  readonly weight: number;
  readonly maxStack: number;
  readonly canStack: boolean;
  /** Of the item with its contents, in grams, if a fragment decides that. */
  readonly totalWeight?: number;
  /** Set if it was stored with contents that today's definitions refuse. */
  readonly conflicted?: true;
}

export const NO_BONUSES: Bonuses = deepFreeze({ attributes: {}, abilities: [], effects: [] });

/**
 * What does not follow from kind and state alone is kept beside the state object, so that an item's record is enough
 * to size it: what its contents make of it, and on a client what the server worked out with the game's fragments.
 */
const remembered = new WeakMap<ItemState, Derived>();

export function rememberDerived(state: ItemState, derived: Derived): void {
  remembered.set(state, derived);
}

export function rememberedOf(state: ItemState): Derived | undefined {
  return remembered.get(state);
}

const NO_CONTENTS: readonly ContainedItem[] = Object.freeze([]);

export function derive(
  definition: ItemDefinition,
  chain: FragmentChain,
  state: ItemState,
  contents = NO_CONTENTS,
): Derived {
  let { size, weight, maxStack } = definition;
  let canStack = !mergingReveals(definition, chain, state);
  for (const [fragment, settings] of chain) {
    if (fragment.size) size = checkSize(fragment, fragment.size(settings, size, state));
    if (fragment.weight) weight = checkWeight(fragment, fragment.weight(settings, weight, state));
    if (fragment.maxStack) maxStack = fragment.maxStack(settings, maxStack, state);
    if (fragment.canStack) canStack = fragment.canStack(settings, canStack, state);
    const max = definition.containers.length > 0 ? 1 : LIMITS.stack;
    if (!isWhole(maxStack, max))
      wrong(fragment, `the stack limit ${quote(maxStack)}`, `a whole number from 1 to ${max}`);
  }
  const derived = { size, weight, maxStack, canStack: Boolean(canStack) };
  if (definition.containers.length === 0) return derived;
  return withContents(derived, chain, { definition, quantity: 1, state, contents });
}

function withContents(derived: Derived, chain: FragmentChain, item: NestedItem): Derived {
  let { size, totalWeight } = derived;
  for (const [fragment, settings] of chain) {
    const hooks = fragment.contents;
    if (hooks?.size) size = checkSize(fragment, hooks.size(settings, size, item));
    if (!hooks?.weight) continue;
    totalWeight ??= item.contents.reduce((sum, { weight }) => sum + weight, derived.weight);
    totalWeight = checkWeight(fragment, hooks.weight(settings, totalWeight, item));
  }
  return { ...derived, size, ...(totalWeight !== undefined && { totalWeight }) };
}

/** Whether a change in one of an item's containers can change what its fragments make of it. */
export function isWatched(chain: FragmentChain, container: ContainerDefinition): boolean {
  return chain.some(
    ([{ contents: hooks }, settings]) =>
      hooks?.weight || ((hooks?.size ?? hooks?.conflict) && (hooks?.watches?.(settings, container) ?? true)),
  );
}

export function conflictOf(chain: FragmentChain, item: NestedItem): string | undefined {
  for (const [{ contents }, settings] of chain) {
    const conflict = contents?.conflict?.(settings, item);
    if (conflict) return String(conflict);
  }
  return undefined;
}

function wrong({ tag }: Fragment, what: string, repair: string): never {
  throw new RangeError(`The fragment "${tag}" gave ${what}. Return ${repair}.`);
}

function checkWeight(fragment: Fragment, weight: number): number {
  if (typeof weight === "number" && weight >= 0 && weight <= LIMITS.weight) return weight;
  return wrong(fragment, `the weight ${quote(weight)}`, `from 0 to ${LIMITS.weight} grams`);
}

function isWhole(value: number, max: number): boolean {
  return Number.isInteger(value) && value >= 1 && value <= max;
}

/** A size of no cells, or of part of one, would let items overlap. */
function checkSize(fragment: Fragment, size: Size | undefined): Size {
  const { w = 0, h = 0, shape } = size ?? {};
  if (!isWhole(w, LIMITS.gridSide) || !isWhole(h, LIMITS.gridSide)) {
    wrong(fragment, `the size ${w}x${h}`, `whole numbers from 1 to ${LIMITS.gridSide}`);
  }
  if (!shape) return { w, h };
  const fits = shape.length === h && shape[0]?.length === w;
  const problem = fits ? shapeProblem(shape, true) : `is not ${w}x${h}.`;
  if (problem) wrong(fragment, `a shape that ${problem.slice(0, -1)}`, "a valid shape, or none");
  return sizeOfShape([...shape]);
}

export function allows(
  hook: "canEnter" | "canLeave",
  chain: FragmentChain,
  state: ItemState,
  transfer: Transfer,
): boolean {
  let allowed = true;
  for (const [fragment, settings] of chain) {
    if (fragment[hook]) allowed = Boolean(fragment[hook](settings, allowed, state, transfer));
  }
  return allowed;
}

export function bonusesOf(chain: FragmentChain, item: NestedItem): Bonuses {
  return chain.reduce((previous, [fragment, settings]) => {
    const own = fragment.bonuses?.(settings, previous, item.state) ?? previous;
    return fragment.contents?.bonuses?.(settings, own, item) ?? own;
  }, NO_BONUSES);
}

/** Attributes are summed, and each ability and effect is listed once. All are sorted, so equal sums look alike. */
export function addBonuses(a: Bonuses, b: Partial<Bonuses>): Bonuses {
  const attributes = new Map(Object.entries(a.attributes));
  for (const [name, value] of Object.entries(b.attributes ?? {})) {
    // Rounding keeps 0.1 + 0.2 from showing as 0.30000000000000004.
    attributes.set(name, Number(((attributes.get(name) ?? 0) + value).toFixed(9)));
  }
  const union = (first: readonly string[], second: readonly string[] = []): string[] =>
    [...new Set([...first, ...second])].sort();
  return {
    attributes: Object.fromEntries([...attributes].sort(([first], [second]) => (first < second ? -1 : 1))),
    abilities: union(a.abilities, b.abilities),
    effects: union(a.effects, b.effects),
  };
}
