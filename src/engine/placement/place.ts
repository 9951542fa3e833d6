import { findScope, isExact } from "../arguments.ts";
import { RefusalSignal } from "../outcome.ts";
import type { Item, PartialPlace } from "../records.ts";
import type { Tree } from "../tree.ts";
import { type Merging, placeExactly } from "./exact.ts";
import type { Placeable } from "./placeable.ts";
import { Search } from "./search.ts";

/** Puts units at a target, choosing what it leaves out. Returns the items that arrived or were topped up. */
export function place(tree: Tree, placeable: Placeable, quantity: number, to: PartialPlace, merging: Merging): Item[] {
  const scope = findScope(tree, to);
  const { container } = scope;
  if (container && isExact(to)) return [placeExactly(tree, placeable, quantity, container, to, merging).record];
  const own = placeable.source?.containers;
  const closed = own?.length ? new Set(own) : undefined;
  const merge = merging !== "never";
  const search = new Search(tree, scope, { closed, merge, turning: "upright", rot: to.rot, once: true });
  return placeAll(search, placeable, quantity);
}

/** Like `place` with no cell or slot, for one new cargo after another. They share a search. */
export function placer(tree: Tree, to: PartialPlace): (placeable: Placeable, quantity: number) => Item[] {
  const search = new Search(tree, findScope(tree, to), {
    closed: undefined,
    merge: true,
    turning: "upright",
    rot: to.rot,
  });
  return (placeable, quantity) => placeAll(search, placeable, quantity);
}

function placeAll(search: Search, placeable: Placeable, quantity: number): Item[] {
  const { arrived, left } = search.placeSome(placeable, quantity);
  if (left > 0) throw new RefusalSignal(search.explain(placeable, left));
  return arrived.map(({ record }) => record);
}
