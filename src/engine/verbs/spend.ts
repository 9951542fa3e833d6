import type { Selector } from "../../catalog/definitions.ts";
import type { Kind } from "../../catalog/names.ts";
import { describeSelector } from "../../catalog/selector.ts";
import { checkFields, checkQuantity, findArea, useReason, type WithReason } from "../arguments.ts";
import { refuse } from "../outcome.ts";
import type { ContainerPlace } from "../records.ts";
import { findSelector } from "../select.ts";
import { chooseUnits, destroyUnits } from "../spendable.ts";
import type { Tree } from "../tree.ts";

export interface SpendOptions extends WithReason {
  /** Default: 1. */
  readonly quantity?: number;
}

export function spend(tree: Tree, what: Kind | Selector, from: ContainerPlace, options: SpendOptions = {}): void {
  checkFields(options, "The options of spend", ["quantity", "reason"]);
  useReason(tree, options);
  const selector = findSelector(tree, what);
  const { quantity = 1 } = options;
  checkQuantity(quantity);
  const chosen = chooseUnits(tree, selector, findArea(tree, from), quantity);
  const found = chosen.reduce((sum, { units }) => sum + units, 0);
  if (found < quantity)
    refuse("not_enough", `${quantity} of ${describeSelector(selector)} are needed, and ${found} can be spent.`);
  destroyUnits(tree, chosen);
}
