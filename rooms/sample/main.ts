// The sample server, with two clients that loot its map.

import type { AddressInfo } from "node:net";
import { Server } from "colyseus";
import { loadCatalog } from "colyseus-inventory";
import { createLootRoom } from "colyseus-inventory/rooms";
import { sqliteStore } from "colyseus-inventory/sqlite";
import { whet } from "./actions.ts";
import { runLooter } from "./looter.ts";

const { PORT, HOST, SEED, DATABASE } = process.env;
const host = HOST || "127.0.0.1";
const port = Number(PORT || 2567);
if (!Number.isInteger(port) || port < 0 || port > 65535)
  throw new Error(`PORT must be from 0 to 65535, not "${PORT}".`);

const catalog = await loadCatalog(new URL("../../definitions", import.meta.url));
const store = sqliteStore(DATABASE || "inventory.db");
const world = { save: false, reach: 2, sight: 30, seed: SEED } as const;

const server = new Server({ greet: false });
server.define(
  "island",
  createLootRoom({ catalog, store, template: "castaway", world, trade: { reach: 4 }, actions: [whet], speed: 30 }),
);
server.onShutdown(() => store.close());
await server.listen(port, host);

const address = server.transport.server?.address() as AddressInfo;
const url = `ws://${address.family === "IPv6" ? `[${address.address}]` : address.address}:${address.port}`;
console.log(`The room "island" is at ${url}\n`);

const reports = await Promise.all([runLooter(url, "West", -1), runLooter(url, "East", 1)]);
console.log(`\n${reports.join("\n\n")}\n\nThe server keeps running. Press Ctrl+C to stop it.`);
