import type { WithReason } from "../arguments.ts";
import { checkFields, checkFrom, findItem, quantityOf, useReason } from "../arguments.ts";
import { place } from "../placement/place.ts";
import { toPlaceable } from "../placement/placeable.ts";
import type { Item, PartialPlace, TargetPlace } from "../records.ts";
import type { Tree } from "../tree.ts";

export interface MoveOptions extends WithReason {
  /** Default: the whole stack. */
  readonly quantity?: number;
  /** Refuse with `stale` unless the item is still here. */
  readonly from?: TargetPlace;
}

const FIELDS = ["quantity", "from", "reason"];

export function move(tree: Tree, itemId: string, to: PartialPlace, options: MoveOptions = {}): Item[] {
  checkFields(options, "The options of move", FIELDS);
  useReason(tree, options);
  const node = findItem(tree, itemId);
  checkFrom(node, options.from);
  return place(tree, toPlaceable(node), quantityOf(node, options.quantity), to, "some");
}
