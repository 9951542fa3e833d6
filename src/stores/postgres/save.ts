// A save is one call of a function in the database. The server has the whole save before it locks a row, and commits
// without waiting for the game, so a game process that freezes or dies never sits on a lock that a taker needs.
// idle_in_transaction_session_timeout would not do as much: it does not run while a statement's values are arriving.
import { MAX_TO_MERGE, rowsToMerge } from "../merge-history.ts";
import { REJECTED, SAVED } from "../save-results.ts";
import type { SaveResult, StoreSave } from "../store.ts";
import { callFunction, FUNCTION_SETTINGS, type Query, sqlState, UNDEFINED_FUNCTION } from "./query.ts";

/** Existing databases keep the function they have, so a changed body needs a new name and a migration that creates it. */
const SAVE_FUNCTION = "save_2";

/** What the function returns, as JSON text. */
type SaveAnswer = { saved: true } | { lost: string[] } | { rejected: "room" | "inserted" | "updated" | "claim" };

const ITEM = "r(id text, key text, inventory text, kind text, version bigint, quantity bigint, place text, state text)";
const HISTORY = `r(at bigint, sequence bigint, type text, item text, kind text, quantity bigint, "from" text, "to" text,
  reason text, "by" text, count bigint, "firstAt" bigint)`;
const HISTORY_COLUMNS =
  "at, sequence, type, item, kind, quantity, from_owner, to_owner, reason, by_owner, count, first_at";

/** The save's own rows come pooled and merged, so only the stored rows that it pools can be like one of them. */
const mergeHistory = (prefix: string): string => `
  WITH pooled AS (
    DELETE FROM ${prefix}history AS h USING (
      SELECT pool, unnest(ARRAY(
        SELECT id FROM ${prefix}history WHERE item = r.item AND at >= since ORDER BY at, sequence)) AS id
      FROM jsonb_to_recordset(save#>'{merge,pooled}') AS r(item text, pool text)
    ) AS p WHERE h.id = p.id
    RETURNING at, sequence, type, p.pool, kind, quantity, from_owner, to_owner, reason, by_owner, count, first_at
  ), given(${HISTORY_COLUMNS}) AS (
    SELECT * FROM jsonb_to_recordset(save->'history') AS ${HISTORY} UNION ALL TABLE pooled
  ), added AS MATERIALIZED (
    SELECT max(at) AS at, (max(ARRAY[at, sequence]))[2] AS sequence, type, item, kind, sum(quantity) AS quantity,
      from_owner, to_owner, reason, by_owner, sum(coalesce(count, 1)) AS count, min(coalesce(first_at, at)) AS first_at,
      (SELECT id FROM ${prefix}history AS h
        WHERE h.item = g.item AND h.at >= since AND (h.kind, h.from_owner, h.to_owner, h.reason, h.by_owner)
          IS NOT DISTINCT FROM (g.kind, g.from_owner, g.to_owner, g.reason, g.by_owner) AND h.quantity < ${MAX_TO_MERGE}
        ORDER BY h.at DESC, h.sequence DESC LIMIT 1) AS like_id
    FROM given AS g GROUP BY type, item, kind, from_owner, to_owner, reason, by_owner
  ), merged AS (
    UPDATE ${prefix}history AS h
    SET quantity = h.quantity + a.quantity, count = coalesce(h.count, 1) + a.count,
      first_at = least(h.first_at, h.at, a.first_at), at = greatest(h.at, a.at),
      sequence = CASE WHEN (h.at, h.sequence) > (a.at, a.sequence) THEN h.sequence ELSE a.sequence END
    FROM added AS a WHERE h.id = a.like_id RETURNING h.id
  )
  INSERT INTO ${prefix}history (${HISTORY_COLUMNS})
  SELECT at, sequence, type, item, kind, quantity, from_owner, to_owner, reason, by_owner,
    nullif(count, 1), CASE WHEN count > 1 THEN first_at END
  FROM added WHERE like_id IS NULL OR like_id NOT IN (SELECT id FROM merged);`;

/**
 * `prefix` is what comes before a table's own name. The argument is a `Save`. Its `place`, `state` and `data` are
 * strings within that JSON, so the server never parses them.
 */
