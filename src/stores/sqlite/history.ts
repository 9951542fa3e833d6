import { rowsToMerge, type StoredHistoryRow, toHistoryRow } from "../merge-history.ts";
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

const ADD_TO_LIKE = `
  UPDATE inventory_history
  SET quantity = quantity + :quantity, count = ifnull(count, 1) + ifnull(:count, 1),
    first_at = min(ifnull(first_at, at), ifnull(:firstAt, :at)), at = max(at, :at),
    sequence = iif((at, sequence) > (:at, :sequence), sequence, :sequence)
  WHERE id = (
    SELECT id FROM inventory_history INDEXED BY inventory_history_item
    WHERE item = :item AND at >= :since AND kind = :kind AND from_owner IS :from AND to_owner IS :to
      AND reason = :reason AND quantity + :quantity <= ${Number.MAX_SAFE_INTEGER}
    ORDER BY at DESC LIMIT 1)`;

function fromColumns({ from_owner, to_owner, first_at, ...rest }: Record<string, unknown>): HistoryRow {
  return toHistoryRow({ ...rest, from: from_owner, to: to_owner, firstAt: first_at } as StoredHistoryRow);
}

export function readHistory(sql: Prepare, { by, value, limit, offset }: HistoryQuery): HistoryRow[] {
  return sql(HISTORY_BY[by]).all({ value, limit, offset }).map(fromColumns);
}

export function writeHistory(sql: Prepare, save: StoreSave): void {
  const { merge } = save;
  const remove = sql("DELETE FROM inventory_history WHERE item = ? AND at >= ? RETURNING *");
  const pooled = merge?.pooled.flatMap(({ item }) => remove.all(item, merge.since).map(fromColumns));
  const insert = sql("INSERT INTO inventory_history VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
  for (const row of merge ? rowsToMerge(save, pooled) : save.history) {
    const { at, sequence, type, item, kind, quantity, from, to, reason, count = null, firstAt = null } = row;
    const values = { at, sequence, item, kind, quantity, from, to, reason, count, firstAt };
    if (merge && sql(ADD_TO_LIKE).run({ ...values, since: merge.since }).changes) continue;
    insert.run(at, sequence, type, item, kind, quantity, from, to, reason, count, firstAt);
  }
}
