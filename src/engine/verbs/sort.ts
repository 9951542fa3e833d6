import { findArea } from "../arguments.ts";
import type { Container } from "../containers/container.ts";
import type { ItemNode } from "../nodes.ts";
import { refuse } from "../outcome.ts";
import { byKind, byStackKey, type Packing, packingsFor } from "../placement/packing.ts";
import { roomInStack, toPlaceable, topUp } from "../placement/placeable.ts";
import { containersIn, isEquipment } from "../placement/reach.ts";
import type { ContainerPlace } from "../records.ts";
import type { Tree } from "../tree.ts";

export function sort(tree: Tree, area: ContainerPlace): void {
  for (const container of containersIn(findArea(tree, area))) {
    if (isEquipment(container)) continue;
    mergeStacks(tree, container);
    const nodes = [...container.members];
    const packings: readonly Packing[] =
      container.definition.type === "grid" ? packingsFor(nodes) : [{ compare: byKind, turning: "upright" }];
    if (!packings.some((packing) => lay(tree, container, nodes, packing))) {
      refuse("no_space", `No sorted layout was found for "${container.definition.name}".`);
    }
  }
}

function mergeStacks(tree: Tree, container: Container): void {
  let open: ItemNode | undefined;
  for (const node of container.members.toSorted(byStackKey)) {
    const { quantity } = node.record;
    const units = open ? Math.min(quantity, roomInStack(open, toPlaceable(node))) : 0;
    if (open && units > 0) topUp(tree, toPlaceable(node), units, open);
    if (units < quantity) open = node;
  }
}

function lay(tree: Tree, container: Container, nodes: ItemNode[], { compare, turning }: Packing): boolean {
  const progress = new Map<string, number>();
  for (const node of nodes) tree.lift(node);
  return nodes.sort(compare).every((node) => {
    const spot = container.firstFit(node.traits, { turning, progress });
    if (spot) tree.put(node, container, spot);
    return spot !== undefined;
  });
}
