// Like a save, each step of an erase is one call of a function, so a process that freezes holds no lock.
import { eraseHistory, ROWS_IN_STEP } from "../erase-history.ts";
import { ERASED_OWNER } from "../store.ts";
import { callFunction, FUNCTION_SETTINGS, type Query } from "./query.ts";

const ERASE_ROWS = "erase_2";
const ERASE_HISTORY = "erase_history_2";
const OWNERS = ["from_owner", "to_owner", "by_owner"];

/** Each takes the key as a JSON string, and returns whether history still names it. */
export function createEraseFunctions(prefix: string): string {
  const naming = (column: string): string => `SELECT id FROM ${prefix}history WHERE ${column} = erased`;
  const create = (name: string, body: string): string => `
    CREATE OR REPLACE FUNCTION ${prefix}${name}(given jsonb) RETURNS text LANGUAGE plpgsql AS $body$
    DECLARE
      erased text := given#>>'{}';
      ids bigint[];
    BEGIN ${body}
      RETURN to_json(${OWNERS.map((column) => `EXISTS (${naming(column)})`).join(" OR ")});
    END
    $body$ ${FUNCTION_SETTINGS} SET enable_bitmapscan = off;`;
  const rows = `
    -- A key that has no hold gets one to lock, or a taker could load what is about to be deleted.
    INSERT INTO ${prefix}holds AS h (key, epoch) VALUES (erased, 0) ON CONFLICT (key) DO UPDATE SET saves = h.saves + 1;
    DELETE FROM ${prefix}holds WHERE key = erased;
    DELETE FROM ${prefix}inventories WHERE key = erased;
    DELETE FROM ${prefix}items WHERE key = erased;
    DELETE FROM ${prefix}index_entries WHERE key = erased;
    -- Locked in the same order as by a save.
    DELETE FROM ${prefix}grants WHERE key = erased
      AND id = ANY (ARRAY(SELECT id FROM ${prefix}grants WHERE key = erased ORDER BY id FOR UPDATE));`;
  // Rows that a save has locked are left for a later step, as waiting for them could deadlock.
  const finding = OWNERS.map(
    (column) =>
      `ids := ids || ARRAY(${naming(column)} LIMIT ${ROWS_IN_STEP} - coalesce(cardinality(ids), 0) FOR UPDATE SKIP LOCKED);`,
  );
  const replacing = OWNERS.map(
    (column) => `${column} = CASE WHEN ${column} = erased THEN '${ERASED_OWNER}' ELSE ${column} END`,
  );
  const history = `
    ${finding.join("\n")}
    DELETE FROM ${prefix}history
    WHERE id = ANY (ids) AND coalesce(from_owner, erased) = erased AND coalesce(to_owner, erased) = erased;
    UPDATE ${prefix}history SET ${replacing.join(", ")} WHERE id = ANY (ids);`;
  return create(ERASE_ROWS, rows) + create(ERASE_HISTORY, history);
}

export async function erase(query: Query, prefix: string, key: string): Promise<void> {
  const step = (name: string): Promise<boolean> => callFunction(query, prefix + name, key);
  if (await step(ERASE_ROWS)) await eraseHistory(key, () => step(ERASE_HISTORY));
}
