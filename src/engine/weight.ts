/**
 * Weights are kept as whole nanograms, so that sums are exact however large or fractional they get. One is a number
 * while that is exact, up to about nine tonnes, and a slower bigint beyond. The two compare and negate as they are.
 */
export type Nanograms = number | bigint;

const MAX_EXACT = Number.MAX_SAFE_INTEGER;

function narrow(weight: bigint): Nanograms {
  return weight >= -MAX_EXACT && weight <= MAX_EXACT ? Number(weight) : weight;
}

export function plus(a: Nanograms, b: Nanograms): Nanograms {
  if (typeof a === "number" && typeof b === "number" && Math.abs(a + b) <= MAX_EXACT) return a + b;
  return narrow(BigInt(a) + BigInt(b));
}

export function times(weight: Nanograms, units: number): Nanograms {
  if (typeof weight === "number" && Math.abs(weight * units) <= MAX_EXACT) return weight * units;
  return narrow(BigInt(weight) * BigInt(units));
}

/** How many of the wanted units fit between a load and a limit. A unit must weigh something. */
export function unitsWithin(limit: Nanograms, load: Nanograms, unit: Nanograms, wanted: number): number {
  if (plus(load, times(unit, wanted)) <= limit) return wanted;
  return Math.max(0, Number(BigInt(plus(limit, -load)) / BigInt(unit)));
}

export function toNanograms(grams: number): Nanograms {
  const whole = Math.floor(grams);
  return plus(times(1e9, whole), Math.round((grams - whole) * 1e9));
}

export function toLimit(grams: number | null): Nanograms | undefined {
  return grams === null ? undefined : toNanograms(grams);
}

export function toGrams(weight: Nanograms): number {
  // Parsing rounds once; dividing would round twice, and turn some whole numbers of grams into fractions.
  return Number(`${weight}e-9`);
}
