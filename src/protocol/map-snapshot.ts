import type { Catalog } from "../catalog/catalog.ts";
import { firstWhere } from "../engine/sorted-list.ts";
import { partsOf } from "./decode.ts";
import { MapWatch, type Patch } from "./map-watch.ts";
import { byId, EMPTY, isEqual } from "./stable.ts";

/** `last` is the row that the entry has had. */
type Decode<Entry, Row> = (entry: Entry, key: string, patch: Patch, last: Row | undefined) => Row;

interface Options<Entry, Row> {
  /** The schema objects that a row is made from. Default: the entry, and its state if it is an item. */
  partsOf?(entry: Entry): readonly (object | undefined)[];
  /** Default: `isEqual`. */
  isSame?(last: Row, row: Row, catalog: Catalog): boolean;
}

/** Up to this many rows are put in a list one by one. With more it is quicker to sort it again. */
const MAX_SPLICED = 256;

/** A replicated map as frozen rows, each the same object until it changes. A patch costs only what it touched. */
export class MapSnapshot<Entry extends object, Row extends { readonly id: string }> {
  readonly #watch: MapWatch<Entry>;
  readonly #decode: Decode<Entry, Row>;
  readonly #isSame: (last: Row, row: Row, catalog: Catalog) => boolean;
  readonly #byKey = new Map<string, Row>();
  readonly #byId = new Map<string, Row>();
  /** Undefined until `rows` is next read. */
  #sorted: Row[] | undefined;
  #rows: readonly Row[] | undefined;

  constructor(decode: Decode<Entry, Row>, options: Options<Entry, Row> = {}) {
    this.#watch = new MapWatch(options.partsOf ?? partsOf);
    this.#isSame = options.isSame ?? isEqual;
    this.#decode = decode;
  }

  /** Sorted by id. */
  get rows(): readonly Row[] {
    this.#sorted ??= [...this.#byId.values()].sort(byId);
    this.#rows ??= this.#sorted.length > 0 ? Object.freeze(this.#sorted.slice()) : EMPTY;
    return this.#rows;
  }

  get(id: string): Row | undefined {
    return this.#byId.get(id);
  }

  /** Returns whether any row has changed. */
  sync(map: Map<string, Entry> | undefined, patch: Patch): boolean {
    const entries = this.#watch.take(map, patch.full);
    if (entries.length > MAX_SPLICED) this.#sorted = undefined;
    let changed = false;
    for (const [key, entry] of entries) {
      const last = this.#byKey.get(key);
      const row = entry && Object.freeze(this.#decode(entry, key, patch, last));
      if (last && row && this.#isSame(last, row, patch.catalog)) continue;
      changed = true;
      this.#byKey.delete(key);
      // A chest can come under a new key before its old one goes.
      if (last && last.id !== row?.id && this.get(last.id) === last) this.#set(last.id, undefined);
      if (!row) continue;
      this.#byKey.set(key, row);
      this.#set(row.id, row);
    }
    return changed;
  }

  #set(id: string, row: Row | undefined): void {
    const sorted = this.#sorted;
    sorted?.splice(
      firstWhere(sorted, (each) => each.id >= id),
      Number(this.#byId.has(id)),
      ...(row ? [row] : []),
    );
    if (row) this.#byId.set(id, row);
    else this.#byId.delete(id);
    this.#rows = undefined;
  }
}
