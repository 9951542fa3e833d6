import assert from "node:assert/strict";
import type { Locator } from "playwright-core";

export const DESKTOP = { viewport: { width: 1280, height: 720 }, hasTouch: false };
export const SCREENS = {
  desktop: DESKTOP,
  "an upright phone": { viewport: { width: 390, height: 844 }, hasTouch: true },
  "a phone on its side": { viewport: { width: 844, height: 390 }, hasTouch: true },
};

/** Checks that all of an element shows with no scrolling, that nothing covers it, and that it has some size. */
export async function assertInView(target: Locator, leastSize = 0): Promise<void> {
  const seen = await target.evaluate((element) => {
    const { left, top, right, bottom, width, height } = element.getBoundingClientRect();
    const corners = [left + 3, right - 3].flatMap((x) =>
      [top + 3, bottom - 3].map((y) => document.elementFromPoint(x, y)),
    );
    return { whole: corners.every((found) => element.contains(found)), size: Math.min(width, height) };
  });
  assert.ok(seen.whole, `${target} is cut off or covered`);
  assert.ok(seen.size >= leastSize, `${target} is only ${seen.size} px`);
}
