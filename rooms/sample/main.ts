// The sample server: one island, and the page in demo/ that plays on it.

import type { AddressInfo } from "node:net";
import { type Client, matchMaker, Server } from "colyseus";
import { loadCatalog, SavedInventories } from "colyseus-inventory";
import { createLootRoom, type Walker } from "colyseus-inventory/rooms";
import { sqliteStore } from "colyseus-inventory/sqlite";
import { whet } from "./actions.ts";
import { FAVOUR_TAGS } from "./favour.ts";
import { ashore, REACH, TRADE_REACH } from "./island.ts";
import { lookout } from "./lookout.ts";
import { buildPage } from "./page.ts";
import { createPostOffice } from "./post-office.ts";
import { gearNeedsFavour, shrine } from "./shrine.ts";
import { showStorehouse } from "./storehouse.ts";

const { PORT, HOST, SEED, DATABASE } = process.env;
const host = HOST || "127.0.0.1";
const port = Number(PORT || 2567);
if (!Number.isInteger(port) || port < 0 || port > 65535)
  throw new Error(`PORT must be from 0 to 65535, not "${PORT}".`);

const catalog = await loadCatalog(new URL("../../definitions", import.meta.url), { publicTags: FAVOUR_TAGS });
const page = await buildPage(catalog);
const store = sqliteStore(DATABASE || "inventory.db");
const post = createPostOffice(new SavedInventories({ catalog, store }));

let arrivals = 0;
const LootRoom = createLootRoom({
  catalog,
  store,
  template: "castaway",
  // The world is saved, so what players drop or leave in a chest outlasts the server. Its spawners refill it.
  world: { save: "island", reach: REACH, sight: 30, seed: SEED, maxItems: 1000 },
  trade: { reach: TRADE_REACH },
  actions: [whet],
  rules: [gearNeedsFavour],
  modules: [shrine, lookout, post.module],
  parcels: post.parcels,
  // Sellers are known by their addresses, and collect what they have earned at the mailbox.
  market: { currency: "money/coin", fee: 0.05, seller: post.parcels.sender },
  veto: post.veto,
  speed: 6,
  // Steps of the golden angle keep newcomers from standing on each other.
  start: () => ({ x: 1.4 * Math.cos(2.4 * arrivals), y: 0.7 * Math.sin(2.4 * arrivals++) }),
  confine: ashore,
});

class Island extends LootRoom {
  override onJoin(client: Client): void {
    super.onJoin?.(client);
    const { look } = this.state.walkers.get(client.sessionId) as Walker;
    void this.plugins.inventory.module(post.module).register(client.sessionId, look);
  }

  override onBeforePatch(): void {
    showStorehouse(this.plugins.inventory);
  }
}

const server = new Server({ greet: false, express: (app) => void app.use(page) });
// A saved world has one room at a time. It opens before anyone can join and stays open, so no two joins race to make it.
server.define("island", Island).on("create", (room) => {
  room.autoDispose = false;
});
server.onShutdown(() => store.close());
await matchMaker.onReady;
await matchMaker.createRoom("island", {});
await server.listen(port, host);

const address = server.transport.server?.address() as AddressInfo;
const url = `http://${address.family === "IPv6" ? `[${address.address}]` : address.address}:${address.port}/`;
console.log(`Play at ${url}\nA second tab is a second player. Press Ctrl+C to stop.`);
