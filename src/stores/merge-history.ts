// The part of `StoreSave.merge` that needs no database.
import type { HistoryRow, StoreSave } from "./store.ts";

/** A stored row with this many units takes no more, so that its total stays exact in JavaScript. */
export const MAX_TO_MERGE = 2 ** 52;

/** A row as a database keeps it. What a row lacks may be null, and is absent in format 1. */
export interface StoredHistoryRow extends Omit<HistoryRow, "by" | "count" | "firstAt"> {
  readonly by?: string | null;
  readonly count?: number | null;
  readonly firstAt?: number | null;
}

export function toHistoryRow(row: StoredHistoryRow): HistoryRow {
  const { at, sequence, type, item, kind, quantity, from, to, reason, by, count, firstAt } = row;
  const merged = count ? { count, firstAt: firstAt ?? at } : undefined;
  return {
    at,
    sequence,
    type,
    item,
    kind,
    quantity,
    from,
    to,
    reason,
    ...(typeof by === "string" && { by }),
    ...merged,
  };
}

/** Equal for like rows. No part has control characters, and `type` follows from the owners. */
export function likeKey({ item, kind, from, to, reason, by }: HistoryRow): string {
  return `${item}\n${kind}\n${from ?? ""}\n${to ?? ""}\n${reason}\n${by ?? ""}`;
}

export function addRows(a: HistoryRow, b: HistoryRow): HistoryRow {
  return {
    ...(a.at > b.at || (a.at === b.at && a.sequence > b.sequence) ? a : b),
    quantity: a.quantity + b.quantity,
    count: (a.count ?? 1) + (b.count ?? 1),
    firstAt: Math.min(a.firstAt ?? a.at, b.firstAt ?? b.at),
  };
}

/** A save's rows and the stored ones that it pools, under their new items, with no two alike. */
export function rowsToMerge({ history, merge }: StoreSave, pooled: readonly HistoryRow[] = []): readonly HistoryRow[] {
  const isPlain = pooled.length === 0 && !merge?.pooled.length;
  if (isPlain && new Set(history.map(({ item }) => item)).size === history.length) return history;
  const pools = new Map(merge?.pooled.map(({ item, pool }) => [item, pool]));
  const rows = new Map<string, HistoryRow>();
  for (const given of [...pooled, ...history]) {
    const pool = pools.get(given.item);
    const row = pool === undefined ? given : { ...given, item: pool };
    const key = likeKey(row);
    const like = rows.get(key);
    rows.set(key, like ? addRows(like, row) : row);
  }
  return [...rows.values()];
}
