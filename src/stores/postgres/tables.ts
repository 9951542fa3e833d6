import { checkFormat, checkMigrated, namesTaken, TABLE_NAMES } from "../set-up.ts";
import { STORED_FORMAT } from "../store.ts";
import { nothingToVisit } from "../visiting.ts";
import { createEraseFunctions } from "./erase.ts";
import { type Query, sqlState, WRITE_SETTINGS } from "./query.ts";
import { createSaveFunction } from "./save.ts";

/** Compares by bytes, whatever the database's locale: exact, fast, and safe from changes in the system's collations. */
const NAME = 'text COLLATE "C"';

const WHERE = "The PostgreSQL database";
const NOT_ALLOWED = "42501";
/** What the loser gets when two processes create the same schema, table or type. */
const ALREADY_MADE = ["23505", "42P06", "42P07", "42710"];

export function prefixOf(schema: string | undefined): string {
  if (schema === undefined) return "inventory_";
  if (typeof schema === "string" && /^[a-z_][\w-]{0,62}$/i.test(schema)) return `"${schema}".inventory_`;
  throw new TypeError(
    "The option schema of postgresStore must be 1 to 63 letters, digits, _ or -, led by a letter or _.",
  );
}

/** What new tables and migrated ones both get. It can be repeated. */
const finishTables = (prefix: string): string => `
  CREATE INDEX IF NOT EXISTS inventory_history_by ON ${prefix}history (by_owner) WHERE by_owner IS NOT NULL;
  CREATE TABLE IF NOT EXISTS ${prefix}index_entries (
    name ${NAME}, rank bigint, id ${NAME}, key ${NAME} NOT NULL, until bigint NOT NULL, PRIMARY KEY (name, rank, id)
  );
  CREATE INDEX IF NOT EXISTS inventory_index_entries_key ON ${prefix}index_entries (key);
  CREATE INDEX IF NOT EXISTS inventory_index_entries_until ON ${prefix}index_entries (until);
  ${createSaveFunction(prefix)}${createEraseFunctions(prefix)}`;

const createTables = (prefix: string): string => `
  CREATE TABLE ${prefix}meta (format integer NOT NULL);
  INSERT INTO ${prefix}meta VALUES (${STORED_FORMAT});

  CREATE SEQUENCE ${prefix}room_numbers;
  CREATE TABLE ${prefix}rooms (name ${NAME} PRIMARY KEY, last_save bigint NOT NULL);

  CREATE TABLE ${prefix}holds (
    key ${NAME} PRIMARY KEY, epoch bigint NOT NULL, holder text, saves bigint NOT NULL DEFAULT 0
  );

  CREATE TABLE ${prefix}inventories (id ${NAME} PRIMARY KEY, key ${NAME} NOT NULL, data text NOT NULL);
  CREATE INDEX inventory_inventories_key ON ${prefix}inventories (key);

  CREATE TABLE ${prefix}items (
    id ${NAME} PRIMARY KEY, key ${NAME} NOT NULL, inventory text NOT NULL, kind text NOT NULL, version bigint NOT NULL,
    quantity bigint NOT NULL, place text NOT NULL, state text NOT NULL,
    created_at bigint NOT NULL, updated_at bigint NOT NULL
  );
  CREATE INDEX inventory_items_key ON ${prefix}items (key);

  CREATE TABLE ${prefix}grants (
    key ${NAME}, id ${NAME}, data text NOT NULL, at bigint NOT NULL, claimed_at bigint, PRIMARY KEY (key, id)
  );
  CREATE INDEX inventory_grants_waiting ON ${prefix}grants (key) WHERE claimed_at IS NULL;

  CREATE TABLE ${prefix}history (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, at bigint NOT NULL, sequence bigint NOT NULL,
    type text NOT NULL, item ${NAME} NOT NULL, kind text NOT NULL, quantity bigint NOT NULL,
    from_owner ${NAME}, to_owner ${NAME}, reason text NOT NULL, count bigint, first_at bigint, by_owner ${NAME}
  );
  CREATE INDEX inventory_history_item ON ${prefix}history (item, at, sequence, id);
  CREATE INDEX inventory_history_from ON ${prefix}history (from_owner, at, sequence, id) WHERE from_owner IS NOT NULL;
  CREATE INDEX inventory_history_to ON ${prefix}history (to_owner, at, sequence, id) WHERE to_owner IS NOT NULL;
  CREATE INDEX inventory_history_at ON ${prefix}history (at);
`;

