import type { Position } from "../catalog/definitions.ts";
import { draw } from "../catalog/draw.ts";
import type { Random } from "../catalog/random.ts";

type Edge = readonly [Position, Position];

/**
 * Half of a strip in which no edges end or cross. The polygon's width is linear in y there, and so is the sum of two
 * wedges: one widest at the strip's top, and one at its bottom. `weight` is the wedge's area.
 */
interface Wedge {
  readonly tip: number;
  readonly base: number;
  readonly weight: number;
}

const measured = new WeakMap<readonly Position[], { edges: Edge[]; wedges: Wedge[] }>();

/** Picks a y by the polygon's width there, then an x. Where edges cross, the even-odd rule says what is inside. */
export function pointInPolygon(points: readonly Position[], random: Random): Position {
  const { edges, wedges } = measured.get(points) ?? measure(points);
  const first = points[0] as Position;
  if (wedges.length === 0) return { ...first };
  const { tip, base } = draw(wedges, random);
  // Kept off the strip's borders, which can belong to the next strip or to none.
  const y = tip + (base - tip) * Math.min(1 - 1e-9, Math.max(1e-9, Math.sqrt(random())));
  const spans = spansAt(edges, y);
  if (spans.length === 0) return { ...first };
  const { start, weight } = draw(spans, random);
  return { x: start + weight * random(), y, ...(first.z !== undefined && { z: first.z }) };
}

function measure(points: readonly Position[]): { edges: Edge[]; wedges: Wedge[] } {
  const edges = points.map((point, index): Edge => [points.at(index - 1) as Position, point]);
  const crossings = edges.flatMap((edge, index) => edges.slice(0, index).flatMap((other) => crossing(edge, other)));
  const borders = [...new Set([...points.map(({ y }) => y), ...crossings])].sort((a, b) => a - b);
  const wedges = borders.slice(1).flatMap((bottom, index) => {
    const top = borders[index] as number;
    const height = bottom - top;
    const widthAt = (share: number): number =>
      spansAt(edges, top + height * share).reduce((sum, { weight }) => sum + weight, 0);
    // The width can jump at a border, so it is measured inside and carried out to each.
    const [upper, lower] = [widthAt(0.25), widthAt(0.75)];
    return [
      { tip: bottom, base: top, weight: ((3 * upper - lower) * height) / 4 },
      { tip: top, base: bottom, weight: ((3 * lower - upper) * height) / 4 },
    ].filter(({ weight }) => weight > 0);
  });
  measured.set(points, { edges, wedges });
  return { edges, wedges };
}

/** The stretches of a level line that lie inside, each with its length as its weight. */
function spansAt(edges: readonly Edge[], y: number): { start: number; weight: number }[] {
  const xs = edges
    .filter(([a, b]) => a.y <= y !== b.y <= y)
    .map(([a, b]) => a.x + ((b.x - a.x) * (y - a.y)) / (b.y - a.y))
    .sort((a, b) => a - b);
  return xs
    .filter((_, index) => index % 2 === 0)
    .map((start, index) => ({ start, weight: (xs[2 * index + 1] as number) - start }));
}

/** The y at which two edges cross, if they do. */
function crossing([a, b]: Edge, [c, d]: Edge): number[] {
  const turn = (b.x - a.x) * (d.y - c.y) - (b.y - a.y) * (d.x - c.x);
  const along = ((c.x - a.x) * (d.y - c.y) - (c.y - a.y) * (d.x - c.x)) / turn;
  const alongOther = ((c.x - a.x) * (b.y - a.y) - (c.y - a.y) * (b.x - a.x)) / turn;
  return along > 0 && along < 1 && alongOther > 0 && alongOther < 1 ? [a.y + along * (b.y - a.y)] : [];
}
