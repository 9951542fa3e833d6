// pg returns a bigint as a string, or as whatever the game's own type parser makes of it, so each goes through Number.
import { type StoredHistoryRow, toHistoryRow } from "../merge-history.ts";
import type {
  GrantRow,
  HistoryQuery,
  HistoryRow,
  IndexQuery,
  InventoryRow,
  SearchResult,
  StoredGrant,
  StoredItem,
  StoredRows,
} from "../store.ts";
import type { Query } from "./query.ts";

/** An item, or with `data` an inventory. */
type Row = Omit<StoredItem, "key"> & { data: string | null };

const rowsUnder = (prefix: string, key: string): string => `
  SELECT id, NULL AS data, inventory, kind, version, quantity, place, state,
    created_at AS "createdAt", updated_at AS "updatedAt" FROM ${prefix}items WHERE key = ${key}
  UNION ALL SELECT id, data, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL FROM ${prefix}inventories WHERE key = ${key}`;

/** One statement, so one snapshot. */
export async function load(query: Query, prefix: string, key: string): Promise<StoredRows> {
  return toStoredRows(key, (await query<Row>(rowsUnder(prefix, "$1"), [key])).rows);
}

/**
 * The subtraction keeps the planner from the index by time, which statistics that lag make look empty. The offset has it
 * look up each key, where a join might read whole tables.
 */
export async function search(query: Query, prefix: string, asked: IndexQuery): Promise<SearchResult[]> {
  const { index, after = { rank: -1, id: "" }, now, limit } = asked;
  const { rows } = await query<Row & { key: string; rank: unknown; entry: string }>(
    `SELECT found.key, found.rank, found.id AS entry, under.* FROM (
      SELECT key, rank, id FROM ${prefix}index_entries
      WHERE name = $1 AND (rank, id) > ($2, $3) AND until - $4 > 0 ORDER BY rank, id LIMIT $5
    ) AS found LEFT JOIN LATERAL (${rowsUnder(prefix, "found.key")} OFFSET 0) AS under ON true
    ORDER BY found.rank, found.id`,
    [index, after.rank, after.id, now, limit],
  );
  return Array.from(Map.groupBy(rows, ({ rank, entry }) => `${rank} ${entry}`).values(), (group) => {
    const { key, rank, entry } = group[0] as (typeof rows)[number];
    const under = group.filter(({ id }) => id !== null);
    return { key, rank: Number(rank), id: entry, ...toStoredRows(key, under) };
  });
}

function toStoredRows(key: string, rows: readonly Row[]): StoredRows {
  const stored = { inventories: [] as InventoryRow[], items: [] as StoredItem[] };
  for (const { id, data, inventory, kind, version, quantity, place, state, createdAt, updatedAt } of rows) {
    if (data !== null) {
      stored.inventories.push({ id, key, data });
      continue;
    }
    stored.items.push({
      id,
      key,
      inventory,
      kind,
      version: Number(version),
      quantity: Number(quantity),
      place,
      state,
      createdAt: Number(createdAt),
      updatedAt: Number(updatedAt),
    });
  }
  return stored;
}

/** Steps from key to key through the indexes, where DISTINCT would read every item of each. */
export async function keys(query: Query, prefix: string, after: string, limit: number): Promise<string[]> {
  const { rows } = await query<{ key: string }>(
    `WITH RECURSIVE walk(key, step) AS (
      SELECT $1::text COLLATE "C", 0
      UNION ALL SELECT LEAST(
        (SELECT min(key) FROM ${prefix}inventories WHERE key > walk.key),
        (SELECT min(key) FROM ${prefix}items WHERE key > walk.key),
        (SELECT min(key) FROM ${prefix}grants WHERE key > walk.key AND claimed_at IS NULL)
      ), step + 1 FROM walk WHERE key IS NOT NULL AND step < $2
    ) SELECT key FROM walk WHERE step > 0 AND key IS NOT NULL ORDER BY step`,
    [after, limit],
  );
  return rows.map(({ key }) => key);
}

export async function waitingGrants(query: Query, prefix: string, keys: readonly string[]): Promise<GrantRow[]> {
  const { rows } = await query<GrantRow>(
    `SELECT key, id, data, at FROM ${prefix}grants WHERE key = ANY ($1) AND claimed_at IS NULL ORDER BY at, id`,
    [keys],
  );
  return rows.map((row) => ({ ...row, at: Number(row.at) }));
}

export async function findGrant(
  query: Query,
  prefix: string,
  key: string,
  id: string,
): Promise<StoredGrant | undefined> {
  const { rows } = await query<GrantRow & { claimed_at: unknown }>(
    `SELECT data, at, claimed_at FROM ${prefix}grants WHERE key = $1 AND id = $2`,
    [key, id],
  );
  const [row] = rows;
  return row && { key, id, data: row.data, at: Number(row.at), waiting: row.claimed_at === null };
}

export async function history(query: Query, prefix: string, asked: HistoryQuery): Promise<HistoryRow[]> {
  const newestFirst = "ORDER BY at DESC, sequence DESC, id DESC";
  const newest = (where: string): string =>
    `(SELECT * FROM ${prefix}history WHERE ${where} ${newestFirst} LIMIT $2::bigint + $3::bigint)`;
  // Each half reads its index in order and stops, where OR would sort all of an owner's rows.
  const source =
    asked.by === "item"
      ? newest("item = $1")
      : `${newest("from_owner = $1")} UNION ALL ${newest("to_owner = $1 AND from_owner IS DISTINCT FROM $1")}`;
  // Every column, as a database in format 1 lacks some.
  const { rows } = await query<StoredHistoryRow>(
    `SELECT *, from_owner AS "from", to_owner AS "to" FROM (${source}) AS found ${newestFirst} LIMIT $2 OFFSET $3`,
    [asked.value, asked.limit, asked.offset],
  );
  return rows.map((row: StoredHistoryRow & { first_at?: unknown; by_owner?: string | null }) =>
    toHistoryRow({
      ...row,
      at: Number(row.at),
      sequence: Number(row.sequence),
      quantity: Number(row.quantity),
      by: row.by_owner,
      count: Number(row.count ?? 0),
      firstAt: Number(row.first_at ?? row.at),
    }),
  );
}
