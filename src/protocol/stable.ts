// Keeping what a read returns the same object until it changes.
import type { Catalog, ItemLike } from "../catalog/catalog.ts";

type Fields = Readonly<Record<string, unknown>>;

/**
 * For JSON. With a catalog, two items must also have the same size, weight and stacking, which the server can derive
 * from fields that a client does not see.
 */
export function isEqual(a: unknown, b: unknown, catalog?: Catalog): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b || Array.isArray(a) !== Array.isArray(b)) return false;
  const [first, second] = [a as Fields, b as Fields];
  const fields = Object.keys(first);
  for (const field of fields) if (first[field] !== second[field] && !isEqual(first[field], second[field])) return false;
  if (fields.length !== Object.keys(second).length) return false;
  return (
    !catalog || first.state === second.state || isEqual(catalog.derive(a as ItemLike), catalog.derive(b as ItemLike))
  );
}

/** The old list if it has the very same rows, and otherwise the new one, frozen. */
export function keepList<Row>(old: readonly Row[] | undefined, rows: readonly Row[]): readonly Row[] {
  if (old?.length === rows.length && rows.every((row, index) => row === old[index])) return old;
  return rows.length > 0 ? Object.freeze(rows) : EMPTY;
}

export function idOf({ id }: { readonly id: string }): string {
  return id;
}

export function byId(a: { readonly id: string }, b: { readonly id: string }): number {
  return a.id < b.id ? -1 : 1;
}

export const EMPTY: readonly never[] = Object.freeze([]);
