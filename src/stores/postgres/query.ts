import type { Pool, QueryConfig, QueryResult, QueryResultRow } from "pg";

/** Runs a transaction in one message, and returns its last result. Only one without values may have several statements. */
export type Query = <Row extends QueryResultRow>(text: string, values?: unknown[]) => Promise<QueryResult<Row>>;

/** Frees the pool's slot when a connection dies without a word. The statement's result is then unknown. */
export const SILENCE_MS = 60_000;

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
