import { findScope, isExact } from "../arguments.ts";
import { RefusalSignal } from "../outcome.ts";
import type { Item, PartialPlace } from "../records.ts";
import type { Tree } from "../tree.ts";
import type { Cargo } from "./cargo.ts";
import { type Merging, placeExactly } from "./exact.ts";
import { Search } from "./search.ts";

/** Puts units at a target, choosing what it leaves out. Returns the items that arrived or were topped up. */
export function place(tree: Tree, cargo: Cargo, quantity: number, to: PartialPlace, merging: Merging): Item[] {
  const scope = findScope(tree, to);
  const { container } = scope;
  if (container && isExact(to)) return [placeExactly(tree, cargo, quantity, container, to, merging).record];
  const own = cargo.source?.containers;
  const closed = own?.length ? new Set(own) : undefined;
  const search = new Search(tree, scope, { closed, merge: merging !== "never", turning: "upright", rot: to.rot });
  return placeAll(search, cargo, quantity);
}

/** Like `place` with no cell or slot, for one new cargo after another. They share a search. */
export function placer(tree: Tree, to: PartialPlace): (cargo: Cargo, quantity: number) => Item[] {
  const search = new Search(tree, findScope(tree, to), {
    closed: undefined,
    merge: true,
    turning: "upright",
    rot: to.rot,
  });
  return (cargo, quantity) => placeAll(search, cargo, quantity);
}

function placeAll(search: Search, cargo: Cargo, quantity: number): Item[] {
  const { arrived, left } = search.placeSome(cargo, quantity);
  if (left > 0) throw new RefusalSignal(search.explain(cargo, left));
  return arrived.map(({ record }) => record);
}
