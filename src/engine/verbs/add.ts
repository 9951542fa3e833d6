import type { ItemState } from "../../catalog/definitions.ts";
import { checkFields, checkQuantity, findDefinition, useReason, type WithReason } from "../arguments.ts";
import { place } from "../placement/place.ts";
import type { Item, Target } from "../records.ts";
import { checkState } from "../state.ts";
import type { Tree } from "../tree.ts";

export interface AddOptions extends WithReason {
  /** Default: 1. */
  readonly quantity?: number;
  /** Plain JSON. Whoever sees the item sees this too. Default: none. */
  readonly state?: ItemState;
}

export function add(tree: Tree, kind: string, to: Target, options: AddOptions = {}): Item[] {
  checkFields(options, "The options of add", ["quantity", "state", "reason"]);
  useReason(tree, options);
  const { quantity = 1, state } = options;
  const traits = tree.traits(findDefinition(tree, kind), checkState(state));
  return place(tree, { traits }, checkQuantity(quantity), to, "all");
}
