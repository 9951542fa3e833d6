import { ROWS_IN_STEP } from "../erase-history.ts";
import { ERASED_OWNER } from "../store.ts";
import type { Prepare } from "./open.ts";

const OWNERS = ["from_owner", "to_owner", "by_owner"];
const NAMING = OWNERS.map((column) => `SELECT id FROM inventory_history WHERE ${column} = :key`).join(" UNION ALL ");
const LISTED = "id IN (SELECT value FROM json_each(:ids))";
const DELETE = `
  DELETE FROM inventory_history WHERE ${LISTED} AND ifnull(from_owner, :key) = :key AND ifnull(to_owner, :key) = :key`;
const REPLACE = `
  UPDATE inventory_history
  SET ${OWNERS.map((column) => `${column} = iif(${column} = :key, '${ERASED_OWNER}', ${column})`).join(", ")}
  WHERE ${LISTED}`;

/** Call it in a transaction. Returns whether history names the key. */
export function eraseRows(sql: Prepare, key: string): boolean {
  for (const table of ["holds", "inventories", "items", "grants", "index_entries"]) {
    sql(`DELETE FROM inventory_${table} WHERE key = ?`).run(key);
  }
  return sql(`${NAMING} LIMIT 1`).get({ key }) !== undefined;
}

/** Call it in a transaction. Returns whether there may be more. */
export function eraseSomeHistory(sql: Prepare, key: string): boolean {
  const found = sql(`${NAMING} LIMIT ${ROWS_IN_STEP}`).all({ key });
  const ids = JSON.stringify(found.map(({ id }) => id));
  for (const text of [DELETE, REPLACE]) sql(text).run({ key, ids });
  return found.length === ROWS_IN_STEP;
}
