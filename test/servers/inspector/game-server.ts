// With INSPECTOR set, a process that only serves the page. Without it, one with a game's room and a plain one.
// With SQLITE, that room saves in the file, and hears of mail only through Redis.
import { matchMaker, Room, Server } from "@colyseus/core";
import { RedisDriver } from "@colyseus/redis-driver";
import { RedisPresence } from "@colyseus/redis-presence";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { sqliteStore } from "colyseus-inventory/sqlite";
import { gameRoom } from "../../support/game.ts";

const { REDIS, INSPECTOR, SQLITE } = process.env;
const server = new Server({
  transport: new WebSocketTransport(),
  greet: false,
  presence: new RedisPresence(REDIS),
  driver: new RedisDriver(REDIS),
  selectProcessIdToCreateRoom: async () => matchMaker.processId,
  async express(app) {
    if (!INSPECTOR) return;
    const { inventoryInspector } = await import("colyseus-inventory/inspector");
    app.use("/staff/inventory", inventoryInspector({ authorize: () => true, timeoutMs: 10_000 }));
    app.use("/hasty", inventoryInspector({ authorize: () => true, timeoutMs: 100 }));
  },
});
server.define("game", gameRoom(SQLITE ? { store: sqliteStore(SQLITE), saving: { grantPollMs: 3_600_000 } } : {}));
server.define(
  "lobby",
  class extends Room {
    autoDispose = false;
  },
);
await server.listen(0, "127.0.0.1");
const create = async (name) => (await matchMaker.createRoom(name, {})).roomId;
const rooms = INSPECTOR ? {} : { game: await create("game"), lobby: await create("lobby") };
console.log(JSON.stringify({ port: server.transport.server.address().port, ...rooms }));
