import type { Position, Spawner } from "../../definitions.ts";
import type { Tile } from "./linked-files.ts";
import type { Point, TiledObject } from "./map-format.ts";

/** What converts an object's coordinates to the game's. */
export interface Frame {
  readonly orientation: string;
  /** Of its layer and the groups around that, in pixels. */
  readonly offset: Point;
  readonly pixelsPerUnit: number;
  readonly z?: number;
}

/** Corners that stand for a curve. A polygon of 64 covers 99.8% of its ellipse. */
const CURVE_CORNERS = 64;

/** An object's `position` or `area`, or why it has none. */
export function placeOf(
  object: TiledObject,
  tile: Tile | undefined,
  frame: Frame,
): Pick<Spawner, "position" | "area"> | string {
  const { width = 0, height = 0, rotation = 0, polygon } = object;
  const { offset, pixelsPerUnit, z } = frame;
  if (object.polyline) return "is a polyline, which encloses nothing. Close it into a polygon, or use points.";
  if (object.text)
    return "is text, which has no place of its own. Use a point or a shape, or move it to another layer.";
  if (tile?.problem) return tile.problem;
  // These maps keep objects along their slanted axes, but turn and shift them on the screen.
  const isSlanted = ["isometric", "oblique"].includes(frame.orientation);
  if (isSlanted && (rotation % 360 !== 0 || offset.x !== 0 || offset.y !== 0)) {
    return `is rotated or on a layer with an offset, which is not read on an ${frame.orientation} map. Set them to 0.`;
  }

  const [sin, cos] = [Math.sin((rotation * Math.PI) / 180), Math.cos((rotation * Math.PI) / 180)];
  // Rounding takes out what a quarter turn leaves in the last digits.
  const toUnits = (pixels: number): number => Number((pixels / pixelsPerUnit).toFixed(9)) + 0;
  const place = ({ x, y }: Point): Position => ({
    x: toUnits(offset.x + object.x + x * cos - y * sin),
    y: toUnits(offset.y + object.y + x * sin + y * cos),
    ...(z !== undefined && { z }),
  });
  const at = (x: number, y: number): Position => place({ x, y });

  if (tile) return { position: isSlanted ? at(0, 0) : place(middleOfTile(object, tile)) };
  if (polygon) return { area: { points: polygon.map(place) } };
  if (object.point || (width === 0 && height === 0)) return { position: at(0, 0) };
  const isUpright = rotation % 90 === 0;
  if (object.ellipse && (isUpright || width === height)) {
    const [x, y] = rotation % 180 === 0 ? [width, height] : [height, width];
    return { area: { center: at(width / 2, height / 2), radius: { x: toUnits(x / 2), y: toUnits(y / 2) } } };
  }
  if (object.ellipse || object.capsule) return { area: { points: curveOf(object).map(place) } };
  if (!isUpright) return { area: { points: [at(0, 0), at(width, 0), at(width, height), at(0, height)] } };
  const [a, b] = [at(0, 0), at(width, height)];
  const corner = (pick: typeof Math.min): Position => ({ ...a, x: pick(a.x, b.x), y: pick(a.y, b.y) });
  return { area: { from: corner(Math.min), to: corner(Math.max) } };
}

/** A tile object hangs from the point that its tileset names, and by default from its bottom left corner. */
function middleOfTile(object: TiledObject, { tileset, own }: Tile): Point {
  const [tileWidth, tileHeight] = [own?.imagewidth ?? tileset?.tilewidth, own?.imageheight ?? tileset?.tileheight];
  const [width, height] = [object.width || tileWidth || 0, object.height || tileHeight || 0];
  const { objectalignment = "unspecified", tileoffset = { x: 0, y: 0 } } = tileset ?? {};
  const alignment = objectalignment === "unspecified" ? "bottomleft" : objectalignment;
  const side = (before: string, after: string): number =>
    Number(alignment.includes(before)) - Number(alignment.includes(after));
  // The tileset's offset stretches with the object.
  const stretch = (size: number, natural: number | undefined): number => (size && natural ? size / natural : 1);
  return {
    x: (side("left", "right") * width) / 2 + tileoffset.x * stretch(width, tileWidth),
    y: (side("top", "bottom") * height) / 2 + tileoffset.y * stretch(height, tileHeight),
  };
}

/** The outline of an ellipse, or of a capsule: a circle whose quarters are pulled apart. */
function curveOf({ width = 0, height = 0, capsule }: TiledObject): Point[] {
  const [across, down] = capsule ? [Math.min(width, height), Math.min(width, height)] : [width, height];
  return Array.from({ length: CURVE_CORNERS }, (_, index) => {
    const angle = ((index + 0.5) / CURVE_CORNERS) * 2 * Math.PI;
    const [x, y] = [Math.cos(angle), Math.sin(angle)];
    return {
      x: (width + Math.sign(x) * (width - across) + x * across) / 2,
      y: (height + Math.sign(y) * (height - down) + y * down) / 2,
    };
  });
}
