import type { StateInput } from "../../catalog/definitions.ts";
import { rememberedOf } from "../../catalog/derive.ts";
import type { StateOf } from "../../catalog/fragment.ts";
import { isRecord, quote } from "../../catalog/json.ts";
import { checkFields, findItem, useReason, type WithReason } from "../arguments.ts";
import { assemble, spotWith } from "../contents/refit.ts";
import { checkLimits, validateState } from "../fragment-state.ts";
import { homeOf } from "../nodes.ts";
import { RefusalSignal, refuse, refuseIf } from "../outcome.ts";
import { watchLoads } from "../placement/rules.ts";
import type { Item } from "../records.ts";
import { looksAlike } from "../secret-change.ts";
import { checkItemState, stateToText } from "../state.ts";
import type { Tree } from "../tree.ts";

/** The fields to write. One that is undefined is deleted. */
export type StatePatch = StateInput;

/** Some of a fragment's fields or, for no fragment, any. */
export type PatchFor<F> = [F] extends [never]
  ? StatePatch
  : { readonly [Field in keyof StateOf<F>]?: StateOf<F>[Field] | undefined };

export function setState(tree: Tree, itemId: string, patch: StatePatch, options: WithReason = {}): Item {
  checkFields(options, "The options of setState", ["reason"]);
  useReason(tree, options);
  const node = findItem(tree, itemId);
  if (!isRecord(patch)) refuse("bad_request", `The fields to write must be an object, not ${quote(patch)}.`);
  const { catalog } = tree;
  const { kind, quantity, state } = node.record;
  const next = validateState(catalog, kind, checkItemState(catalog, { ...state, ...patch }));
  checkLimits(catalog, node.traits.definition, next, Object.keys(patch), state);
  const { traits, conflict } = assemble(tree, node, next);
  if (stateToText(traits.state) === stateToText(state)) return node.record;
  if (conflict && !rememberedOf(state)?.conflicted) refuse("conflict", conflict);
  if (looksAlike(catalog, node.record, { kind, quantity, state: traits.state })) {
    tree.setInPlace(node, traits);
    tree.touch(node);
    return node.record;
  }
  if (quantity > traits.maxStack) refuse("no_space", `A stack like that holds ${traits.maxStack}. Split it first.`);

  const home = homeOf(node);
  const spot = spotWith(node, traits);
  if ("ok" in spot) throw new RefusalSignal(spot);
  const checkLoads = watchLoads([home]);
  tree.put(node, home, spot, traits);
  refuseIf(checkLoads());
  return node.record;
}
