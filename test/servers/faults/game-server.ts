// A game's process, with one room and, if asked, a post room. It prints what the tests need to know, a JSON line each.
import { matchMaker, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { gameRoom, HERE } from "../../support/game.ts";
import { openStore } from "../support/stores.ts";
import { postRoom } from "./post-room.ts";

const { config, redis, save = false, saving, post } = JSON.parse(process.env.GAME);
const { store, close } = await openStore(config);
const print = (line) => console.log(JSON.stringify(line));

let beforeSave = Promise.resolve();
const gated = new Proxy(store, {
  get: (_, name) =>
    name === "save" ? (rows) => beforeSave.then(() => store.save(rows)) : (store[name].bind?.(store) ?? store[name]),
});

class Game extends gameRoom({ store: gated, saving, template: "starter", world: { save } }) {
  users = new Map();
  /** Whose message is being handled. */
  sender = undefined;

  onCreate() {
    const { inventory } = this.plugins;
    inventory.world.addChest({ id: "vault", template: "starter", position: HERE, save: true });
    if (save) {
      for (const id of ["left", "right"]) inventory.world.addChest({ id, template: "starter", position: HERE });
      inventory.world.addItem({ id: "coins", kind: "coin", quantity: 250, position: HERE });
      inventory.world.addItem({ id: "bag", kind: "bag", position: HERE });
    }
    inventory.on("commit", () => this.sender && print({ commit: this.sender, items: this.everything() }));
    inventory.on("undone", ({ changes }) => print({ undone: changes.length }));
  }

  onJoin(client, { user }) {
    this.users.set(client.sessionId, user);
    client.ref.prependListener("message", () => {
      this.sender = user;
      queueMicrotask(() => {
        this.sender = undefined;
      });
    });
  }

  onLeave(client) {
    this.users.delete(client.sessionId);
  }

  everything() {
    const { inventory } = this.plugins;
    const ids = new Set([
      ...[...this.users.keys()].map((sessionId) => inventory.player(sessionId).id),
      ...inventory.world.chests().flatMap((chest) => chest.inventory ?? []),
      ...inventory.world.worldItems().map(({ id }) => inventory.inventoryOf(id).id),
    ]);
    const rows = [...ids].flatMap((id) => inventory.items(id));
    return rows.map(({ id, kind, quantity, place }) => [id, kind, quantity, ...Object.values(place)].join(" ")).sort();
  }
}

const scaling = redis && {
  presence: new (await import("@colyseus/redis-presence")).RedisPresence(redis),
  driver: new (await import("@colyseus/redis-driver")).RedisDriver(redis),
  selectProcessIdToCreateRoom: async () => matchMaker.processId,
};
const server = new Server({ transport: new WebSocketTransport(), greet: false, ...scaling });
server.onShutdown(close);
server.define("game", Game);
server.define("post", postRoom(store));
await server.listen(0, "127.0.0.1");
const room = matchMaker.getLocalRoomById((await matchMaker.createRoom("game", {})).roomId);

let openGate = () => {};
const commands = {
  everything: () => room.everything(),
  holdSaves() {
    ({ promise: beforeSave, resolve: openGate } = Promise.withResolvers());
  },
  resumeSaves: () => openGate(),
  /** Makes items that are still unsaved when the shutdown begins. */
  giveAndShutDown() {
    const { inventory } = room.plugins;
    commands.holdSaves();
    for (const sessionId of room.users.keys()) inventory.add("gem", { parent: inventory.player(sessionId).id });
    inventory.world.addItem({ kind: "gem", position: HERE });
    room.onDispose = (
      (dispose) => () =>
        setImmediate(openGate) && dispose()
    )(room.onDispose);
    process.kill(process.pid, "SIGTERM");
  },
};
process.on("message", (name) => process.send({ answers: name, result: commands[name]() }));
const rooms = { game: room.roomId, post: post && (await matchMaker.createRoom("post", {})).roomId };
print({ ready: { port: server.transport.server.address().port, rooms, processId: matchMaker.processId } });
