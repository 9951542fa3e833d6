// Brings items in line with their contents, after each verb that changed those.
import type { ItemState } from "../../catalog/definitions.ts";
import { conflictOf, type Derived, derive, rememberDerived, rememberedOf } from "../../catalog/derive.ts";
import { deepFreeze } from "../../catalog/json.ts";
import { depthOf, homeOf, type ItemNode, isInside } from "../nodes.ts";
import { type Refusal, refusal, refuseIf } from "../outcome.ts";
import { spotsFor } from "../placement/exact.ts";
import { place } from "../placement/place.ts";
import { toPlaceable } from "../placement/placeable.ts";
import { isAt, type Spot } from "../records.ts";
import { sortedState } from "../state.ts";
import { type Traits, traitsOf } from "../traits.ts";
import type { Tree } from "../tree.ts";
import { NestedView } from "./nested-item.ts";
import type { PendingRefit } from "./pending-refits.ts";

/** What a request pays for as one searched container. */
const ITEMS_PER_SEARCH = 8;

/** Refuses what does not fit or may not be combined. */
export function refit(tree: Tree): void {
  // Every verb calls this several times, so it is kept small enough to be inlined.
  if (tree.refits.used && tree.refits.items.size > 0) refitPending(tree);
}

function refitPending(tree: Tree): void {
  const { items } = tree.refits;
  const done: PendingRefit[] = [];
  while (items.size > 0) {
    for (const node of pendingIn(tree)) {
      const before = items.get(node.record.id);
      if (!before) continue;
      items.delete(node.record.id);
      done.push(before);
      const { traits, conflict } = assemble(tree, node, node.record.state);
      // An item that was stored with a conflict can still be taken apart.
      const isNew = !rememberedOf(node.record.state)?.conflicted || node.count > before.count;
      if (conflict && isNew) refuseIf(refusal("conflict", conflict));
      if (traits !== node.traits) resize(tree, node, traits);
    }
  }
  for (const { checkLoads } of done) refuseIf(checkLoads?.());
}

/** Gives one item, and what is inside it, their sizes ahead of time. The next `refit` still checks them. */
export function refitWithin(tree: Tree, outer: ItemNode): void {
  for (const node of pendingIn(tree)) {
    if (node !== outer && !isInside(node, outer)) continue;
    const { traits, conflict } = assemble(tree, node, node.record.state);
    if (!conflict && traits !== node.traits) resize(tree, node, traits);
  }
}

/** The innermost items go first, as their holders see the result. */
function pendingIn({ items, refits }: Tree): ItemNode[] {
  for (const id of refits.items.keys()) if (!items.has(id)) refits.items.delete(id);
  return Array.from(refits.items.keys(), (id) => items.get(id) as ItemNode).sort((a, b) => depthOf(b) - depthOf(a));
}

/** The traits that an item has with some state and its present contents, and what is wrong with those. */
export function assemble(tree: Tree, node: ItemNode, state: ItemState): { traits: Traits; conflict?: string } {
  const { catalog } = tree;
  const { definition } = node.traits;
  if (!node.containers.some((each) => each.beforeChange)) return { traits: traitsOf(catalog, definition, state) };
  const chain = catalog.fragmentsOf(definition.kind);
  const { contents } = new NestedView(catalog, node);
  tree.searched += Math.floor(contents.length / ITEMS_PER_SEARCH);
  const conflict = conflictOf(chain, { definition, quantity: 1, state, contents });
  const derived: Derived = { ...derive(definition, chain, state, contents), ...(conflict && { conflicted: true }) };
  const isSame = (other: Derived): boolean => JSON.stringify(other) === JSON.stringify(derived);
  if (state === node.record.state && isSame(catalog.derive(node.record))) return { traits: node.traits, conflict };
  const isPlain = isSame(derive(definition, chain, state));
  const own = isPlain ? sortedState(state) : Object.freeze({ ...state });
  if (!isPlain) rememberDerived(own, deepFreeze(derived));
  return { traits: traitsOf(catalog, definition, own), conflict };
}

/** Where an item lies with other traits: in a grid it keeps its corner, and turns if it must. */
export function spotWith(node: ItemNode, traits: Traits): Spot | Refusal {
  const [home, at] = [homeOf(node), node.record.place];
  if (at.slot !== undefined) return at;
  const spots = spotsFor(traits, { ...at, rot: undefined }, at.rot);
  return spots.find((spot) => !home.check(traits, spot, node)) ?? (home.check(traits, at, node) as Refusal);
}

function resize(tree: Tree, node: ItemNode, traits: Traits): void {
  if (!node.home) {
    tree.setInPlace(node, traits);
    return;
  }
  const { id, place: at } = node.record;
  const made = tree.refits.made.get(id);
  const to = made && isAt(at, made.at) ? made.to : undefined;
  const spot = spotWith(node, traits);
  if (!("ok" in spot)) tree.put(node, homeOf(node), spot, traits);
  else if (!to) refuseIf(spot);
  // Nobody has seen or chosen the corner of an item that is being made, so it goes where it fits with its parts.
  else place(tree, { ...toPlaceable(node), traits }, 1, to, "never");
  if (!made || !to) return;
  tree.refits.made.set(id, { at: node.record.place, to });
  tree.onRollback(() => tree.refits.made.set(id, made));
}
