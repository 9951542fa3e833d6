import type { Catalog } from "../catalog.ts";
import { affixes } from "./affixes.ts";
import { BUILT_IN_FRAGMENTS } from "./built-in.ts";

const conditional = new WeakMap<Catalog, boolean>();

/** Whether a loot context can change what a kind is made with: by an affix's condition, or in a game's own `create`. */
export function usesContext(catalog: Catalog, kind: string): boolean {
  if (!conditional.has(catalog))
    conditional.set(
      catalog,
      catalog.affixes.some(({ when }) => when),
    );
  return catalog
    .fragmentsOf(kind)
    .some(([fragment]) =>
      fragment === affixes ? conditional.get(catalog) : fragment.create && !BUILT_IN_FRAGMENTS.includes(fragment),
    );
}
