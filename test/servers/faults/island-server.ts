// One of a game's processes, which makes no room until a join asks for one.
import { Server } from "@colyseus/core";
import { RedisDriver } from "@colyseus/redis-driver";
import { RedisPresence } from "@colyseus/redis-presence";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { gameRoom } from "../../support/game.ts";
import { freePort } from "../support/server-process.ts";
import { openStore } from "../support/stores.ts";

const { config, redis, name } = JSON.parse(process.env.GAME);
const [{ store }, port] = [await openStore(config), await freePort()];

class Island extends gameRoom({ store, template: "starter", world: { save: name } }) {
  autoDispose = true;
  /** Longer than Colyseus waits for another process to make a room. */
  async onCreate() {
    console.log(`created ${this.roomId}.`);
    await new Promise((done) => setTimeout(done, 2200));
  }
  onDispose() {
    return new Promise((done) => setTimeout(done, 300));
  }
}

const server = new Server({
  transport: new WebSocketTransport(),
  greet: false,
  presence: new RedisPresence(redis),
  driver: new RedisDriver(redis),
  publicAddress: `127.0.0.1:${port}`,
});
server.define(name, Island);
await server.listen(port, "127.0.0.1");
console.log(`port ${port}.`);
