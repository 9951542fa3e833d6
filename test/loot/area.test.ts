import assert from "node:assert/strict";
import { seededRandom } from "../../src/catalog/random.ts";
import { pointIn } from "../../src/loot/area.ts";
import { assertMean, times } from "./game.ts";

/** From x, y, x, y and so on. */
const polygon = (...all: number[]) => ({
  points: times(all.length / 2, (n) => ({ x: all[2 * n], y: all[2 * n + 1] })),
});
const { abs, hypot } = Math;

/** An area, what holds for all its points, and parts of it with their shares of it. */
const AREAS = {
  box: [
    { from: { x: 4, y: 0 }, to: { x: 0, y: 2 } },
    (p) => abs(p.x - 2) <= 2 && abs(p.y - 1) <= 1 && !("z" in p),
    [(p) => p.x < 1 && p.y < 1, 1 / 8],
  ],
  "box in 3D": [
    { from: { x: 0, y: 0, z: 1 }, to: { x: 1, y: 1, z: 5 } },
    (p) => abs(p.z - 3) <= 2,
    [(p) => p.z < 2, 1 / 4],
  ],
  ellipse: [
    { center: { x: 9, y: 0 }, radius: { x: 4, y: 1 } },
    (p) => hypot((p.x - 9) / 4, p.y) <= 1 && !("z" in p),
    [(p) => hypot((p.x - 9) / 4, p.y) < 0.5, 1 / 4],
    [(p) => p.x > 9 && p.y < 0, 1 / 4],
  ],
  "raised disc": [
    { center: { x: 0, y: 0, z: 3 }, radius: { x: 1, y: 1 } },
    (p) => p.z === 3,
    [(p) => hypot(p.x, p.y) < 0.5, 1 / 4],
  ],
  ball: [
    { center: { x: 0, y: 0, z: 0 }, radius: { x: 2, y: 2, z: 2 } },
    (p) => hypot(p.x, p.y, p.z) <= 2,
    [(p) => hypot(p.x, p.y, p.z) < 1, 1 / 8],
    [(p) => p.z > 1, 5 / 32],
  ],
  triangle: [
    polygon(0, 0, 2, 0, 0, 2),
    (p) => p.x >= 0 && p.y >= 0 && p.x + p.y <= 2 && !("z" in p),
    [(p) => p.y > 1, 1 / 4],
    [(p) => p.x > 1, 1 / 4],
  ],
  horseshoe: [
    polygon(0, 0, 4, 0, 4, 3, 2, 3, 2, 1, 1, 1, 1, 3, 0, 3),
    (p) => p.y <= 1 || p.x <= 1 || p.x >= 2,
    [(p) => p.y > 1 && p.x > 2, 4 / 10],
    [(p) => p.y < 1, 4 / 10],
  ],
  hourglass: [polygon(-1, -1, 1, -1, -2, 2, 2, 2), (p) => abs(p.x) <= abs(p.y), [(p) => p.y < 0, 1 / 5]],
  sliver: [polygon(0, 0, 1e6, 1e6, 1e6 + 1e-3, 1e6), (p) => abs(p.x - p.y) <= 1e-3, [(p) => p.y < 5e5, 1 / 4]],
};

describe("pointIn", () => {
  for (const [name, [area, contains, ...parts]] of Object.entries(AREAS)) {
    it(`spreads evenly: ${name}`, () => {
      const random = seededRandom(name);
      const points = times(1500, () => pointIn(area, random));
      assert.ok(points.every(contains));
      for (const [isIn, share] of parts) assertMean(points.map(isIn).map(Number), share);
    });
  }

  it("gives a point at the ends of the random range, and in a polygon that encloses nothing", () => {
    for (const value of [0, 1 - 2 ** -53]) assert.ok(AREAS.horseshoe[1](pointIn(AREAS.horseshoe[0], () => value)));
    assert.deepEqual(pointIn(polygon(1, 1, 2, 2, 3, 3), seededRandom(1)), { x: 1, y: 1 });
  });
});
