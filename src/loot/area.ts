import type { Position, SpawnArea } from "../catalog/definitions.ts";
import type { Random } from "../catalog/random.ts";
import { pointInPolygon } from "./polygon.ts";

/** A point in an area, each as likely as any other. It has `z` only if the area does. Nothing is tried twice. */
export function pointIn(area: SpawnArea, random: Random): Position {
  if ("points" in area) return pointInPolygon(area.points, random);
  if ("center" in area) return pointInEllipsoid(area.center, area.radius, random);
  const { from, to } = area;
  const between = (a = 0, b = 0): number => a + random() * (b - a);
  const point = { x: between(from.x, to.x), y: between(from.y, to.y) };
  return from.z === undefined && to.z === undefined ? point : { ...point, z: between(from.z, to.z) };
}

/** Stretches a point of the unit disc or ball, which keeps the spread even. */
function pointInEllipsoid(center: Position, radius: Position, random: Random): Position {
  const angle = random() * 2 * Math.PI;
  // A ball's surface has equal areas at equal heights.
  const height = radius.z ? 2 * random() - 1 : 0;
  const distance = radius.z ? Math.cbrt(random()) : Math.sqrt(random());
  const across = distance * Math.sqrt(1 - height ** 2);
  const point = {
    x: center.x + radius.x * across * Math.cos(angle),
    y: center.y + radius.y * across * Math.sin(angle),
  };
  if (center.z === undefined && !radius.z) return point;
  return { ...point, z: (center.z ?? 0) + (radius.z ?? 0) * distance * height };
}
