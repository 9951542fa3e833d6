// The values that follow from an item's definition and state, each a chain through its fragments.
import type { Bonuses, ItemDefinition, ItemState, Size } from "./definitions.ts";
import type { Fragment, Transfer } from "./fragment.ts";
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
}

export const NO_BONUSES: Bonuses = deepFreeze({ attributes: {}, abilities: [], effects: [] });

/** A client may lack a game's fragments, or the fields that they read. The server then sends their results. */
const fromServer = new WeakMap<ItemState, Derived>();

export function rememberDerived(state: ItemState, derived: Derived): void {
  fromServer.set(state, derived);
}

export function derive(definition: ItemDefinition, chain: FragmentChain, state: ItemState): Derived {
  const known = fromServer.get(state);
  if (known) return known;
  let { size, weight, maxStack } = definition;
  let canStack = !mergingReveals(definition, chain, state);
  for (const [fragment, settings] of chain) {
    const wrong = (what: string, repair: string): never => {
      throw new RangeError(`The fragment "${fragment.tag}" gave ${what}. Return ${repair}.`);
    };
    if (fragment.size) size = checkSize(fragment.size(settings, size, state), wrong);
    if (fragment.weight) weight = fragment.weight(settings, weight, state);
    if (fragment.maxStack) maxStack = fragment.maxStack(settings, maxStack, state);
    if (fragment.canStack) canStack = fragment.canStack(settings, canStack, state);
    if (typeof weight !== "number" || !(weight >= 0 && weight <= LIMITS.weight)) {
      wrong(`the weight ${quote(weight)}`, `from 0 to ${LIMITS.weight} grams`);
    }
    const max = definition.containers.length > 0 ? 1 : LIMITS.stack;
    if (!isWhole(maxStack, max)) wrong(`the stack limit ${quote(maxStack)}`, `a whole number from 1 to ${max}`);
  }
  return { size, weight, maxStack, canStack: Boolean(canStack) };
}

function isWhole(value: number, max: number): boolean {
  return Number.isInteger(value) && value >= 1 && value <= max;
}

/** A size of no cells, or of part of one, would let items overlap. */
function checkSize(size: Size | undefined, wrong: (what: string, repair: string) => never): Size {
  const { w = 0, h = 0, shape } = size ?? {};
  if (!isWhole(w, LIMITS.gridSide) || !isWhole(h, LIMITS.gridSide)) {
    wrong(`the size ${w}x${h}`, `whole numbers from 1 to ${LIMITS.gridSide}`);
  }
  if (!shape) return { w, h };
  const fits = shape.length === h && shape[0]?.length === w;
  const problem = fits ? shapeProblem(shape, true) : `is not ${w}x${h}.`;
  return problem ? wrong(`a shape that ${problem.slice(0, -1)}`, "a valid shape, or none") : sizeOfShape([...shape]);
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

export function bonusesOf(chain: FragmentChain, state: ItemState): Bonuses {
  return chain.reduce(
    (previous, [fragment, settings]) => fragment.bonuses?.(settings, previous, state) ?? previous,
    NO_BONUSES,
  );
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
