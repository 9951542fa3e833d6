import type { Change } from "../changes.ts";
import { type ItemNode, type Node, rootOf } from "../nodes.ts";
import type { Tree } from "../tree.ts";

/** What is attached to an item, at any depth of attachment containers, each part before its own. */
export function partsOf({ containers }: Node, found: ItemNode[] = []): ItemNode[] {
  for (const container of containers) {
    if (!container.definition.attachment) continue;
    for (const part of container.inOrder()) {
      found.push(part);
      partsOf(part, found);
    }
  }
  return found;
}

/** The item that a part belongs to, or the item itself if it is not attached. */
export function outermostOf(node: ItemNode): ItemNode {
  return node.home?.definition.attachment ? outermostOf(node.home.holder as ItemNode) : node;
}

/** A change to a part, as a change to each item that it is or was part of. */
export function* changesToAssemblies(tree: Tree, change: Change): Generator<Change, undefined> {
  if (change.type === "inventory") return;
  for (const { place } of change.type === "moved" ? [change.before, change.item] : [change.item]) {
    let home = tree.items.get(place.parent)?.containers.find(({ definition }) => definition.name === place.container);
    for (; home?.definition.attachment; home = home.holder.home) {
      const { record } = home.holder as ItemNode;
      const inventory = rootOf(home.holder).record.id;
      yield { type: "changed", item: record, before: record, inventory, reason: change.reason };
    }
  }
}
