/** The Levenshtein distance, or `bound` once it cannot be less. It is written out, as a client has no dependencies. */
export function distance(a: string, b: string, bound = Infinity): number {
  const row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 0; i < a.length; i++) {
    let [diagonal, left, least] = [i, i + 1, i + 1];
    for (let j = 1; j <= b.length; j++) {
      const above = row[j] as number;
      left = row[j] = Math.min(above + 1, left + 1, diagonal + (a[i] === b[j - 1] ? 0 : 1));
      diagonal = above;
      least = Math.min(least, left);
    }
    if (least >= bound) return bound;
  }
  return b === "" ? a.length : (row[b.length] as number);
}

/** ` Did you mean "x"?` for the nearest candidate, or nothing if none is near. */
export function didYouMean(typed: string, candidates: Iterable<string>): string {
  const lower = typed.toLowerCase();
  const ending = `/${typed}`;
  let whole: string | undefined;
  let best: string | undefined;
  let bound = Math.max(2, Math.floor(typed.length / 4)) + 1;
  for (const candidate of candidates) {
    // A kind is often typed without its family.
    if (candidate.endsWith(ending)) whole ??= candidate;
    if (Math.abs(candidate.length - typed.length) >= bound) continue;
    const edits = distance(lower, candidate.toLowerCase(), bound);
    if (edits < bound && edits < typed.length) [best, bound] = [candidate, edits];
  }
  best = whole ?? best;
  return best === undefined ? "" : ` Did you mean "${best}"?`;
}
