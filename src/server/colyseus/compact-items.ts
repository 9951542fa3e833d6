// Nearly half of what Colyseus keeps for an item is spare room in two arrays, and a typed array of pending operations.
import { $values, type ChangeTree } from "@colyseus/schema";
import { ItemSchema } from "../../../schema/index.ts";

/** Returns a function that shrinks a new item. Call it once the item's first patch has been encoded. */
export function itemCompactor(): (changeTree: ChangeTree) => void {
  // No field of an item is ever deleted, so the operation on each is ADD, and all items can keep that in one array.
  // Which fields have changed is kept elsewhere.
  let sharedOps: ChangeTree["ops"];
  return (changeTree) => {
    const { ref, isNew, ops, visibleViews } = changeTree;
    if (!isNew || ref.constructor !== ItemSchema) return;
    ref[$values] = ref[$values].slice();
    changeTree.visibleViews = visibleViews?.slice();
    changeTree.ops = sharedOps ??= ops;
  };
}
