import type { Size } from "../../catalog/definitions.ts";
import type { Item, Rotation } from "../../engine/records.ts";
import type { Plan } from "./plan.ts";

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** Where on a surface a dragged item is held. Off a grid, both cells are 0, 0. */
export interface Aim {
  readonly element: HTMLElement;
  /** The top left cell of the item's box. */
  readonly corner: Point;
  /** The cell under the pointer. */
  readonly pointed: Point;
}

/** An element that items can be dropped on: a whole grid, one slot, or a drop zone. */
export interface Surface {
  /** Where a drop goes, if the element can be reused for another place. A change counts as a new surface. */
  readonly id?: string;
  readonly label: string;
  readonly grid?: Size;
  plan(item: Item, aim: Aim, rot: Rotation): Plan;
}

export type Surfaces = Map<HTMLElement, () => Surface>;

export const ORIGIN: Point = { x: 0, y: 0 };

export function clamp(value: number, min: number, max: number): number {
  return Math.max(min, Math.min(value, max));
}

/** Keeps an item's box inside a grid, where it is small enough. */
export function inside(grid: Size, box: Size, { x, y }: Point): Point {
  return { x: clamp(x, 0, grid.w - box.w), y: clamp(y, 0, grid.h - box.h) };
}

/** The browser's own hit test knows of windows that overlap, and of what is scrolled out of sight. */
export function surfaceAt(surfaces: Surfaces, { x, y }: Point): HTMLElement | undefined {
  for (let element = document.elementFromPoint(x, y); element; element = element.parentElement) {
    if (element instanceof HTMLElement && surfaces.has(element)) return element;
  }
  return undefined;
}

/** `grip` is the point of the item's box that the pointer holds, from 0 to 1 each way. */
export function aimAt(element: HTMLElement, grid: Size | undefined, box: Size, pointer: Point, grip: Point): Aim {
  if (!grid) return { element, corner: ORIGIN, pointed: ORIGIN };
  const { left, top, width, height } = element.getBoundingClientRect();
  const [x, y] = [((pointer.x - left) / width) * grid.w, ((pointer.y - top) / height) * grid.h];
  const corner = inside(grid, box, { x: Math.round(x - grip.x * box.w), y: Math.round(y - grip.y * box.h) });
  return { element, corner, pointed: inside(grid, { w: 1, h: 1 }, { x: Math.floor(x), y: Math.floor(y) }) };
}
