import { addRows, MAX_TO_MERGE, rowsToMerge, type StoredHistoryRow, toHistoryRow } from "../merge-history.ts";
import type { HistoryQuery, HistoryRow, StoreSave } from "../store.ts";
import type { Prepare } from "./open.ts";

/** Every column, as a database in format 1 lacks some. */
const SELECT = "SELECT * FROM inventory_history";
const PAGE = "ORDER BY at DESC, sequence DESC, id DESC LIMIT :limit OFFSET :offset";
const HISTORY_BY = {
  item: `${SELECT} WHERE item = :value ${PAGE}`,
  // A union merges two indexes in order, where OR would sort all of an owner's rows.
  owner: `${SELECT} WHERE from_owner = :value
    UNION ALL ${SELECT} WHERE to_owner = :value AND from_owner IS NOT :value ${PAGE}`,
};

const FIND_LIKE = `
  ${SELECT} INDEXED BY inventory_history_item
  WHERE item = ? AND at >= ? AND kind = ? AND from_owner IS ? AND to_owner IS ? AND reason = ? AND by_owner IS ?
    AND quantity < ${MAX_TO_MERGE}
  ORDER BY at DESC LIMIT 1`;

function fromColumns({ from_owner, to_owner, by_owner, first_at, ...rest }: Record<string, unknown>): HistoryRow {
  return toHistoryRow({ ...rest, from: from_owner, to: to_owner, by: by_owner, firstAt: first_at } as StoredHistoryRow);
}

export function readHistory(sql: Prepare, { by, value, limit, offset }: HistoryQuery): HistoryRow[] {
  return sql(HISTORY_BY[by]).all({ value, limit, offset }).map(fromColumns);
}

export function writeHistory(sql: Prepare, save: StoreSave): void {
  const { merge } = save;
  const remove = sql("DELETE FROM inventory_history WHERE item = ? AND at >= ? RETURNING *");
  const pooled = merge?.pooled.flatMap(({ item }) => remove.all(item, merge.since).map(fromColumns));
  const findLike = sql(FIND_LIKE);
  const put = sql("REPLACE INTO inventory_history VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
  for (const row of merge ? rowsToMerge(save, pooled) : save.history) {
    const by = row.by ?? null;
    const like = merge && findLike.get(row.item, merge.since, row.kind, row.from, row.to, row.reason, by);
    const merged = like ? addRows(fromColumns(like), row) : row;
    const { at, sequence, type, item, kind, quantity, from, to, reason, count = null, firstAt = null } = merged;
    put.run(like?.id ?? null, at, sequence, type, item, kind, quantity, from, to, reason, count, firstAt, by);
  }
}
