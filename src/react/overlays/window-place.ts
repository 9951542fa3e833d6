import type { Point } from "../../ui/geometry.ts";

const STEP = 16;
/** What it costs to cover a pixel of each. Items cost the most, as the player is about to drag them into the bag. */
const COSTS = {
  ".inventory-item": 8,
  "[data-container]:not(.inventory-equipment), .inventory-hotbar, .inventory-zone, .inventory-window": 1,
  ".inventory-equipment, .inventory-weight, .inventory-title": 0.25,
};

/** The place nearest the middle of the screen at which a bag's new window hides the least of the inventory. */
export function firstPlaceOf(window: HTMLElement, bagId: string): Point {
  const { offsetWidth: w, offsetHeight: h } = window;
  // A worn bag's containers are in a panel too, and the window takes their place.
  const isShownByWindow = (element: Element): boolean =>
    window.contains(element) || element.closest<HTMLElement>("[data-container]")?.dataset.parent === bagId;
  const others = Object.entries(COSTS).flatMap(([selector, weight]) =>
    [...document.querySelectorAll(selector)]
      .filter((element) => !isShownByWindow(element))
      .map((element) => {
        const { left, right, top, bottom } = element.getBoundingClientRect();
        return { left, right, top, bottom, weight };
      })
      .filter(({ left, right, top, bottom }) => right > 0 && bottom > 0 && left < innerWidth && top < innerHeight),
  );
  const shared = (from: number, to: number, start: number, end: number): number =>
    Math.max(0, Math.min(to + STEP, end) - Math.max(from - STEP, start));
  let best = { x: 0, y: 0, cost: Number.POSITIVE_INFINITY };
  for (let y = STEP / 2; y + h < innerHeight; y += STEP) {
    for (let x = STEP / 2; x + w < innerWidth; x += STEP) {
      let cost = Math.hypot(x + (w - innerWidth) / 2, y + (h - innerHeight) / 2);
      for (const { left, right, top, bottom, weight } of others) {
        cost += weight * shared(x, x + w, left, right) * shared(y, y + h, top, bottom);
      }
      if (cost < best.cost) best = { x, y, cost };
    }
  }
  return best;
}
