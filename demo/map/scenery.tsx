import { type ComponentType, memo, type ReactNode } from "react";
import { Campfire, Cave, Fort, Rock, Tent, WashingLine, Wreck } from "../art/landmarks.tsx";
import { Bush, Palm } from "../art/plants.tsx";
import { Sprite } from "../art/sprite.tsx";
import { noise, standAt, UNIT } from "./layout.ts";
import { BOUNDS, paintTerrain } from "./paint-terrain.ts";

interface Group {
  readonly Art: ComponentType;
  /** Pairs such as "3,-4", with spaces between. */
  readonly at: string;
  /** Each is given a size and a side of its own. */
  readonly varied?: boolean;
}

const GROUPS: readonly Group[] = [
  { Art: Wreck, at: "-4.2,-6.9" },
  { Art: Campfire, at: "-1,2.2" },
  { Art: Tent, at: "3.6,6.2" },
  { Art: Cave, at: "-2,11" },
  { Art: Fort, at: "11,5" },
  { Art: WashingLine, at: "-8,1" },
  {
    Art: Palm,
    varied: true,
    at: "-5,4.6 7.4,1.8 6.9,8.2 9.2,10 -11,0 -12.4,6 -9.6,9.6 13,2 3,12 -7.4,-2.2 8.8,-0.4 -13.6,3.8 1.4,9.4",
  },
  {
    Art: Bush,
    varied: true,
    at: "-4.2,6.8 5.8,3.2 -10,5 8.6,3.6 3.6,9.6 -6.6,11 12.4,8 5.4,11.2 -6.2,1.2 -11.6,8 10.8,1.4",
  },
  {
    Art: Rock,
    varied: true,
    at: "6.6,-5 8.6,-4.6 2.6,-9.2 -12,-2.6 14.6,5 1.4,13.4 -8.6,6.6 13,-6.4 -18,9 18.6,0 9,15.6",
  },
];

function paint(canvas: HTMLCanvasElement | null): void {
  const pen = canvas?.getContext("2d");
  if (!canvas || !pen) return;
  const scale = UNIT * Math.min(2, devicePixelRatio);
  Object.assign(canvas, { width: BOUNDS.w * scale, height: BOUNDS.h * scale });
  pen.setTransform(scale, 0, 0, scale, -BOUNDS.x * scale, -BOUNDS.y * scale);
  paintTerrain(pen);
}

/** All that never changes, and that the server knows nothing of. */
export const Scenery = memo(function Scenery(): ReactNode {
  const { x, y, w, h } = BOUNDS;
  return (
    <>
      <canvas
        ref={paint}
        className="terrain"
        style={{ left: x * UNIT, top: y * UNIT, width: w * UNIT, height: h * UNIT }}
      />
      {GROUPS.flatMap(({ Art, at, varied }) =>
        at.split(" ").map((pair) => {
          const [east = 0, south = 0] = pair.split(",").map(Number);
          const size = varied ? 0.85 + 0.3 * noise(east) : 1;
          return (
            <div key={pair} className="spot" style={standAt({ x: east, y: south })}>
              <Sprite>
                <g transform={`scale(${varied && noise(south) < 0.5 ? -size : size} ${size})`}>
                  <Art />
                </g>
              </Sprite>
            </div>
          );
        }),
      )}
    </>
  );
});
