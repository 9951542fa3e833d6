// colyseus-inventory/mongodb: a store on the game's own MongoDB client.
export { type MongoStoreOptions, mongoStore } from "../stores/mongodb/mongo-store.ts";
