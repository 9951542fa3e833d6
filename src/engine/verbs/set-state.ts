import { isRecord, type Json, quote } from "../../catalog/json.ts";
import { checkFields, findItem, useReason, type WithReason } from "../arguments.ts";
import { checkLimits, validateState } from "../fragment-state.ts";
import { homeOf } from "../nodes.ts";
import { refuse, refuseIf } from "../outcome.ts";
import { spotsFor } from "../placement/exact.ts";
import { watchLoads } from "../placement/rules.ts";
import type { Item, Spot } from "../records.ts";
import { looksAlike } from "../secret-change.ts";
import { checkItemState } from "../state.ts";
import { traitsOf } from "../traits.ts";
import type { Tree } from "../tree.ts";

/** The fields to write. One that is undefined is deleted. */
export type StatePatch = { readonly [field: string]: Json | undefined };

export function setState(tree: Tree, itemId: string, patch: StatePatch, options: WithReason = {}): Item {
  checkFields(options, "The options of setState", ["reason"]);
  useReason(tree, options);
  const node = findItem(tree, itemId);
  if (!isRecord(patch)) refuse("bad_request", `The fields to write must be an object, not ${quote(patch)}.`);
  const { catalog } = tree;
  const { kind, quantity, place, state } = node.record;
  const next = validateState(catalog, kind, checkItemState(catalog, { ...state, ...patch }));
  checkLimits(catalog, node.traits.definition, next, Object.keys(patch), state);
  const traits = traitsOf(catalog, node.traits.definition, next);
  if (traits.stackKey === node.traits.stackKey) return node.record;
  if (looksAlike(catalog, node.record, { kind, quantity, state: next })) {
    tree.setSecrets(node, traits);
    return node.record;
  }
  if (quantity > traits.maxStack) refuse("no_space", `A stack like that holds ${traits.maxStack}. Split it first.`);

  // In a grid it keeps its corner, and turns if it must.
  const home = homeOf(node);
  const spots = place.slot === undefined ? spotsFor(traits, { ...place, rot: undefined }, place.rot) : undefined;
  const spot = spots ? spots.find((each) => !home.check(traits, each, node)) : place;
  if (!spot) refuseIf(home.check(traits, place, node));
  const checkLoads = watchLoads([home]);
  tree.put(node, home, spot as Spot, traits);
  refuseIf(checkLoads());
  return node.record;
}
