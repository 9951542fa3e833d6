import { LIMITS } from "../../catalog/limits.ts";
import { findItem } from "../arguments.ts";
import { refit } from "../contents/refit.ts";
import { homeOf, type ItemNode, rootOf } from "../nodes.ts";
import { type Refusal, RefusalSignal, refuse, refuseIf } from "../outcome.ts";
import { spotsFor } from "../placement/exact.ts";
import { toPlaceable } from "../placement/placeable.ts";
import { CYCLE, checkEntry, TOO_MANY_ITEMS, watchLoads, wouldHoldItself } from "../placement/rules.ts";
import type { Spot } from "../records.ts";
import type { Tree } from "../tree.ts";

export function swap(tree: Tree, firstId: string, secondId: string): void {
  const [a, b] = [findItem(tree, firstId), findItem(tree, secondId)];
  if (a === b) refuse("bad_request", "An item cannot be swapped with itself.");
  if (wouldHoldItself(toPlaceable(a), b) || wouldHoldItself(toPlaceable(b), a)) throw new RefusalSignal(CYCLE);
  const [homeA, homeB] = [homeOf(a), homeOf(b)];
  refuseIf(checkEntry(toPlaceable(a), homeB) ?? checkEntry(toPlaceable(b), homeA));
  // Only the net effect counts: each item may use the weight allowance that the other frees.
  const checkLoads = watchLoads([homeA, homeB]);
  refuseIf(exchange(tree, a, b));
  refit(tree);
  refuseIf(checkLoads());
  if (Math.max(rootOf(a).count, rootOf(b).count) > LIMITS.itemsInInventory) throw new RefusalSignal(TOO_MANY_ITEMS);
}

/** Puts each item at the other's corner or slot, trying the rotations of both. */
function exchange(tree: Tree, a: ItemNode, b: ItemNode): Refusal | undefined {
  const [homeA, homeB] = [homeOf(a), homeOf(b)];
  const spotsOf = (node: ItemNode, other: ItemNode): Spot[] =>
    spotsFor(node.traits, { ...other.record.place, rot: undefined }, node.record.place.rot);
  const [forA, forB] = [spotsOf(a, b), spotsOf(b, a)];
  let firstRefusal: Refusal | undefined;
  const fits = (refused: Refusal | undefined): boolean => {
    firstRefusal ??= refused;
    return !refused;
  };
  tree.lift(a);
  tree.lift(b);
  for (const spotA of forA.filter((spot) => fits(homeB.check(a.traits, spot)))) {
    tree.put(a, homeB, spotA);
    const spotB = forB.find((spot) => fits(homeA.check(b.traits, spot)));
    if (spotB) {
      tree.put(b, homeA, spotB);
      return undefined;
    }
  }
  return firstRefusal;
}
