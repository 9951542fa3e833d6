import type { Count } from "../catalog/definitions.ts";

/** The chance that any of `count` tries hits. It avoids `1 - (1 - hit)`, which rounds a rare drop away. */
export function chanceOfAny(count: Count, hit: number): number {
  if (typeof count === "number") return count <= 1 ? count * hit : -Math.expm1(count * Math.log1p(-hit));
  if (!("min" in count)) {
    return count.reduce((sum, row) => sum + row.weight * chanceOfAny(row.value, hit), 0) / totalWeight(count);
  }
  const values = count.max - count.min + 1;
  if (hit * count.max < 1e-5) {
    // Here the closed form loses more digits than these two terms of the binomial series leave out.
    const mean = meanOf(count);
    const meanPairs = (mean * (mean - 1) + (values ** 2 - 1) / 12) / 2;
    return hit * mean - hit ** 2 * meanPairs;
  }
  // The chance that all miss is the mean of a geometric series.
  return 1 - ((1 - chanceOfAny(count.min, hit)) * chanceOfAny(values, hit)) / hit / values;
}

export function meanOf(count: Count): number {
  if (typeof count === "number") return count;
  if ("min" in count) return (count.min + count.max) / 2;
  return count.reduce((sum, { value, weight }) => sum + value * weight, 0) / totalWeight(count);
}

/** The chance of each value from 0 to `max`, with all that are higher counted as `max`. */
export function chancesUpTo(count: Count, max: number): number[] {
  const chances = new Array<number>(max + 1).fill(0);
  if (typeof count === "number") return chances.with(Math.min(count, max), 1);
  if ("min" in count) {
    const values = count.max - count.min + 1;
    const past = Math.max(0, count.max - Math.max(count.min, max) + 1);
    return chances.fill(1 / values, count.min, count.max + 1).with(max, past / values);
  }
  const total = totalWeight(count);
  for (const { value, weight } of count) (chances[Math.min(value, max)] as number) += weight / total;
  return chances;
}

export function totalWeight(rows: readonly { readonly weight: number }[]): number {
  return rows.reduce((sum, { weight }) => sum + weight, 0);
}
