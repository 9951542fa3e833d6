import type { Position } from "colyseus-inventory/client";
import { coast } from "../../rooms/sample/island.ts";
import { noise } from "./layout.ts";

/** The part of the map that is painted, in units. Beyond it is open sea. */
export const BOUNDS = { x: -24, y: -16, w: 48, h: 39 };

const TURN = 2 * Math.PI;
const SHALLOWS: readonly (readonly [offset: number, colour: string])[] = [
  [6, "#1c7fa0"],
  [4.2, "#2396b0"],
  [2.7, "#35b3be"],
  [1.5, "#63cfc8"],
];
const TRAILS = "M0 1Q5 4 10.5 6.4M0 1Q1 6 -2 8Q-6 9 -4.5 12M0 1Q-5 3 -14 2.5M1 2Q3 5 3.4 7";

function outline(pointAt: (angle: number) => Position): Path2D {
  const path = new Path2D();
  for (let step = 0; step < 360; step++) {
    const { x, y } = pointAt((step * TURN) / 360);
    path.lineTo(x, y);
  }
  path.closePath();
  return path;
}

function shore(offset: number, ripple: number): Path2D {
  return outline((angle) => coast(angle, offset + ripple * (Math.sin(angle * 19 + offset * 5) + Math.sin(angle * 31))));
}

/** The north is all beach, so the grass keeps farther from that coast. */
function meadow(offset: number): Path2D {
  return outline((angle) => {
    const beach = 1.7 + 4.6 * Math.max(0, -Math.sin(angle)) ** 3;
    return coast(angle, offset - beach + 0.16 * Math.sin(angle * 23) + 0.07 * Math.sin(angle * 57));
  });
}

/** Paints in units of position. */
export function paintTerrain(pen: CanvasRenderingContext2D): void {
  const fill = (path: Path2D, colour: string): void => {
    pen.fillStyle = colour;
    pen.fill(path);
  };
  const stroke = (path: Path2D, colour: string, width: number, dashes: number[] = []): void => {
    Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineCap: "round", lineJoin: "round" });
    pen.setLineDash(dashes);
    pen.stroke(path);
  };
  const scatter = (count: number, shape: string): Path2D => {
    const at = (seed: number): string =>
      `M${BOUNDS.x + noise(seed) * BOUNDS.w} ${BOUNDS.y + noise(seed + 0.37) * BOUNDS.h}${shape}`;
    return new Path2D(Array.from({ length: count }, (_, index) => at(count * 7 + index)).join(""));
  };
  const within = (path: Path2D, paint: () => void): void => {
    pen.save();
    pen.clip(path);
    paint();
    pen.restore();
  };

  for (const [offset, colour] of SHALLOWS) fill(shore(offset, 0.14), colour);
  stroke(scatter(260, "q.2 .16 .4 0q.2 .16 .4 0"), "#ffffff40", 0.05);
  stroke(shore(1.15, 0.08), "#ffffff90", 0.07, [1.6, 0.7, 0.4, 0.9]);
  fill(shore(0.66, 0.07), "#f2fdf8");
  fill(shore(0.4, 0.03), "#dcbf85");
  const sand = shore(-0.15, 0.06);
  fill(sand, "#f3dca2");
  within(sand, () => {
    stroke(scatter(130, "h1.2"), "#f8e6b670", 0.9);
    stroke(scatter(420, "q.3 -.12 .6 0"), "#e2c588", 0.045);
    stroke(scatter(1500, "h.01"), "#cfae72", 0.06);
    stroke(scatter(70, "l.1 .16m-.14 -.02l.18 -.11"), "#ee8866", 0.07);
  });

  const grass = meadow(0);
  fill(meadow(0.22), "#c6d276");
  fill(grass, "#7fc05a");
  within(grass, () => {
    stroke(scatter(150, "h1.1"), "#6bb25380", 1.3);
    stroke(scatter(110, "h.8"), "#97cf6670", 1);
    stroke(scatter(1300, "l-.07 -.15m.14 .15l.01 -.21m.07 .21l.08 -.14"), "#559c48", 0.04);
    stroke(scatter(330, "h.01m.2 .12h.01"), "#fffbe8", 0.1);
    stroke(scatter(210, "h.01"), "#ffd84e", 0.12);
  });

  const camp = (grow: number): Path2D =>
    outline((angle) => {
      const radius = grow + 0.14 * Math.sin(angle * 7) + 0.06 * Math.sin(angle * 17);
      return { x: Math.cos(angle) * (3.7 + radius), y: 0.2 + Math.sin(angle) * (3.3 + radius) };
    });
  within(meadow(0.25), () => {
    stroke(new Path2D(TRAILS), "#c6d276", 1.25);
    fill(camp(0.2), "#c6d276");
    stroke(new Path2D(TRAILS), "#f3dca2", 0.9);
    fill(camp(0), "#f3dca2");
    within(camp(0), () => stroke(scatter(2600, "h.01"), "#cfae72", 0.06));
  });
}
