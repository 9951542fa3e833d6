// No mocha hooks here: child processes import this too.
import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import type { InventoryStore } from "colyseus-inventory";
import { afterAllTests, temporaryFolder } from "./clean-up.ts";

export const STORE_NAMES = ["sqlite", "postgres", "mongodb"] as const;
export type StoreName = (typeof STORE_NAMES)[number];

/** Plain JSON, so that it can be passed to a child process. */
export type StoreConfig =
  /** Add `rooms: false` to read and grant while another process has the file. */
  | { readonly name: "sqlite"; readonly path: string; readonly rooms?: boolean }
  | { readonly name: "postgres"; readonly url: string; readonly schema: string }
  | { readonly name: "mongodb"; readonly url: string; readonly database: string };

export interface OpenedStore {
  readonly store: InventoryStore;
  close(): Promise<void>;
}

// Imports are late, so that a child process loads only the driver that it uses.

/** Describes a new, empty store that nothing else uses. */
export async function freshStoreConfig(name: StoreName): Promise<StoreConfig> {
  if (name === "sqlite") return { name, path: join(temporaryFolder("sqlite"), "inventory.db") };
  const { mongoUrl, postgresUrl } = await import("./servers.ts");
  const { queryPostgres, withMongo } = await import("./launch.ts");
  const unique = `inventory_test_${randomBytes(6).toString("hex")}`;
  if (name === "postgres") {
    const url = await postgresUrl();
    if (process.env.POSTGRES_URL) afterAllTests(() => queryPostgres(url, `DROP SCHEMA IF EXISTS ${unique} CASCADE`));
    return { name, url, schema: unique };
  }
  const url = await mongoUrl();
  if (process.env.MONGODB_URL) afterAllTests(() => withMongo(url, (client) => client.db(unique).dropDatabase()));
  return { name, url, database: unique };
}

/** Uses each driver's default settings, as a game most likely would. */
export async function openStore(config: StoreConfig): Promise<OpenedStore> {
  if (config.name === "sqlite") {
    const { sqliteStore } = await import("colyseus-inventory/sqlite");
    const store = sqliteStore(config.path, { rooms: config.rooms });
    return { store, close: () => store.close() };
  }
  if (config.name === "postgres") {
    const [{ Pool }, { postgresStore }] = await Promise.all([import("pg"), import("colyseus-inventory/postgres")]);
    const pool = new Pool({ connectionString: config.url });
    return { store: postgresStore(pool, { schema: config.schema }), close: () => pool.end() };
  }
  const [{ MongoClient }, { mongoStore }] = await Promise.all([
    import("mongodb"),
    import("colyseus-inventory/mongodb"),
  ]);
  const client = new MongoClient(config.url);
  return { store: mongoStore(client, { database: config.database }), close: () => client.close() };
}

/**
 * Makes the database unavailable for at least this long, and resolves when it is back. A server is down for every
 * store on it, and a SQLite file can still be read. Call it in the process that made the config.
 */
export async function interruptDatabase(config: StoreConfig, ms: number): Promise<void> {
  if (config.name === "sqlite") {
    const database = new DatabaseSync(config.path);
    try {
      database.exec("PRAGMA busy_timeout = 30000; BEGIN IMMEDIATE");
      await sleep(ms);
    } finally {
      database.close();
    }
    return;
  }
  const { mongoServer, postgresServer } = await import("./servers.ts");
  const server = await (config.name === "postgres" ? postgresServer() : mongoServer());
  await server.stop();
  await sleep(ms);
  await server.start();
}
