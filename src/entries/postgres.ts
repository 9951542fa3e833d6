// colyseus-inventory/postgres: a store on the game's own pg pool.
export { type PostgresStoreOptions, postgresStore } from "../stores/postgres/postgres-store.ts";
