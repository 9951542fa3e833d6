import { z } from "zod";
import type { Position, SpawnArea } from "../definitions.ts";

/** Keeps the product of two lengths, and so an area, far from overflow. */
const FARTHEST = 1e15;
/** Bounds the work of measuring a polygon whose edges all cross. */
const MAX_POINTS = 256;

const SHAPES = [["from", "to"], ["center", "radius"], ["points"]] as const;

interface Written {
  readonly from?: Position;
  readonly to?: Position;
  readonly center?: Position;
  readonly radius?: Position | number;
  readonly points?: readonly Position[];
}

export function positionFormat(least = -FARTHEST): z.ZodType<Position> {
  const length = z.number().min(least).max(FARTHEST);
  return z.strictObject({ x: length, y: length, z: length.optional() });
}

export function areaFormat(): z.ZodType<SpawnArea> {
  return z
    .strictObject({
      from: positionFormat().optional().describe('With "to", the opposite corners of a box.'),
      to: positionFormat().optional(),
      center: positionFormat().optional(),
      radius: z
        .union([z.number().min(0).max(FARTHEST), positionFormat(0)], 'must be a number or { "x", "y" }.')
        .optional()
        .describe('One for each axis, or a number: a disc, or a sphere if the center has "z".'),
      points: z.array(positionFormat()).min(3).max(MAX_POINTS).optional().describe("The corners of a polygon."),
    })
    .superRefine((area, context) => {
      const [field, message] = problemOf(area) ?? [];
      if (message) context.addIssue({ code: "custom", path: field ? [field] : [], message });
    })
    .transform((area) => {
      const { center, radius } = area;
      if (!center || typeof radius !== "number") return area as SpawnArea;
      return { center, radius: { x: radius, y: radius, ...(center.z !== undefined && { z: radius }) } };
    });
}

function problemOf(area: Written): [field: string, message: string] | undefined {
  const [shape, other] = SHAPES.filter((fields) => fields.some((field) => area[field] !== undefined));
  if (!shape || other) return ["", 'must be one shape: { "from", "to" }, { "center", "radius" } or { "points" }.'];
  const missing = shape.find((field) => area[field] === undefined);
  if (missing) return [missing, `is missing. This shape needs "${shape.join('" and "')}".`];
  const { from, to, center, radius, points } = area;
  if ((from?.z === undefined) !== (to?.z === undefined)) return ["", 'has "z" in one corner only. Give it to both.'];
  if (typeof radius === "object" && radius.z !== undefined && center?.z === undefined) {
    return ["radius", 'has "z", and the center has none. Give it to both, or remove it.'];
  }
  if (points?.some((point) => point.z !== points[0]?.z)) {
    return ["points", 'differ in "z". A polygon is level: give every point the same, or none.'];
  }
  if (points && inOneLine(points)) return ["points", "lie in one line, and enclose nothing. Move one."];
  return undefined;
}

function inOneLine(points: readonly Position[]): boolean {
  const a = points[0] as Position;
  const b = points.find(({ x, y }) => x !== a.x || y !== a.y) ?? a;
  return points.every(({ x, y }) => (b.x - a.x) * (y - a.y) === (b.y - a.y) * (x - a.x));
}
