import { findScope, isExact } from "../arguments.ts";
import { RefusalSignal } from "../outcome.ts";
import type { Item, Target } from "../records.ts";
import type { Tree } from "../tree.ts";
import type { Cargo } from "./cargo.ts";
import { type Merging, placeExactly } from "./exact.ts";
import { Search } from "./search.ts";

/** Puts units at a target, choosing what it leaves out. Returns the items that arrived or were topped up. */
export function place(tree: Tree, cargo: Cargo, quantity: number, to: Target, merging: Merging): Item[] {
  const scope = findScope(tree, to);
  if (scope.container && isExact(to)) return [placeExactly(tree, cargo, quantity, scope.container, to, merging).record];
  const search = new Search(tree, scope, {
    closed: new Set(cargo.source?.containers),
    merge: merging !== "never",
    turning: "upright",
    rot: to.rot,
  });
  const { arrived, left } = search.pour(cargo, quantity);
  if (left > 0) throw new RefusalSignal(search.explain(cargo, left));
  return arrived.map(({ record }) => record);
}
