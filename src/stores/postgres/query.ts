import type { Pool, QueryResult, QueryResultRow } from "pg";

/** Runs one statement, as a transaction of its own. */
export type Query = <Row extends QueryResultRow>(text: string, values?: unknown[]) => Promise<QueryResult<Row>>;

/** Frees the pool's slot when a connection dies without a word. The statement's result is then unknown. */
const SILENCE_MS = 60_000;

/** A serialization failure and a deadlock. Both are rolled back, and the first is normal above READ COMMITTED. */
const CONFLICTS = ["40001", "40P01"];
const MOST_TRIES = 20;

export function sqlState(error: unknown): string {
  return String((error as { code?: unknown }).code);
}

/** The pool has already dropped the connection, and the next query opens another. */
function ignoreIdleError(): void {}

export function queryOn(pool: Pool): Query {
  // With no listener, an idle connection that the server closes would end the process.
  if (!pool.listeners("error").includes(ignoreIdleError)) pool.on("error", ignoreIdleError);
  return async (text, values) => {
    const config = { text, values, query_timeout: SILENCE_MS };
    for (let tries = 1; ; tries++) {
      try {
        // pool.query listens for errors on the client that it checks out, and discards one that failed.
        return await pool.query(config);
      } catch (error) {
        if (tries === MOST_TRIES || !CONFLICTS.includes(sqlState(error))) throw error;
      }
    }
  };
}
