import { checkFields, checkQuantity, findArea, findDefinition, useReason, type WithReason } from "../arguments.ts";
import { refuse } from "../outcome.ts";
import type { ContainerPlace } from "../records.ts";
import { chooseUnits, destroyUnits } from "../spendable.ts";
import type { Tree } from "../tree.ts";

export interface SpendOptions extends WithReason {
  /** Default: 1. */
  readonly quantity?: number;
}

export function spend(tree: Tree, kind: string, from: ContainerPlace, options: SpendOptions = {}): void {
  checkFields(options, "The options of spend", ["quantity", "reason"]);
  useReason(tree, options);
  findDefinition(tree, kind);
  const { quantity = 1 } = options;
  checkQuantity(quantity);
  const chosen = chooseUnits(tree, kind, findArea(tree, from), quantity);
  const found = chosen.reduce((sum, { units }) => sum + units, 0);
  if (found < quantity) refuse("not_enough", `${quantity} of ${kind} are needed, and ${found} can be spent.`);
  destroyUnits(tree, chosen);
}
