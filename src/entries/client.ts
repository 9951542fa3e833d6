// colyseus-inventory/client: for browsers and Node. It imports neither zod nor Colyseus.
export type { CatalogCache } from "../client/catalog-cache.ts";
export type { ClientRoom } from "../client/client-room.ts";
export type { ConnectionStatus, ConnectOptions } from "../client/connection.ts";
export { connectInventory, type InventoryClient } from "../client/inventory-client.ts";
export * from "./player.ts";
export * from "./shared.ts";
