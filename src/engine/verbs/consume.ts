import { consumable } from "../../catalog/fragments/consumable.ts";
import { findWith } from "../arguments.ts";
import { refuse, refuseIf } from "../outcome.ts";
import { ENDED, hasEnded } from "../time/ended.ts";
import type { Tree } from "../tree.ts";
import { isolateUnit } from "./isolate-unit.ts";
import { setState } from "./set-state.ts";

export function consume(tree: Tree, itemId: string): void {
  const { node, settings, state } = findWith(tree, itemId, consumable);
  if (hasEnded(tree, node)) refuseIf(ENDED);
  const { usesRemaining = settings.uses } = state;
  if (usesRemaining === 1) {
    if (node.count > 0) refuse("not_accepted", "Its last use would destroy what is inside it. Empty it first.");
    tree.setQuantity(node, node.record.quantity - 1);
    return;
  }
  isolateUnit(tree, node);
  setState(tree, itemId, { usesRemaining: usesRemaining - 1 });
}