async function checkSettings(query: Query): Promise<void> {
  const { rows } = await query<{ commit: string; encoding: string }>(
    "SELECT current_setting('synchronous_commit') AS commit, current_setting('server_encoding') AS encoding",
  );
  if (rows[0]?.commit === "off") {
    throw new Error(
      "postgresStore needs synchronous_commit, or a crash would lose saves that were answered. " +
        "Run ALTER ROLE CURRENT_USER SET synchronous_commit = on as the game's role, and have the game and any " +
        "pooler connect again.",
    );
  }
  if (rows[0]?.encoding !== "UTF8") {
    throw new Error(
      `postgresStore needs a UTF8 database, to hold any player's text. This one is ${rows[0]?.encoding}.`,
    );
  }
}

async function readFormat(query: Query, prefix: string): Promise<number> {
  const { rows } = await query<{ format: number }>(`SELECT format FROM ${prefix}meta`);
  return checkFormat(Number(rows[0]?.format), WHERE);
}

export async function requireMigrated(query: Query, prefix: string): Promise<void> {
  checkMigrated(await readFormat(query, prefix), WHERE);
}

/** Throws if others have the tables' names. That goes for the whole search path, where ours would hide them. */
async function isSetUp(query: Query, prefix: string): Promise<boolean> {
  // The sequence is looked up last, so it is found if another process has just made the tables.
  const { rows } = await query<{ name: string }>(
    "SELECT name FROM unnest($2::text[]) AS name WHERE to_regclass($1 || name) IS NOT NULL",
    [prefix, [...TABLE_NAMES, "room_numbers"]],
  );
  if (rows.some(({ name }) => name === "room_numbers")) return true;
  if (rows.length === 0) return false;
  const names = rows.map(({ name }) => prefix + name);
  throw namesTaken(WHERE, names, 'Give the store a schema of its own: postgresStore(pool, { schema: "inventory" }).');
}

/** Creates nothing if the tables are there, so a role without that right can use ones that another role made. */
export async function setUp(query: Query, schema: string | undefined, visiting: boolean): Promise<void> {
  await checkSettings(query);
  const prefix = prefixOf(schema);
  for (let tries = 1; ; tries++) {
    if (await isSetUp(query, prefix)) return void (await readFormat(query, prefix));
    if (visiting) throw nothingToVisit(`The PostgreSQL ${schema ? `schema "${schema}"` : "database's search path"}`);
    // Even with IF NOT EXISTS, CREATE SCHEMA needs a right that the owner of an existing schema may lack.
    const isMissing = schema && !(await query("SELECT FROM pg_namespace WHERE nspname = $1", [schema])).rowCount;
    // One message is one transaction. A second process waits at its first statement, fails, and reads the format.
    await query(`${isMissing ? `CREATE SCHEMA "${schema}";` : ""}${createTables(prefix)}${finishTables(prefix)}`).catch(
      (error: unknown) => {
        if (tries === 3 || !ALREADY_MADE.includes(sqlState(error))) throw error;
      },
    );
  }
}

/**
 * Safe beside running rooms of the older version, whose save function stays. No table is rewritten, but saves
 * wait while history is read once for its new index. Several processes take turns at the first row lock, and the rest
 * can be repeated. The lock timeout keeps a long reader, such as a backup, from making every save queue behind the
 * change of a table.
 */
export async function migrate(query: Query, prefix: string): Promise<void> {
  if ((await readFormat(query, prefix)) === STORED_FORMAT) return;
  await query(`
    ${WRITE_SETTINGS};
    UPDATE ${prefix}meta SET format = greatest(format, 2);
    SET LOCAL lock_timeout = 3000;
    ALTER TABLE ${prefix}history ADD COLUMN IF NOT EXISTS count bigint, ADD COLUMN IF NOT EXISTS first_at bigint,
      ADD COLUMN IF NOT EXISTS by_owner ${NAME};
    ${finishTables(prefix)}`).catch((cause: unknown) => {
    const advice = sqlState(cause) === NOT_ALLOWED ? " Start the game once as the role that owns the tables." : "";
    throw new Error(`${WHERE} could not be migrated to format 2: ${(cause as Error).message}.${advice}`, { cause });
  });
}
