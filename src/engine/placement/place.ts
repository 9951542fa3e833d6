import { findScope, isExact } from "../arguments.ts";
import type { Container } from "../containers/container.ts";
import { RefusalSignal } from "../outcome.ts";
import type { Item, Target } from "../records.ts";
import type { Tree } from "../tree.ts";
import type { Cargo } from "./cargo.ts";
import { type Merging, placeExactly } from "./exact.ts";
import { Search } from "./search.ts";

/** Puts units at a target, choosing what it leaves out. Returns the items that arrived or were topped up. */
export function place(tree: Tree, cargo: Cargo, quantity: number, to: Target, merging: Merging): Item[] {
  return placer(tree, to, merging, cargo.source?.containers)(cargo, quantity);
}

/** Like `place`, for one cargo after another. They share a search, which stays out of the `closed` containers. */
export function placer(
  tree: Tree,
  to: Target,
  merging: Merging,
  closed?: readonly Container[],
): (cargo: Cargo, quantity: number) => Item[] {
  const scope = findScope(tree, to);
  const { container } = scope;
  if (container && isExact(to)) {
    return (cargo, quantity) => [placeExactly(tree, cargo, quantity, container, to, merging).record];
  }
  const search = new Search(tree, scope, {
    closed: closed?.length ? new Set(closed) : undefined,
    merge: merging !== "never",
    turning: "upright",
    rot: to.rot,
  });
  return (cargo, quantity) => {
    const { arrived, left } = search.pour(cargo, quantity);
    if (left > 0) throw new RefusalSignal(search.explain(cargo, left));
    return arrived.map(({ record }) => record);
  };
}
