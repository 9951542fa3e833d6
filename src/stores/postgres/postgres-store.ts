import type { Pool } from "pg";
import { roomName } from "../room-name.ts";
import { checkOptionNames, untilItSucceeds } from "../set-up.ts";
import type { HoldRow, MailStore } from "../store.ts";
import { isVisiting } from "../visiting.ts";
import { erase } from "./erase.ts";
import { type Query, queryOn, sqlState, UNDEFINED_FUNCTION } from "./query.ts";
import { findGrant, history, keys, load, search, waitingGrants } from "./reads.ts";
import { sendSave } from "./save.ts";
import { migrate, prefixOf, requireMigrated, setUp } from "./tables.ts";

export interface PostgresStoreOptions {
  /** The schema of its tables, created if it is missing. Default: the connection's search path, usually `public`. */
  readonly schema?: string;
}

/**
 * A store in PostgreSQL, for any number of game processes. It makes its tables on first use. The pool stays the
 * game's: end it after the server has shut down. Every call is one message, so none holds a lock while it waits for
 * this process.
 */
export function postgresStore(pool: Pool, options: PostgresStoreOptions = {}): MailStore {
  if (typeof pool?.totalCount !== "number") {
    throw new TypeError("postgresStore needs a pool: postgresStore(new pg.Pool({ connectionString })).");
  }
  checkOptionNames("postgresStore", options, ["schema"]);
  const { schema } = options;
  const prefix = prefixOf(schema);
  const run = queryOn(pool);
  const visiting = isVisiting();
  const ready = untilItSucceeds(() => setUp(run, schema, visiting));
  const query: Query = async (text, values) => {
    await ready();
    return run(text, values);
  };
  const change = async (text: string, ...values: unknown[]): Promise<number> =>
    (await query(text, values)).rowCount ?? 0;

  return {
    durable: true,
    async openRoom({ script = false } = {}) {
      await (script ? requireMigrated : migrate)(query, prefix);
      const { rows } = await query<{ next: string }>(`SELECT nextval('${prefix}room_numbers') AS next`);
      const name = roomName(Number(rows[0]?.next));
      // This commit also puts the sequence's advance on disk, so a crash cannot give the name out again.
      await change(`INSERT INTO ${prefix}rooms VALUES ($1, 0)`, name);
      return name;
    },
    async closeRoom(room) {
      await change(`DELETE FROM ${prefix}rooms WHERE name = $1`, room);
    },
    async findHold(key) {
      const [row] = (await query<HoldRow>(`SELECT epoch, holder FROM ${prefix}holds WHERE key = $1`, [key])).rows;
      return { epoch: Number(row?.epoch ?? 0), holder: row?.holder ?? null };
    },
    async take(key, epoch, holder) {
      const raise =
        epoch === 0
          ? `INSERT INTO ${prefix}holds AS h (key, epoch, holder) VALUES ($1, 1, $3)
            ON CONFLICT (key) DO UPDATE SET epoch = 1, holder = $3 WHERE h.epoch = $2`
          : `UPDATE ${prefix}holds SET epoch = epoch + 1, holder = $3 WHERE key = $1 AND epoch = $2`;
      return (await change(raise, key, epoch, holder)) === 1;
    },
    load: (key) => load(query, prefix, key),
    keys: (after, limit) => keys(query, prefix, after, limit),
    save: (save) => ready().then(() => sendSave(run, prefix, save)),
    async addGrant({ key, id, data, at }) {
      // A repeat writes too, so that it waits until the synchronous standbys have the first. A new row has no xmax.
      // The setting lets through the warning that this wait was cancelled.
      const { rows } = await query<{ added: boolean }>(
        `INSERT INTO ${prefix}grants AS g (key, id, data, at) VALUES ($1, $2, $3, $4)
        ON CONFLICT (key, id) DO UPDATE SET at = g.at
        RETURNING xmax = 0 AS added, set_config('client_min_messages', 'warning', true)`,
        [key, id, data, at],
      );
      return rows[0]?.added === true;
    },
    waitingGrants: (keys) => waitingGrants(query, prefix, keys),
    findGrant: (key, id) => findGrant(query, prefix, key, id),
    erase: (key) =>
      erase(query, prefix, key).catch(async (error: unknown) => {
        if (sqlState(error) === UNDEFINED_FUNCTION) await requireMigrated(query, prefix);
        throw error;
      }),
    search: (asked) => search(query, prefix, asked),
    pruneIndexes: (now, limit) =>
      change(
        `DELETE FROM ${prefix}index_entries WHERE ctid = ANY (ARRAY(
          SELECT ctid FROM ${prefix}index_entries WHERE until <= $1 ORDER BY until LIMIT $2 FOR UPDATE SKIP LOCKED))`,
        now,
        limit,
      ),
    history: (asked) => history(query, prefix, asked),
    pruneHistory: (before, limit) =>
      change(
        `DELETE FROM ${prefix}history WHERE id = ANY (ARRAY(
          SELECT id FROM ${prefix}history WHERE at < $1 ORDER BY at LIMIT $2 FOR UPDATE SKIP LOCKED))`,
        before,
        limit,
      ),
  };
}
