// Where the arrows and Tab lead: from cell to cell during a drag, and otherwise from item to item.
import type { DragState } from "./drag.ts";
import { cellAt, edgeOf, inside, nearestTowards, ONE_CELL, ORIGIN, type Point } from "./geometry.ts";
import { type Aim, groupOf, type Spot, type Surface, type Surfaces } from "./surface.ts";
import type { Ui } from "./ui.ts";

export const ARROWS: Readonly<Partial<Record<string, Point>>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** The first of the group after or before that of `from`. */
function firstOfNextGroup(all: readonly Surface[], from: Surface, by: number): Surface | undefined {
  const groups = [...new Set(all.map(groupOf))];
  const group = groups.at((groups.indexOf(groupOf(from)) + by) % groups.length);
  return all.find((surface) => groupOf(surface) === group);
}

/** Takes the dragged item to the next container, hotbar or drop zone. */
export function jump({ drag, surfaces }: Ui, from: Surface, by: number): void {
  const first = firstOfNextGroup(surfaces.shown(), from, by);
  if (first) drag.aimAtCell(first, ORIGIN);
}

/** Takes the dragged item one cell, or from an edge to the nearest surface that lies that way. */
export function step({ drag, surfaces }: Ui, { box }: DragState, { surface, corner }: Aim, by: Point): void {
  const [grid, here] = [surfaces.gridOf(surface), surface.rect()];
  const next = grid && inside(grid, box, { x: corner.x + by.x, y: corner.y + by.y });
  if (next && (next.x !== corner.x || next.y !== corner.y)) return void drag.aimAtCell(surface, next);
  if (!here) return;
  const edge = edgeOf(here, by, grid, corner);
  const others = surfaces.shown().flatMap((other) => {
    const rect = other !== surface && other.rect();
    return rect ? { other, rect } : [];
  });
  const nearest = nearestTowards(edge, by, others);
  if (nearest) drag.aimAtCell(nearest.other, cellAt(nearest.rect, surfaces.gridOf(nearest.other) ?? ONE_CELL, edge));
}

export function spotsOn(surfaces: Surfaces, among: readonly Surface[]): Spot[] {
  return among.flatMap((surface) => surfaces.itemsOn(surface).map((item) => ({ surface, item })));
}

/** The first item of the next container that has any. */
export function nextContainer(surfaces: Surfaces, from: Surface, by: number): Spot | undefined {
  const filled = surfaces.shown().filter((surface) => surfaces.itemsOn(surface).length > 0);
  const first = firstOfNextGroup(filled, from, by);
  return first && spotsOn(surfaces, [first])[0];
}

/**
 * Left and right follow a container's reading order, so that every item can be reached. Up and down, and the two ends
 * of that order, go to the nearest item that lies that way, in the same container if there is one.
 */
export function neighbourOf(
  surfaces: Surfaces,
  from: Surface,
  itemId: string | undefined,
  by: Point,
): Spot | undefined {
  const shown = surfaces.shown();
  const isNear = (surface: Surface): boolean => groupOf(surface) === groupOf(from);
  const near = spotsOn(surfaces, shown.filter(isNear));
  const at = near.findIndex(({ item }) => item.id === itemId);
  const current = near[at];
  const inOrder = current ? by.x !== 0 && near[at + by.x] : near[0];
  if (inOrder) return inOrder;
  const here = current ? surfaces.rectOf(current) : from.rect();
  if (!here) return undefined;
  const rects = new Map(shown.map((surface) => [surface, surface.rect()]));
  const nearest = (spots: readonly Spot[]): Spot | undefined => {
    const candidates = spots.flatMap((spot) => {
      const rect = spot !== current && surfaces.rectOf(spot, rects.get(spot.surface));
      return rect ? { spot, rect } : [];
    });
    return nearestTowards(edgeOf(here, by), by, candidates)?.spot;
  };
  const others = shown.filter((surface) => !isNear(surface));
  return (by.x === 0 ? nearest(near) : undefined) ?? nearest(spotsOn(surfaces, others));
}
