import type { InventoryStore } from "colyseus-inventory";
import { asVisitor } from "../../stores/visiting.ts";
import { type Context, wrongUsage } from "../command.ts";
import { loadPackage } from "./load-package.ts";

const CONNECT_TIMEOUT_MS = 10_000;

/** A scheme of one letter is a drive on Windows. */
const SCHEME = /^([a-z][a-z\d+.-]+):/i;
/** With any other "@", a driver would take part of the password for a host or a database, and name it in an error. */
const WELL_FORMED = /^[^:]+:\/\/([^@/?#]*@)?[^@]*$/;

/** Connects to nothing yet. No message here repeats the address, which may hold a password. */
export async function openStore(address: string, { defer }: Context): Promise<InventoryStore> {
  const scheme = address.match(SCHEME)?.[1];
  if (scheme === undefined && !address.includes("://")) {
    const { sqliteStore } = await import("colyseus-inventory/sqlite");
    const store = await asVisitor(() => sqliteStore(address));
    defer(() => store.close());
    return store;
  }
  if (!/^(postgres(ql)?|mongodb(\+srv)?)$/.test(scheme ?? "")) {
    throw wrongUsage("A store is the path of a SQLite file, or a URL that starts with postgres:// or mongodb://.");
  }
  if (!WELL_FORMED.test(address)) {
    throw wrongUsage(
      "The store's URL is not valid. In a user or a password, write @ as %40, / as %2F, ? as %3F and # as %23.",
    );
  }
  if (scheme?.startsWith("postgres")) {
    const { default: pg } = await loadPackage("A postgres:// store", () => import("pg"));
    const { postgresStore } = await import("colyseus-inventory/postgres");
    const pool = new pg.Pool({ connectionString: address, connectionTimeoutMillis: CONNECT_TIMEOUT_MS });
    defer(() => pool.end());
    return asVisitor(() => postgresStore(pool));
  }
  const { MongoClient } = await loadPackage("A mongodb:// store", () => import("mongodb"));
  const { mongoStore } = await import("colyseus-inventory/mongodb");
  const timeout = /[?&]serverSelectionTimeoutMS=/i.test(address)
    ? {}
    : { serverSelectionTimeoutMS: CONNECT_TIMEOUT_MS };
  const client = new MongoClient(address, timeout);
  defer(() => client.close());
  return asVisitor(() => mongoStore(client));
}
