import { clamp, type Point, type Rect } from "../../ui/geometry.ts";

/** The share of a scrolling box, at each end, over which a drag scrolls it. */
const EDGE = 0.08;
const MAX_PIXELS_A_FRAME = 20;

function speed(at: number, start: number, length: number): number {
  const edge = length * EDGE;
  const depth = Math.max(0, at - (start + length - edge)) - Math.max(0, start + edge - at);
  return Math.round(clamp(depth / edge, -1, 1) * MAX_PIXELS_A_FRAME);
}

/** Whether it moved. */
function scrollAtEdge(element: Element, { x, y, width, height }: Rect, pointer: Point): boolean {
  const { scrollLeft, scrollTop } = element;
  element.scrollBy({ left: speed(pointer.x, x, width), top: speed(pointer.y, y, height), behavior: "instant" });
  return element.scrollLeft !== scrollLeft || element.scrollTop !== scrollTop;
}

/** One frame's scrolling of the innermost box that has the pointer at its edge. */
export function autoScroll(pointer: Point): void {
  const { body, documentElement: root } = document;
  let element = document.elementFromPoint(pointer.x, pointer.y);
  for (; element && element !== root; element = element.parentElement) {
    const { overflow, position } = getComputedStyle(element);
    if (/auto|scroll/.test(overflow) && scrollAtEdge(element, element.getBoundingClientRect(), pointer)) return;
    if (position === "fixed") return;
  }
  if ([root, body].some((each) => /hidden|clip/.test(getComputedStyle(each).overflowY))) return;
  scrollAtEdge(document.scrollingElement ?? root, new DOMRect(0, 0, root.clientWidth, root.clientHeight), pointer);
}
