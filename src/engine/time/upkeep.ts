// Runs the `update` and `merge` hooks, which rewrite an item's state in the course of a verb that is about something else.
import type { ContainerDefinition, ItemState } from "../../catalog/definitions.ts";
import { rememberDerived, rememberedOf } from "../../catalog/derive.ts";
import { rateIn } from "../../catalog/time-hooks.ts";
import type { Change } from "../changes.ts";
import { validateState } from "../fragment-state.ts";
import { type ItemNode, rootOf } from "../nodes.ts";
import { checkItemState, stateToText } from "../state.ts";
import { type Traits, traitsOf } from "../traits.ts";
import type { Tree } from "../tree.ts";
import { isWaking, wake } from "./inventory-station.ts";

/** For each state that these hooks made, the last one before it that they did not. */
const origins = new WeakMap<ItemState, ItemState>();

const originOf = (state: ItemState): ItemState => origins.get(state) ?? state;

/**
 * Whether a change is the work of these hooks alone, or is only to what an item's contents make of it. It then needs no
 * access, and no lock stands in its way.
 */
export function isUpkeep(change: Change): boolean {
  if (change.type !== "changed") return isWaking(change);
  const { item, before } = change;
  if (item.quantity !== before.quantity || item.kind !== before.kind) return false;
  return origins.get(item.state) === originOf(before.state) || stateToText(item.state) === stateToText(before.state);
}

function* containersAround(node: ItemNode): Generator<ContainerDefinition> {
  for (let home = node.home; home; home = home.holder.home) yield home.definition;
}

/** The same object if no hook has anything to write. */
function updatedState(tree: Tree, node: ItemNode, contentsChanged: boolean): ItemState {
  let { state } = node.record;
  const { id, template, belongsTo } = rootOf(node).record;
  const rate = (name: string): number => rateIn(containersAround(node), name);
  const context = { now: tree.now, inventory: { id, template, belongsTo }, contentsChanged, rate };
  for (const [fragment, settings] of tree.catalog.fragmentsOf(node.record.kind)) {
    const fields = fragment.update?.(settings, state, context);
    if (fields) state = { ...state, ...fields };
  }
  return state;
}

export function needsUpdate(tree: Tree, node: ItemNode): boolean {
  return node.traits.updates && updatedState(tree, node, false) !== node.record.state;
}

export function updateItem(tree: Tree, node: ItemNode, contentsChanged: boolean): void {
  restate(tree, node, updatedState(tree, node, contentsChanged));
}

/** After a verb, for the items that it touched. Returns the verb's value, with their new records in it. */
export function updateTouched<T>(tree: Tree, value: T): T {
  const touched = tree.takeTouched();
  if (!touched) return value;
  const renewed = new Map<unknown, unknown>();
  for (const [id, contentsChanged] of touched) {
    const node = tree.node(id);
    if (node && !node.traits) wake(tree, node);
    if (!node?.traits?.updates) continue;
    const before = node.record;
    updateItem(tree, node, contentsChanged);
    if (node.record !== before) renewed.set(before, node.record);
  }
  const renew = (each: unknown): unknown => renewed.get(each) ?? each;
  return (Array.isArray(value) && value.some((each) => renewed.has(each)) ? value.map(renew) : renew(value)) as T;
}

/** Before some units are added to a stack. */
export function mergeState(tree: Tree, stack: ItemNode, joining: Traits, quantity: number): void {
  let { state } = stack.record;
  if (!joining.merges) return;
  for (const [fragment, settings] of tree.catalog.fragmentsOf(stack.record.kind)) {
    const ours = { state, quantity: stack.record.quantity };
    const fields = fragment.merge?.(settings, ours, { state: joining.state, quantity }, tree.now);
    if (fields) state = { ...state, ...fields };
  }
  restate(tree, stack, state);
}

function restate(tree: Tree, node: ItemNode, written: ItemState): void {
  const [{ catalog }, { kind, state: before }] = [tree, node.record];
  if (written === before) return;
  // An object of its own, even if it is empty, as things are kept beside it.
  const state = Object.freeze({ ...validateState(catalog, kind, checkItemState(catalog, written)) });
  if (stateToText(state) === stateToText(before)) return;
  const derived = rememberedOf(before);
  if (derived) rememberDerived(state, derived);
  const [was, traits] = [node.traits, traitsOf(catalog, node.traits.definition, state)];
  if (traits.shapeKey !== was.shapeKey || traits.unitWeight !== was.unitWeight || traits.maxStack !== was.maxStack) {
    throw new Error(`An update or merge hook changed the size, weight or stack limit of ${kind}. Do that in onDue.`);
  }
  origins.set(state, originOf(before));
  tree.setInPlace(node, traits);
}
