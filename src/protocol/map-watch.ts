import type { InventoryState } from "../../schema/index.ts";
import type { Catalog } from "../catalog/catalog.ts";

/** The replicated state, as a patch has left it. */
export interface Patch {
  readonly catalog: Catalog;
  readonly root: InventoryState;
  readonly sessionId: string;
  /** Anything may have changed, and not only what `noteTouched` was given. */
  readonly full: boolean;
}

/** One change that the SDK decoded. */
export interface Touched {
  /** The schema object or map that changed. */
  readonly ref: object;
  /** A map's key is in the first, or in the second if the map was cleared. */
  readonly dynamicIndex?: number | string;
  readonly field?: string;
}

/** For each watched schema object, where its changes are noted: under the key of its entry, unless it is the map. */
const watched = new WeakMap<object, { readonly dirty: Set<string>; readonly key?: string }>();

/**
 * The SDK replaces a filtered map with a copy whenever an entry comes into view. The copies share their `$items`.
 * Without that internal, a copy counts as another map, and is read whole.
 */
function identityOf(ref: object): object {
  return (ref as { $items?: object }).$items ?? ref;
}

export function noteTouched(touched: readonly Touched[]): void {
  for (const { ref, dynamicIndex, field } of touched) {
    const watch = watched.get(identityOf(ref));
    watch?.dirty.add(watch.key ?? String(dynamicIndex ?? field));
  }
}

/** Tells which entries of a replicated map may have changed, at the cost of those alone. */
export class MapWatch<Entry> {
  readonly #partsOf: (entry: Entry) => readonly (object | undefined)[];
  readonly #keys = new Set<string>();
  readonly #dirty = new Set<string>();
  #identity: object | undefined;

  /** `partsOf` gives the schema objects whose changes are changes of an entry. */
  constructor(partsOf: (entry: Entry) => readonly (object | undefined)[]) {
    this.#partsOf = partsOf;
  }

  /** The entries that were touched since the last call, with undefined for those that are gone. */
  take(map: Map<string, Entry> | undefined, full: boolean): [key: string, entry: Entry | undefined][] {
    const [dirty, identity] = [this.#dirty, map && identityOf(map)];
    if (full || identity !== this.#identity) {
      for (const key of [...this.#keys, ...(map?.keys() ?? [])]) dirty.add(key);
      if (identity) watched.set(identity, { dirty });
      this.#identity = identity;
    }
    const entries: [string, Entry | undefined][] = [];
    if (dirty.size === 0) return entries;
    for (const key of dirty) {
      const entry = map?.get(key);
      if (entry) {
        this.#keys.add(key);
        for (const part of this.#partsOf(entry)) if (part) watched.set(identityOf(part), { dirty, key });
      }
      if (entry || this.#keys.delete(key)) entries.push([key, entry]);
    }
    dirty.clear();
    return entries;
  }
}
