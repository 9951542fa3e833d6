import type { Point } from "../../ui/geometry.ts";

const STEP = 16;
const AVOIDED_ELEMENTS =
  "[data-container], .inventory-hotbar, .inventory-zone, .inventory-window, .inventory-weight, .inventory-title";

/** The place nearest the middle of the screen at which a new window hides the least of the inventory. */
export function firstPlaceOf(window: HTMLElement): Point {
  const { offsetWidth: w, offsetHeight: h } = window;
  const others = [...document.querySelectorAll(AVOIDED_ELEMENTS)]
    .filter((element) => !window.contains(element))
    .map((element) => element.getBoundingClientRect());
  const shared = (from: number, to: number, start: number, end: number): number =>
    Math.max(0, Math.min(to + STEP, end) - Math.max(from - STEP, start));
  let best = { x: 0, y: 0, cost: Number.POSITIVE_INFINITY };
  for (let y = STEP / 2; y + h < innerHeight; y += STEP) {
    for (let x = STEP / 2; x + w < innerWidth; x += STEP) {
      let cost = Math.hypot(x + (w - innerWidth) / 2, y + (h - innerHeight) / 2);
      for (const { left, right, top, bottom } of others) {
        cost += shared(x, x + w, left, right) * shared(y, y + h, top, bottom);
      }
      if (cost < best.cost) best = { x, y, cost };
    }
  }
  return best;
}
