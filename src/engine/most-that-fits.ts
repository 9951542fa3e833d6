/** The highest quantity, up to `wanted`, that fits. It may be 0. */
export function mostThatFits(wanted: number, fits: (quantity: number) => boolean): number {
  if (fits(wanted)) return wanted;
  let [low, high] = [0, wanted];
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if (fits(middle)) low = middle;
    else high = middle;
  }
  return low;
}
