import { findArea } from "../arguments.ts";
import type { Container } from "../containers/container.ts";
import { Grid } from "../containers/grid.ts";
import type { ItemNode } from "../nodes.ts";
import { findLayout } from "../placement/layout.ts";
import { areaOf, byKind, byStackKey, type Packing, packingsFor } from "../placement/packing.ts";
import { roomInStack, toPlaceable, topUp } from "../placement/placeable.ts";
import { containersIn, isEquipment } from "../placement/reach.ts";
import type { ContainerPlace } from "../records.ts";
import { hasEnded } from "../time/ended.ts";
import type { Tree } from "../tree.ts";

const BY_KIND: Packing = { compare: byKind, turning: "upright" };

export function sort(tree: Tree, area: ContainerPlace): void {
  for (const container of containersIn(findArea(tree, area))) {
    if (container.definition.ordered || container.definition.fixed) continue;
    if (container instanceof Grid) sortGrid(tree, container);
    else if (!isEquipment(container)) sortSlots(tree, container);
  }
}

function sortGrid(tree: Tree, grid: Grid): void {
  mergeStacks(tree, grid.members.toSorted(byStackKey));
  const nodes = [...grid.members];
  const places = nodes.map((node) => [node, node.record.place] as const);
  if (packingsFor(nodes).some((packing) => lay(tree, grid, nodes, packing))) return;
  for (const node of nodes) tree.lift(node);
  const layout = findLayout(tree, grid, nodes);
  for (const [node, spot] of layout ?? places) tree.put(node, grid, spot);
  if (layout) return;
  // With no other layout found, the large items stay as they were. Those of one cell fit in any order.
  const small = nodes.filter((node) => areaOf(node) === 1);
  lay(tree, grid, small, BY_KIND);
}

function sortSlots(tree: Tree, list: Container): void {
  const isUnlocked = (node: ItemNode): boolean => !list.check(node.traits, node.record.place, node);
  const sortThose = (test: (node: ItemNode) => boolean): boolean => {
    mergeStacks(tree, list.members.filter(test).sort(byStackKey));
    return lay(tree, list, list.members.filter(test), BY_KIND);
  };
  // What lies in slots that have been locked stays there, unless all of it fits into the others.
  const fitted =
    !list.members.every(isUnlocked) &&
    tree.attempt(
      () => sortThose(() => true),
      (fits) => fits,
    );
  if (!fitted) sortThose(isUnlocked);
}

/** Stacks that can merge must be next to each other. */
function mergeStacks(tree: Tree, nodes: readonly ItemNode[]): void {
  let open: ItemNode | undefined;
  for (const node of nodes) {
    if (hasEnded(tree, node)) continue;
    const { quantity } = node.record;
    const units = open ? Math.min(quantity, roomInStack(tree, open, toPlaceable(node))) : 0;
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
