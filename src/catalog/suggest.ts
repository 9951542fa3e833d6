import { distance } from "./edit-distance.ts";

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
    const edits = distance(lower, candidate.toLowerCase());
    if (edits < bound && edits < typed.length) [best, bound] = [candidate, edits];
  }
  best = whole ?? best;
  return best === undefined ? "" : ` Did you mean "${best}"?`;
}
