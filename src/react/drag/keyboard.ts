// The drag library's keyboard sensor moves by pixels. This moves by cells and slots, and can name each one aloud.
import type { Drag, DragState } from "./drag.ts";
import { type Aim, clamp, inside, ORIGIN, type Point } from "./surface.ts";

const ARROWS: Readonly<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

function visibleSurfaces(drag: Drag): HTMLElement[] {
  return [...drag.surfaces.keys()]
    .filter((element) => element.getClientRects().length > 0)
    .sort((a, b) => (a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1));
}

/** Goes to the first surface of the next container, hotbar or drop zone. */
function jump(drag: Drag, from: HTMLElement, by: number): void {
  const groupOf = (element: HTMLElement): Element => element.closest("[data-container], .inventory-hotbar") ?? element;
  const surfaces = visibleSurfaces(drag);
  const groups = [...new Set(surfaces.map(groupOf))];
  const group = groups.at((groups.indexOf(groupOf(from)) + by) % groups.length);
  const first = surfaces.find((element) => groupOf(element) === group);
  if (first) drag.aimAtCell(first, ORIGIN);
}

/** Goes one cell, or from an edge to the nearest surface that lies that way. */
function step(drag: Drag, { box }: DragState, { element, corner }: Aim, by: Point): void {
  const grid = drag.surfaces.get(element)?.().grid;
  const next = grid && inside(grid, box, { x: corner.x + by.x, y: corner.y + by.y });
  if (next && (next.x !== corner.x || next.y !== corner.y)) return void drag.aimAtCell(element, next);

  const here = element.getBoundingClientRect();
  const along = (edge: number, cell: number, cells = 1): number => (edge === 0 ? (cell + 0.5) / cells : (edge + 1) / 2);
  const x = here.left + here.width * along(by.x, corner.x, grid?.w);
  const y = here.top + here.height * along(by.y, corner.y, grid?.h);
  const [nearest] = visibleSurfaces(drag)
    .filter((other) => other !== element)
    .map((other) => {
      const rect = other.getBoundingClientRect();
      const [dx, dy] = [clamp(x, rect.left + 1, rect.right - 1) - x, clamp(y, rect.top + 1, rect.bottom - 1) - y];
      return { other, rect, ahead: dx * by.x + dy * by.y, aside: Math.abs(dx * by.y + dy * by.x) };
    })
    .filter(({ ahead }) => ahead > 0)
    .sort((a, b) => a.ahead + 3 * a.aside - (b.ahead + 3 * b.aside));
  if (!nearest) return;
  const { other, rect } = nearest;
  const { w = 1, h = 1 } = drag.surfaces.get(other)?.().grid ?? {};
  drag.aimAtCell(other, {
    x: Math.floor(((x - rect.left) / rect.width) * w),
    y: Math.floor(((y - rect.top) / rect.height) * h),
  });
}

/** Handles a key of a drag by keyboard, and says whether it was one. */
export function steer(drag: Drag, { key, shiftKey, repeat }: KeyboardEvent): boolean {
  const [state, arrow] = [drag.state.value, ARROWS[key]];
  if (!state?.aim || drag.pointer.value) return false;
  if (arrow) step(drag, state, state.aim, arrow);
  else if (key === "Tab") jump(drag, state.aim.element, shiftKey ? -1 : 1);
  else if (key !== " " && key !== "Enter") return false;
  else if (!repeat) drag.drop();
  return true;
}
