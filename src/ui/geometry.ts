import type { Size } from "../catalog/definitions.ts";

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** A `DOMRect` is one, and so are the rectangles of Phaser and PixiJS. */
export interface Rect extends Point {
  readonly width: number;
  readonly height: number;
}

export const ORIGIN: Point = { x: 0, y: 0 };
export const ONE_CELL: Size = { w: 1, h: 1 };

export function clamp(value: number, min: number, max: number): number {
  return Math.max(min, Math.min(value, max));
}

export function contains({ x, y, width, height }: Rect, point: Point): boolean {
  return point.x >= x && point.y >= y && point.x < x + width && point.y < y + height;
}

/** Keeps an item's box inside a grid, where it is small enough. */
export function inside(grid: Size, box: Size, { x, y }: Point): Point {
  return { x: clamp(x, 0, grid.w - box.w), y: clamp(y, 0, grid.h - box.h) };
}

/** A point in cells of a grid that is drawn on `rect`, with fractions. */
export function toCells(rect: Rect, grid: Size, { x, y }: Point): Point {
  return { x: ((x - rect.x) / rect.width) * grid.w, y: ((y - rect.y) / rect.height) * grid.h };
}

export function cellAt(rect: Rect, grid: Size, point: Point): Point {
  const { x, y } = toCells(rect, grid, point);
  return inside(grid, ONE_CELL, { x: Math.floor(x), y: Math.floor(y) });
}

/** Where a box of cells lies, in a grid that is drawn on `rect`. */
export function rectOfCells(rect: Rect, grid: Size, corner: Point, box: Size): Rect {
  const [width, height] = [rect.width / grid.w, rect.height / grid.h];
  return { x: rect.x + corner.x * width, y: rect.y + corner.y * height, width: box.w * width, height: box.h * height };
}

/** The candidate that is nearest in a direction. Straying to the side counts threefold. */
export function nearestTowards<Candidate extends { readonly rect: Rect }>(
  from: Point,
  by: Point,
  candidates: readonly Candidate[],
): Candidate | undefined {
  let [nearest, least]: [Candidate | undefined, number] = [undefined, Number.POSITIVE_INFINITY];
  for (const candidate of candidates) {
    const { x, y, width, height } = candidate.rect;
    // Inset, so that what merely touches the line of travel is not on it.
    const dx = clamp(from.x, x + width / 100, x + width * 0.99) - from.x;
    const dy = clamp(from.y, y + height / 100, y + height * 0.99) - from.y;
    const ahead = dx * by.x + dy * by.y;
    const cost = ahead + 3 * Math.abs(dx * by.y + dy * by.x);
    if (ahead > 0 && cost < least) [nearest, least] = [candidate, cost];
  }
  return nearest;
}

/** The point of a rectangle's edge from which a step leaves it: in line with the middle of `cell`. */
export function edgeOf(rect: Rect, by: Point, grid = ONE_CELL, cell = ORIGIN): Point {
  const along = (edge: number, at: number, cells: number): number => (edge === 0 ? (at + 0.5) / cells : (edge + 1) / 2);
  return {
    x: rect.x + rect.width * along(by.x, cell.x, grid.w),
    y: rect.y + rect.height * along(by.y, cell.y, grid.h),
  };
}
