// colyseus-inventory/sqlite: a store in one file, on node:sqlite.
export { type SqliteStore, type SqliteStoreOptions, sqliteStore } from "../stores/sqlite/sqlite-store.ts";
