import { partsOf } from "./decode.ts";
import { EMPTY, isEqual } from "./stable.ts";

/** What changed in one patch: some schema objects, or anything if undefined. */
export type TouchedRefs = ReadonlySet<object> | undefined;

interface Decoded<Row> {
  readonly row: Row;
  /** The schema objects that it was made from. */
  readonly refs: readonly unknown[];
}

/** A replicated map as a sorted, frozen list. It decodes only the entries that a patch touched. */
export class MapSnapshot<Entry, Row extends { readonly id: string }> {
  rows: readonly Row[] = EMPTY;
  #decoded = new Map<string, Decoded<Row>>();
  #refs = new Set<unknown>();
  #map: Map<string, Entry> | undefined;

  /** Returns whether `rows` is a new list. */
  sync(map: Map<string, Entry> | undefined, touched: TouchedRefs, decode: (key: string, entry: Entry) => Row): boolean {
    if (touched && map === this.#map && ![...touched].some((ref) => this.#refs.has(ref))) return false;
    const decoded = new Map<string, Decoded<Row>>();
    let changed = (map?.size ?? 0) !== this.#decoded.size;
    this.#map = map;
    this.#refs = new Set([map]);
    for (const [key, entry] of map ?? []) {
      const refs = [entry, ...partsOf(entry).slice(1)];
      let known = this.#decoded.get(key);
      if (!known || !touched || refs.some((ref, index) => ref !== known?.refs[index] || touched.has(ref as object))) {
        const row = Object.freeze(decode(key, entry));
        const same = known !== undefined && isEqual(known.row, row);
        changed ||= !same;
        known = { row: same && known ? known.row : row, refs };
      }
      decoded.set(key, known);
      for (const ref of refs) this.#refs.add(ref);
    }
    this.#decoded = decoded;
    if (!changed) return false;
    const rows = [...decoded.values()].map(({ row }) => row).sort((a, b) => (a.id < b.id ? -1 : 1));
    this.rows = rows.length > 0 ? Object.freeze(rows) : EMPTY;
    return true;
  }
}
