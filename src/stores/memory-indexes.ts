import { byBytes } from "./by-bytes.ts";
import type { IndexEntry, IndexPosition, IndexQuery } from "./store.ts";

type Row = IndexEntry & { readonly key: string };

/** Where the first row after a position is. */
function firstAfter(rows: readonly Row[], { rank, id }: IndexPosition): number {
  let [low, high] = [0, rows.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    const row = rows[middle] as Row;
    if ((row.rank - rank || byBytes(row.id, id)) > 0) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The memory store's index entries. */
export class MemoryIndexes {
  /** Each is sorted. */
  readonly #byIndex = new Map<string, Row[]>();
  readonly #byKey = new Map<string, readonly Row[]>();

  replace(key: string, entries: readonly IndexEntry[]): void {
    for (const row of this.#byKey.get(key) ?? []) {
      const rows = this.#byIndex.get(row.index) as Row[];
      rows.splice(firstAfter(rows, row) - 1, 1);
      if (rows.length === 0) this.#byIndex.delete(row.index);
    }
    const added = entries.map((entry) => ({ ...entry, key }));
    for (const row of added) {
      const rows = this.#byIndex.get(row.index) ?? [];
      rows.splice(firstAfter(rows, row), 0, row);
      this.#byIndex.set(row.index, rows);
    }
    if (added.length > 0) this.#byKey.set(key, added);
    else this.#byKey.delete(key);
  }

  search({ index, after, now, limit }: IndexQuery): Row[] {
    const [rows, found] = [this.#byIndex.get(index) ?? [], [] as Row[]];
    for (let at = after ? firstAfter(rows, after) : 0; at < rows.length && found.length < limit; at++) {
      const row = rows[at] as Row;
      if (row.until > now) found.push(row);
    }
    return found;
  }

  prune(now: number, limit: number): number {
    let pruned = 0;
    for (const [key, rows] of this.#byKey) {
      if (pruned === limit) break;
      const ended = rows.filter(({ until }) => until <= now).slice(0, limit - pruned);
      if (ended.length === 0) continue;
      this.replace(
        key,
        rows.filter((row) => !ended.includes(row)),
      );
      pruned += ended.length;
    }
    return pruned;
  }
}
