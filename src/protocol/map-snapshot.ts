import { partsOf } from "./decode.ts";
import { EMPTY, isEqual } from "./stable.ts";

/** What changed in one patch: some schema objects, or anything if undefined. */
export type TouchedRefs = ReadonlySet<object> | undefined;

/** A replicated map as a sorted, frozen list. It decodes only the entries that a patch touched. */
export class MapSnapshot<Entry, Row extends { readonly id: string }> {
  rows: readonly Row[] = EMPTY;
  readonly #decoded = new Map<string, { readonly entry: Entry; readonly row: Row }>();
  /** For each schema object, the key of the entry that it is part of. */
  readonly #keys = new WeakMap<object, string>();
  #map: Map<string, Entry> | undefined;

  /** Returns whether `rows` is a new list. */
  sync(map: Map<string, Entry> | undefined, touched: TouchedRefs, decode: (key: string, entry: Entry) => Row): boolean {
    const [gone, come] = [new Set<Row>(), [] as Row[]];
    for (const key of this.#keysToRead(map, touched)) {
      const [entry, before] = [map?.get(key), this.#decoded.get(key)?.row];
      const fresh = entry && Object.freeze(decode(key, entry));
      const row = isEqual(before, fresh) ? before : fresh;
      if (entry && row) this.#decoded.set(key, { entry, row });
      else this.#decoded.delete(key);
      for (const ref of partsOf(entry)) this.#keys.set(ref, key);
      if (row === before) continue;
      if (before) gone.add(before);
      if (row) come.push(row);
    }
    this.#map = map;
    if (gone.size + come.length === 0) return false;
    const rows = [...this.rows].filter((row) => !gone.has(row)).concat(come);
    this.rows = rows.length > 0 ? Object.freeze(rows.sort((a, b) => (a.id < b.id ? -1 : 1))) : EMPTY;
    return true;
  }

  #keysToRead(map: Map<string, Entry> | undefined, touched: TouchedRefs): Set<string> {
    if (!touched || map !== this.#map) return new Set([...this.#decoded.keys(), ...(map?.keys() ?? [])]);
    const keys = new Set<string>();
    if (!map) return keys;
    for (const ref of touched) {
      const key = this.#keys.get(ref);
      if (key !== undefined) keys.add(key);
    }
    if (!touched.has(map)) return keys;
    for (const [key, entry] of map) if (this.#decoded.get(key)?.entry !== entry) keys.add(key);
    for (const key of this.#decoded.keys()) if (!map.has(key)) keys.add(key);
    return keys;
  }
}
