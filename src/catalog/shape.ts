// A shape is rows of text, in which "X" is a cell and "." is none.
import type { Size } from "./definitions.ts";
import { LIMITS } from "./limits.ts";

export type Shape = readonly string[];

/** What is wrong with some rows, if anything. An item's shape must also be `tight`: it touches all four edges. */
export function shapeProblem(rows: Shape, tight: boolean): string | undefined {
  const [first = "", last = ""] = [rows[0], rows.at(-1)];
  if (rows.some((row) => /[^X.]/.test(row))) return 'must use only "X" for a cell and "." for none.';
  if (rows.some((row) => row.length !== first.length)) return 'has rows of different lengths. Pad them with ".".';
  if (!rows.some((row) => row.includes("X"))) return 'has no cell. Mark one with "X".';
  const max = tight ? LIMITS.shapeSide : LIMITS.gridSide;
  if (Math.max(rows.length, first.length) > max) return `is larger than ${max} by ${max}.`;
  const edges = [first, last, rows.map((row) => row[0]).join(""), rows.map((row) => row.at(-1)).join("")];
  return tight && edges.some((edge) => !edge.includes("X"))
    ? "has an empty edge. Remove that row or column."
    : undefined;
}

/** A shape with no gap is a plain rectangle, which is quicker to place. */
export function sizeOfShape(shape: Shape): Size {
  const size = { w: shape[0]?.length ?? 0, h: shape.length };
  return shape.some((row) => row.includes(".")) ? { ...size, shape } : size;
}

const turned = new WeakMap<Size, Size>();

function turnClockwise(size: Size): Size {
  const { w, h, shape } = size;
  if (!shape) return { w: h, h: w };
  let known = turned.get(size);
  if (!known) {
    const rows = Array.from({ length: w }, (_, x) => shape.reduce((row, line) => line[x] + row, ""));
    known = Object.freeze({ w: h, h: w, shape: Object.freeze(rows) });
    turned.set(size, known);
  }
  return known;
}

/** The box, and any shape within it, that something covers at a rotation. */
export function footprint(size: Size, rot: 0 | 90 | 180 | 270 = 0): Size {
  let result = size;
  for (let turns = (size.shape ? rot : rot % 180) / 90; turns > 0; turns--) result = turnClockwise(result);
  return result;
}

/** Whether a cell of a box is part of its shape. */
export function covers({ shape }: Size, x: number, y: number): boolean {
  return shape === undefined || shape[y]?.[x] === "X";
}

/** Equal for sizes that cover the same cells. */
export function sizeKey({ w, h, shape }: Size): string {
  return shape ? shape.join("/") : `${w}x${h}`;
}
