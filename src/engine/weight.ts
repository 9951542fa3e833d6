/** Weights are kept as whole nanograms, so that sums are exact however large or fractional they get. */
export type Nanograms = bigint;

export function toNanograms(grams: number): Nanograms {
  const whole = Math.floor(grams);
  return BigInt(whole) * 1_000_000_000n + BigInt(Math.round((grams - whole) * 1e9));
}

export function toLimit(grams: number | null): Nanograms | undefined {
  return grams === null ? undefined : toNanograms(grams);
}

export function toGrams(weight: Nanograms): number {
  // Parsing rounds once; dividing would round twice, and turn some whole numbers of grams into fractions.
  return Number(`${weight}e-9`);
}
