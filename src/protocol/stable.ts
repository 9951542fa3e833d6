import { deepFreeze } from "../catalog/json.ts";

export function isEqual(a: unknown, b: unknown): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

/** Returns the old list if nothing in it differs, and otherwise a new one that reuses the old one's equal rows. */
export function reuse<Row>(
  old: readonly Row[] | undefined,
  rows: readonly Row[],
  keyOf: (row: Row) => string,
): readonly Row[] {
  const known = new Map(old?.map((row) => [keyOf(row), row]));
  const next = rows.map((row) => {
    const before = known.get(keyOf(row));
    return before !== undefined && isEqual(before, row) ? before : freezeRow(row);
  });
  return old?.length === next.length && next.every((row, index) => row === old[index]) ? old : Object.freeze(next);
}

/** A row may be frozen while a list in it is not, and `deepFreeze` stops at what is. */
function freezeRow<Row>(row: Row): Row {
  if (row instanceof Object) for (const field of Object.values(row)) deepFreeze(field);
  return Object.freeze(row);
}

export function idOf({ id }: { readonly id: string }): string {
  return id;
}

export const EMPTY: readonly never[] = Object.freeze([]);

/** Remembers the lists that reads return, so that a read gives the same object until its result changes. */
export class Snapshots {
  readonly #lists = new Map<string, { readonly parent: string; rows: readonly unknown[]; fresh: boolean }>();

  get<Row>(parent: string, read: string, compute: () => readonly Row[], keyOf: (row: Row) => string): readonly Row[] {
    const key = JSON.stringify([parent, read]);
    const known = this.#lists.get(key);
    if (known?.fresh) return known.rows as readonly Row[];
    const computed = compute();
    if (computed.length === 0) {
      this.#lists.delete(key);
      return EMPTY;
    }
    const rows = reuse(known?.rows as readonly Row[] | undefined, computed, keyOf);
    this.#lists.set(key, { parent, rows, fresh: true });
    return rows;
  }

  /** Has every list looked at again, and forgets those of parents that are gone. */
  invalidate(exists: (parent: string) => boolean): void {
    for (const [key, list] of this.#lists) {
      list.fresh = false;
      if (!exists(list.parent)) this.#lists.delete(key);
    }
  }
}
