import { distance } from "fastest-levenshtein";

/** ` Did you mean "x"?` for the nearest candidate, or nothing if none is near. */
export function didYouMean(typed: string, candidates: Iterable<string>): string {
  const lower = typed.toLowerCase();
  let best: string | undefined;
  let bound = Math.max(2, Math.floor(typed.length / 4)) + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - typed.length) >= bound) continue;
    const edits = distance(lower, candidate.toLowerCase());
    if (edits < bound && edits < typed.length) [best, bound] = [candidate, edits];
  }
  return best === undefined ? "" : ` Did you mean "${best}"?`;
}
