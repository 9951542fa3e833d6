// Finds the `preferred` containers that may take an item, without visiting the other bags.
import type { Scope } from "../arguments.ts";
import type { Container } from "../containers/container.ts";
import { isInside, rootOf } from "../nodes.ts";
import type { Tree } from "../tree.ts";
import { bestFirst } from "./best-first.ts";
import type { Placeable } from "./placeable.ts";
import { onlyPreferred, openStacksOf, spaceFor } from "./queries.ts";
import { containersIn } from "./reach.ts";

/** Those with a stack to top up, and then those with space. Each time outer ones come first, then reading order. */
export function* preferredFor(
  tree: Tree,
  scope: Scope,
  { traits, source }: Placeable,
  { merge, closed }: { readonly merge: boolean; readonly closed: ReadonlySet<Container> | undefined },
): Generator<Container, undefined> {
  const root = rootOf(scope.holder);
  // What carries the units already does not weigh them again.
  const space = spaceFor(tree, traits, source && isInside(source, scope.holder) ? 0 : traits.unitWeight);
  const mayTopUp = merge && traits.maxStack > 1 && root.stocks.openStacks.has(traits.stackKey);
  for (const query of mayTopUp ? [openStacksOf(tree, root, traits.stackKey), space] : [space]) {
    yield* bestFirst(containersIn(scope), { ...onlyPreferred(tree, query), closed });
  }
}
