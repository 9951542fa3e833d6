import type { Page } from "./calls.ts";

/** A number past the end gives the last page, as a list can shrink while it is looked at. */
export function pageOf<Row>(all: readonly Row[], wanted: number, size: number): Page<Row> {
  const pages = Math.max(1, Math.ceil(all.length / size));
  const page = Math.min(wanted, pages);
  return { rows: all.slice((page - 1) * size, page * size), page, pages, total: all.length };
}
