// A backtracking search for a way to fit items into a grid, for when no first fit finds one.
import { covers, footprint } from "../../catalog/shape.ts";
import { type Grid, rotationsFrom } from "../containers/grid.ts";
import type { ItemNode } from "../nodes.ts";
import type { GridSpot, Rotation } from "../records.ts";
import type { Tree } from "../tree.ts";
import { areaOf, byArea } from "./packing.ts";

/** Packing is NP-hard, so the search gives up after looking at this many cells. A count keeps client and server alike. */
const MAX_CELLS_VISITED = 200_000;
/** What a request pays for as one searched container. */
const CELLS_PER_SEARCH = 500;
/** In a larger grid the search would hardly get to take a step back. This also bounds its recursion. */
const MAX_GRID_CELLS = 1024;

/** One rotation of a shape, measured from its first cell in reading order. */
interface Pose {
  readonly rot: Rotation;
  /** The size of its box. */
  readonly across: number;
  readonly down: number;
  /** The column of its box that has that cell. */
  readonly gap: number;
  /** What to add to that cell's index in the grid for each of its cells. */
  readonly offsets: readonly number[];
}

/** Items of one shape. They are interchangeable, so they are tried as one. */
interface Group {
  readonly nodes: ItemNode[];
  readonly poses: readonly Pose[];
  readonly spots: GridSpot[];
}

/** Spots among a grid's free cells for all of some items that are not in it, if the search finds any. */
export function findLayout(tree: Tree, grid: Grid, nodes: readonly ItemNode[]): Map<ItemNode, GridSpot> | undefined {
  const { w, h, mask } = grid.definition;
  if (w * h > MAX_GRID_CELLS) return undefined;
  const spotAt = (cell: number): GridSpot => ({ x: cell % w, y: Math.floor(cell / w), rot: 0 });
  const free = Array.from({ length: w * h }, (_, cell) => {
    const { x, y } = spotAt(cell);
    return mask?.[y]?.[x] !== "." && !grid.at({ x, y });
  });
  const sorted = nodes.toSorted(byArea);
  const spare = free.filter(Boolean).length - sorted.reduce((sum, node) => sum + areaOf(node), 0);
  if (spare < 0) return undefined;
  // Items of one cell go into whatever holes the others leave.
  const small = sorted.filter((node) => areaOf(node) === 1);
  const large = sorted.slice(0, sorted.length - small.length);
  const groups = groupByShape(large, w);

  let visited = 0;
  /** Covers the first free cell with each shape in turn, or else leaves it as a hole. */
  const fill = (from: number, unplaced: number, holes: number): boolean => {
    if (unplaced === 0) return true;
    const cell = free.indexOf(true, from);
    if (cell < 0 || visited > MAX_CELLS_VISITED) return false;
    const { x, y } = spotAt(cell);
    visited += groups.length;
    for (const { nodes: alike, poses, spots } of groups) {
      if (spots.length === alike.length) continue;
      for (const { rot, across, down, gap, offsets } of poses) {
        visited += offsets.length;
        if (x < gap || x - gap + across > w || y + down > h || !offsets.every((each) => free[cell + each])) continue;
        for (const each of offsets) free[cell + each] = false;
        spots.push({ x: x - gap, y, rot });
        if (fill(cell + 1, unplaced - 1, holes)) return true;
        spots.pop();
        for (const each of offsets) free[cell + each] = true;
      }
    }
    return holes > 0 && fill(cell + 1, unplaced, holes - 1);
  };
  const found = fill(0, large.length, spare + small.length);
  tree.searched += Math.ceil(visited / CELLS_PER_SEARCH);
  if (!found) return undefined;

  const holes = free.flatMap((isFree, cell) => (isFree ? spotAt(cell) : []));
  const placed = [...groups, { nodes: small, spots: holes }];
  return new Map(placed.flatMap((group) => group.nodes.map((node, index) => [node, group.spots[index] as GridSpot])));
}

function groupByShape(nodes: readonly ItemNode[], gridWidth: number): Group[] {
  const groups = new Map<string, Group>();
  for (const node of nodes) {
    const { shapeKey } = node.traits;
    const group = groups.get(shapeKey) ?? { nodes: [], poses: posesOf(node, gridWidth), spots: [] };
    groups.set(shapeKey, group);
    group.nodes.push(node);
  }
  return [...groups.values()];
}

function posesOf({ traits: { size } }: ItemNode, gridWidth: number): Pose[] {
  return rotationsFrom(0, size).map((rot) => {
    const box = footprint(size, rot);
    const gap = box.shape?.[0]?.indexOf("X") ?? 0;
    const offsets: number[] = [];
    for (let y = 0; y < box.h; y++) {
      for (let x = 0; x < box.w; x++) if (covers(box, x, y)) offsets.push(y * gridWidth + x - gap);
    }
    return { rot, across: box.w, down: box.h, gap, offsets };
  });
}
