import type { Pool, QueryConfig, QueryResult, QueryResultRow } from "pg";

/** Runs a transaction in one message, and returns its last result. Only one without values may have several statements. */
export type Query = <Row extends QueryResultRow>(text: string, values?: unknown[]) => Promise<QueryResult<Row>>;

/** Frees the pool's slot when a connection dies without a word. The statement's result is then unknown. */
const SILENCE_MS = 60_000;

/** A serialization failure and a deadlock. Both are rolled back, and the first is normal above READ COMMITTED. */
const CONFLICTS = ["40001", "40P01"];
const MAX_TRIES = 20;

export function sqlState(error: unknown): string {
  return String((error as { code?: unknown }).code);
}

/** The pool has already dropped the connection, and the next query opens another. */
function ignoreIdleError(): void {}

/**
 * When the wait for a synchronous standby is cancelled, PostgreSQL reports a commit that a failover would take back,
 * and only warns. This throws instead. The routine's name is the one part of the warning that no locale changes.
 */
async function runDurably(pool: Pool, config: QueryConfig): Promise<QueryResult> {
  const client = await pool.connect();
  let unconfirmed = false;
  let failed = true;
  const onNotice = ({ routine }: { routine?: string }): void => {
    unconfirmed ||= routine === "SyncRepWaitForLSN";
  };
  // The query rejects too, and the pool does not listen while a client is checked out.
  client.on("notice", onNotice).on("error", ignoreIdleError);
  try {
    const result = await client.query(config);
    if (unconfirmed)
      throw new Error("PostgreSQL stopped waiting for its synchronous standby, which may lack a commit.");
    failed = false;
    return result;
  } finally {
    client.off("notice", onNotice).off("error", ignoreIdleError);
    client.release(failed);
  }
}

export function queryOn(pool: Pool): Query {
  // With no listener, an idle connection that the server closes would end the process.
  if (!pool.listeners("error").includes(ignoreIdleError)) pool.on("error", ignoreIdleError);
  return async (text, values) => {
    const config = { text, values, query_timeout: SILENCE_MS };
    for (let tries = 1; ; tries++) {
      try {
        const results: QueryResult | QueryResult[] = await runDurably(pool, config);
        return Array.isArray(results) ? results.at(-1) : results;
      } catch (error) {
        if (tries === MAX_TRIES || !CONFLICTS.includes(sqlState(error))) throw error;
      }
    }
  };
}

/**
 * For the store's functions. Sequential scans are off because the planner takes every list for 100 rows, and would read
 * a table of some thousands to change one item. Sorts are off so that an item's history is read from its own index:
 * statistics that lag make the latest hour look empty in the index by time.
 */
export const FUNCTION_SETTINGS =
  "SET enable_seqscan = off SET enable_sort = off SET enable_incremental_sort = off SET jit = off";

/**
 * A game's `statement_timeout` is meant for its own queries, and would fail a large save every time. The warning of a
 * cancelled wait for a standby must arrive. Both end with the transaction, so they are safe behind a pooler.
 */
export const WRITE_SETTINGS = `SET LOCAL statement_timeout = ${SILENCE_MS}; SET LOCAL client_min_messages = warning`;

export const UNDEFINED_FUNCTION = "42883";

/** Calls one of the store's functions, which take JSON and answer with it. */
export async function callFunction<Answer>(query: Query, name: string, argument: unknown): Promise<Answer> {
  // A literal, as with a parameter the server would keep its locks until a further message asks for the commit.
  // In JSON a dollar sign can only be within a string, so with those escaped nothing can end the quotes.
  const json = JSON.stringify(argument).replaceAll("$", "\\u0024");
  const { rows } = await query<{ answer: string }>(`${WRITE_SETTINGS}; SELECT ${name}($$${json}$$) AS answer`);
  return JSON.parse(rows[0]?.answer as string);
}
