import { findArea } from "../arguments.ts";
import type { Container } from "../containers/container.ts";
import { Grid } from "../containers/grid.ts";
import { inBulkFirst, tryOut } from "../contents/trial.ts";
import type { ItemNode } from "../nodes.ts";
import { placeExactly } from "../placement/exact.ts";
import { findLayout } from "../placement/layout.ts";
import { areaOf, type Packing, packingsFor } from "../placement/packing.ts";
import { toPlaceable } from "../placement/placeable.ts";
import { containersIn } from "../placement/reach.ts";
import { Search } from "../placement/search.ts";
import type { ContainerPlace, Item } from "../records.ts";
import type { Tree } from "../tree.ts";

export function moveAll(tree: Tree, from: ContainerPlace, to: ContainerPlace): Item[] {
  // Found anew for each try: a rollback remakes the nodes of stacks that the try had merged away.
  const waiting = (): ItemNode[] => containersIn(findArea(tree, from)).flatMap((each) => each.inOrder());
  const scope = findArea(tree, to);
  const closed = new Set(containersIn(findArea(tree, from)));

  /** Returns the area of what stays behind. */
  const moveEach = ({ compare, turning }: Packing, inBulk: boolean): number => {
    const search = new Search(tree, scope, { closed, merge: true, turning, inBulk });
    let area = 0;
    for (const node of inTurn(waiting(), compare)) {
      if (mustStay(tree, node) || search.placeSome(toPlaceable(node), node.record.quantity).left > 0)
        area += areaOf(node);
    }
    return area;
  };
  const pack = (packing: Packing): number =>
    inBulkFirst(
      tree,
      (inBulk) => moveEach(packing, inBulk),
      (left) => left === 0,
    );

  const packings = packingsFor(waiting());
  let best = { packing: packings[0] as Packing, area: Number.POSITIVE_INFINITY };
  for (const packing of packings.length > 1 ? packings : []) {
    const area = tree.attempt(
      () => pack(packing),
      (left) => left === 0,
    );
    if (area === 0) return [];
    if (area < best.area) best = { packing, area };
  }
  if (packings.length > 1 && containersIn(scope).some((each) => !closed.has(each) && fitAll(tree, waiting(), each))) {
    return [];
  }
  pack(best.packing);
  return waiting().map(({ record }) => record);
}

/** What comes from ordered containers goes last, and keeps its order. */
function inTurn(nodes: readonly ItemNode[], compare: Packing["compare"]): ItemNode[] {
  const isOrdered = ({ home }: ItemNode): boolean => home?.definition.ordered === true;
  return [...nodes.filter((node) => !isOrdered(node)).sort(compare), ...nodes.filter(isOrdered)];
}

function mustStay(tree: Tree, { record, home }: ItemNode): boolean {
  return tree.byPlayer && (tree.locks.has(record.id) || home?.definition.fixed === true);
}

/** Moves all of some items into a grid that no first fit gets them into, or none of them. */
function fitAll(tree: Tree, nodes: readonly ItemNode[], grid: Container): boolean {
  if (!(grid instanceof Grid) || nodes.some((node) => mustStay(tree, node) || !grid.accepts(node.traits))) return false;
  const layout = findLayout(tree, grid, nodes);
  if (!layout) return false;
  const parent = grid.holder.record.id;
  const moveEach = (): void => {
    for (const [node, spot] of layout) {
      placeExactly(tree, toPlaceable(node), node.record.quantity, grid, { parent, ...spot }, "never");
    }
  };
  return !tryOut(tree, moveEach, true);
}
