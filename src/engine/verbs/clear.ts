import { findArea } from "../arguments.ts";
import type { ContainerPlace } from "../records.ts";
import type { Tree } from "../tree.ts";

export function clear(tree: Tree, area: ContainerPlace): void {
  const { holder, container } = findArea(tree, area);
  for (const each of container ? [container] : holder.containers) {
    for (const node of each.inOrder()) tree.setQuantity(node, 0);
  }
}
