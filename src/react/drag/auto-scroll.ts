import { clamp, type Point, type Rect } from "../../ui/geometry.ts";

/** The share of a scrolling box, at each end, over which a drag scrolls it. */
const EDGE = 0.08;
const MAX_PIXELS_A_FRAME = 20;
/** Without a delay, a slot in the last row would slide away from an item that is about to be dropped on it. */
const DELAY_MS = 500;

interface Step {
  readonly element: Element;
  readonly left: number;
  readonly top: number;
}

function speed(at: number, start: number, length: number): number {
  const edge = length * EDGE;
  const depth = Math.max(0, at - (start + length - edge)) - Math.max(0, start + edge - at);
  return Math.round(clamp(depth / edge, -1, 1) * MAX_PIXELS_A_FRAME);
}

/** The step that a pointer at a box's edge asks for, if the box has any way left to go. */
function stepAtEdge(element: Element, { x, y, width, height }: Rect, pointer: Point): Step | undefined {
  const { scrollTop, scrollHeight, clientHeight, scrollWidth, clientWidth } = element;
  const [left, top] = [speed(pointer.x, x, width), speed(pointer.y, y, height)];
  // Written from right to left, a box scrolls from 0 down.
  const scrollLeft =
    element.scrollLeft + (getComputedStyle(element).direction === "rtl" ? scrollWidth - clientWidth : 0);
  const canGo = (by: number, at: number, end: number): boolean => (by < 0 && at >= 1) || (by > 0 && at <= end - 1);
  return canGo(left, scrollLeft, scrollWidth - clientWidth) || canGo(top, scrollTop, scrollHeight - clientHeight)
    ? { element, left, top }
    : undefined;
}

/** For the innermost box that has the pointer at its edge. */
function stepAt(pointer: Point): Step | undefined {
  const { body, documentElement: root } = document;
  let element = document.elementFromPoint(pointer.x, pointer.y);
  for (; element && element !== root; element = element.parentElement) {
    const { overflow, position } = getComputedStyle(element);
    const step = /auto|scroll/.test(overflow)
      ? stepAtEdge(element, element.getBoundingClientRect(), pointer)
      : undefined;
    if (step || position === "fixed") return step;
  }
  if ([root, body].some((each) => /hidden|clip/.test(getComputedStyle(each).overflowY))) return undefined;
  return stepAtEdge(document.scrollingElement ?? root, new DOMRect(0, 0, root.clientWidth, root.clientHeight), pointer);
}

/** Returns a function to call at each frame, with the pointer if it is dragging. */
export function createAutoScroll(): (pointer: Point | undefined) => void {
  let [box, since]: [Element | undefined, number] = [undefined, 0];
  return (pointer) => {
    const step = pointer && stepAt(pointer);
    if (step?.element !== box) [box, since] = [step?.element, performance.now()];
    if (!step || performance.now() - since < DELAY_MS) return;
    step.element.scrollBy({ left: step.left, top: step.top, behavior: "instant" });
  };
}
