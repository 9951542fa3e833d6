import type { Count, SteppedRange } from "./definitions.ts";
import type { Random } from "./random.ts";

/** Running totals of each frozen list's weights, so that a draw is a binary search. */
const runningTotals = new WeakMap<object, number[]>();

export function rollCount(count: Count, random: Random): number {
  if (typeof count === "number") return count;
  if ("min" in count) return count.min + Math.floor(random() * (count.max - count.min + 1));
  return draw(count, random).value;
}

export function rollRange(range: SteppedRange, random: Random): number {
  return stepOf(range, rollCount({ min: 0, max: Math.round((range.max - range.min) / range.step) }, random));
}

/** Rounded, so that three steps of 0.1 are 0.3. */
export function stepOf({ min, step }: SteppedRange, steps: number): number {
  return Number((min + steps * step).toFixed(9));
}

export function highestCount(count: Count): number {
  if (typeof count === "number") return count;
  return "max" in count ? count.max : count.reduce((max, { value }) => Math.max(max, value), 0);
}

export function draw<Row extends { readonly weight: number }>(rows: readonly Row[], random: Random): Row {
  let totals = runningTotals.get(rows);
  if (!totals) {
    totals = [];
    for (const { weight } of rows) totals.push((totals.at(-1) ?? 0) + weight);
    runningTotals.set(rows, totals);
  }
  const point = random() * (totals.at(-1) as number);
  let [low, high] = [0, rows.length - 1];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((totals[middle] as number) > point) high = middle;
    else low = middle + 1;
  }
  return rows[low] as Row;
}