export const createSaveFunction = (prefix: string): string => `
CREATE OR REPLACE FUNCTION ${prefix}${SAVE_FUNCTION}(save jsonb) RETURNS text LANGUAGE plpgsql AS $body$
DECLARE
  save_number bigint := save->>'number';
  save_at bigint := save->>'at';
  since bigint := save#>>'{merge,since}';
  hold record;
  was record;
  change record;
  indexed record;
  stored bigint;
  lost text[] := '{}';
  answer text;
BEGIN
  UPDATE ${prefix}rooms SET last_save = save_number WHERE name = save->>'room' AND last_save = save_number - 1;
  IF NOT FOUND THEN
    -- A write, so that the commit waits until the synchronous standbys have the first copy too.
    UPDATE ${prefix}rooms SET last_save = last_save WHERE name = save->>'room' AND last_save >= save_number;
    RETURN CASE WHEN FOUND THEN '{"saved":true}' ELSE '{"rejected":"room"}' END;
  END IF;

  FOR hold IN SELECT * FROM jsonb_to_recordset(save->'holds') AS r(key text, epoch bigint, release boolean) LOOP
    INSERT INTO ${prefix}holds AS h (key, epoch) VALUES (hold.key, 0)
    ON CONFLICT (key) DO UPDATE SET saves = h.saves + 1 RETURNING h.epoch, h.holder INTO was;
    IF was.epoch <> hold.epoch OR (save ? 'holder' AND was.holder IS DISTINCT FROM save->>'holder') THEN
      lost := lost || hold.key;
    ELSIF hold.release THEN
      UPDATE ${prefix}holds SET holder = NULL WHERE key = hold.key;
    END IF;
  END LOOP;
  IF cardinality(lost) > 0 THEN RAISE SQLSTATE 'IV001' USING MESSAGE = json_build_object('lost', lost); END IF;

  INSERT INTO ${prefix}inventories (id, key, data)
  SELECT * FROM jsonb_to_recordset(save#>'{inventories,put}') AS r(id text, key text, data text)
  ON CONFLICT (id) DO UPDATE SET key = excluded.key, data = excluded.data;
  DELETE FROM ${prefix}inventories WHERE id = ANY (ARRAY(SELECT jsonb_array_elements_text(save#>'{inventories,deleted}')));

  INSERT INTO ${prefix}items (id, key, inventory, kind, version, quantity, place, state, created_at, updated_at)
  SELECT r.*, save_at, save_at FROM jsonb_to_recordset(save#>'{items,inserted}') AS ${ITEM}
  ON CONFLICT (id) DO NOTHING;
  GET DIAGNOSTICS stored = ROW_COUNT;
  IF stored <> jsonb_array_length(save#>'{items,inserted}') THEN
    RAISE SQLSTATE 'IV001' USING MESSAGE = '{"rejected":"inserted"}';
  END IF;

  UPDATE ${prefix}items AS i
  SET key = r.key, inventory = r.inventory, kind = r.kind, version = r.version, quantity = r.quantity,
    place = r.place, state = r.state, updated_at = save_at
  FROM jsonb_to_recordset(save#>'{items,updated}') AS ${ITEM} WHERE i.id = r.id;
  GET DIAGNOSTICS stored = ROW_COUNT;
  IF stored <> jsonb_array_length(save#>'{items,updated}') THEN
    RAISE SQLSTATE 'IV001' USING MESSAGE = '{"rejected":"updated"}';
  END IF;

  DELETE FROM ${prefix}items WHERE id = ANY (ARRAY(SELECT jsonb_array_elements_text(save#>'{items,deleted}')));

  FOR indexed IN SELECT * FROM jsonb_to_recordset(save->'indexes') AS r(key text, entries jsonb) LOOP
    DELETE FROM ${prefix}index_entries WHERE key = indexed.key;
    INSERT INTO ${prefix}index_entries (name, rank, id, until, key)
    SELECT r.*, indexed.key FROM jsonb_to_recordset(indexed.entries) AS r(index text, rank bigint, id text, until bigint);
  END LOOP;

  -- Rooms write grants under keys that they do not hold. One order for all keeps them from deadlocking.
  FOR change IN
    SELECT r.*, list.step
    FROM (VALUES (1, save#>'{grants,put}'), (2, save->'claims'), (3, save#>'{grants,deleted}')) AS list(step, grants),
      jsonb_to_recordset(list.grants) AS r(key text, id text, data text, at bigint)
    ORDER BY r.key COLLATE "C", r.id COLLATE "C", list.step
  LOOP
    IF change.step = 1 THEN
      INSERT INTO ${prefix}grants (key, id, data, at) VALUES (change.key, change.id, change.data, change.at)
      ON CONFLICT (key, id) DO UPDATE SET data = excluded.data;
    ELSIF change.step = 2 THEN
      UPDATE ${prefix}grants SET claimed_at = save_at WHERE key = change.key AND id = change.id AND claimed_at IS NULL;
      IF NOT FOUND THEN RAISE SQLSTATE 'IV001' USING MESSAGE = '{"rejected":"claim"}'; END IF;
    ELSE
      DELETE FROM ${prefix}grants WHERE key = change.key AND id = change.id;
    END IF;
  END LOOP;

  IF since IS NULL THEN
    INSERT INTO ${prefix}history (${HISTORY_COLUMNS}) SELECT * FROM jsonb_to_recordset(save->'history') AS ${HISTORY};
  ELSE ${mergeHistory(prefix)}
  END IF;

  RETURN '{"saved":true}';
EXCEPTION WHEN SQLSTATE 'IV001' THEN
  -- Reaching here has undone every write above.
  GET STACKED DIAGNOSTICS answer = MESSAGE_TEXT;
  RETURN answer;
END
$body$ ${FUNCTION_SETTINGS};`;

/** A value that PostgreSQL cannot hold, or one over its limits. No copy of such a save can ever be written. */
const UNFIT = /^(22...|54000)$/;

export async function sendSave(query: Query, prefix: string, save: StoreSave): Promise<SaveResult> {
  const argument = save.merge ? { ...save, history: rowsToMerge(save) } : save;
  try {
    const answer = await callFunction<SaveAnswer>(query, prefix + SAVE_FUNCTION, argument);
    if ("lost" in answer) return { status: "lost", keys: answer.lost };
    return "rejected" in answer ? REJECTED[answer.rejected] : SAVED;
  } catch (error) {
    if (sqlState(error) === UNDEFINED_FUNCTION) {
      // A backup from before the migration lacks the function, and every room that opened since.
      const { rowCount } = await query(`SELECT FROM ${prefix}rooms WHERE name = $1`, [save.room]);
      if (rowCount === 0) return REJECTED.room;
    }
    if (!UNFIT.test(sqlState(error))) throw error;
    return { status: "rejected", reason: `PostgreSQL cannot hold it: ${(error as Error).message}` };
  }
}
