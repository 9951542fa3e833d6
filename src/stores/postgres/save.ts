// A save is one call of a function in the database. The server has the whole save before it locks a row, and commits
// without waiting for the game, so a game process that freezes or dies never sits on a lock that a taker needs.
// idle_in_transaction_session_timeout would not do as much: it does not run while a statement's values are arriving.
import { REJECTED, SAVED } from "../save-results.ts";
import type { SaveResult, StoreSave } from "../store.ts";
import { type Query, sqlState } from "./query.ts";

/** Existing databases keep the function they have, so a changed body needs a new name and a step that creates it. */
const SAVE_FUNCTION = "save_1";

/** What the function returns, as JSON text. */
type SaveAnswer = { saved: true } | { lost: string[] } | { rejected: "room" | "inserted" | "updated" | "claim" };

const ITEM = "r(id text, key text, inventory text, kind text, version bigint, quantity bigint, place text, state text)";

/**
 * `prefix` is what comes before a table's own name. The argument is a `Save`. Its `place`, `state` and `data` are
 * strings within that JSON, so the server never parses them. Sequential scans are off because the planner
 * takes every list for 100 rows, and would read a table of some thousands to change one item.
 */
export const createSaveFunction = (prefix: string): string => `
CREATE FUNCTION ${prefix}${SAVE_FUNCTION}(save jsonb) RETURNS text LANGUAGE plpgsql AS $body$
DECLARE
  save_number bigint := save->>'number';
  save_at bigint := save->>'at';
  hold record;
  stored bigint;
  lost text[] := '{}';
  answer text;
BEGIN
  UPDATE ${prefix}rooms SET last_save = save_number WHERE name = save->>'room' AND last_save = save_number - 1;
  IF NOT FOUND THEN
    PERFORM FROM ${prefix}rooms WHERE name = save->>'room' AND last_save >= save_number;
    RETURN CASE WHEN FOUND THEN '{"saved":true}' ELSE '{"rejected":"room"}' END;
  END IF;

  FOR hold IN SELECT * FROM jsonb_to_recordset(save->'holds') AS r(key text, epoch bigint, release boolean) LOOP
    INSERT INTO ${prefix}holds AS h (key, epoch) VALUES (hold.key, 0)
    ON CONFLICT (key) DO UPDATE SET saves = h.saves + 1, holder = CASE WHEN hold.release THEN NULL ELSE h.holder END
    RETURNING h.epoch INTO stored;
    IF stored <> hold.epoch THEN lost := lost || hold.key; END IF;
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

  UPDATE ${prefix}grants AS g SET claimed_at = save_at
  FROM jsonb_to_recordset(save->'claims') AS r(key text, id text)
  WHERE g.key = r.key AND g.id = r.id AND g.claimed_at IS NULL;
  GET DIAGNOSTICS stored = ROW_COUNT;
  IF stored <> jsonb_array_length(save->'claims') THEN
    RAISE SQLSTATE 'IV001' USING MESSAGE = '{"rejected":"claim"}';
  END IF;

  INSERT INTO ${prefix}history (at, sequence, type, item, kind, quantity, from_owner, to_owner, reason)
  SELECT * FROM jsonb_to_recordset(save->'history')
    AS r(at bigint, sequence bigint, type text, item text, kind text, quantity bigint, "from" text, "to" text, reason text);

  RETURN '{"saved":true}';
EXCEPTION WHEN SQLSTATE 'IV001' THEN
  -- Reaching here has undone every write above.
  GET STACKED DIAGNOSTICS answer = MESSAGE_TEXT;
  RETURN answer;
END
$body$ SET enable_seqscan = off SET jit = off;

-- After a plain SELECT, the server would keep its locks until the client's last five bytes, which ask for the commit.
CREATE PROCEDURE ${prefix}commit_${SAVE_FUNCTION}(save jsonb, INOUT answer text) LANGUAGE plpgsql AS $body$
BEGIN
  answer := ${prefix}${SAVE_FUNCTION}(save);
  COMMIT;
END
$body$;`;

/** A value that PostgreSQL cannot hold, or one over its limits. No copy of such a save can ever be written. */
const UNFIT = /^(22...|54000)$/;

export async function sendSave(query: Query, prefix: string, save: StoreSave): Promise<SaveResult> {
  try {
    const call = `CALL ${prefix}commit_${SAVE_FUNCTION}($1, NULL)`;
    const { rows } = await query<{ answer: string }>(call, [JSON.stringify(save)]);
    const answer: SaveAnswer = JSON.parse(rows[0]?.answer as string);
    if ("lost" in answer) return { status: "lost", keys: answer.lost };
    return "rejected" in answer ? REJECTED[answer.rejected] : SAVED;
  } catch (error) {
    if (!UNFIT.test(sqlState(error))) throw error;
    return { status: "rejected", reason: `PostgreSQL cannot hold it: ${(error as Error).message}` };
  }
}
