// A server on the loopback address, with rooms and clients in the same process.
import type { AddressInfo } from "node:net";
import { schema } from "@colyseus/schema";
import { Client, type Room as Connection } from "@colyseus/sdk";
import { definePlugins, matchMaker, Room, Server } from "colyseus";
import { InventoryPlugin, type InventoryPluginOptions, inventoryField, memoryStore } from "../../src/entries/server.ts";
import { catalog } from "./game.ts";

export const HERE = { x: 0, y: 0 };
const State = schema({ inventory: inventoryField() });

export const server = new Server({ greet: false });
await server.listen(0, "127.0.0.1");
export const url = `ws://127.0.0.1:${(server.transport.server?.address() as AddressInfo | undefined)?.port}`;

export interface Game {
  readonly room: Room;
  readonly plugin: InventoryPlugin;
  /** Resolves when the first state has come. */
  join(user: string): Promise<Connection>;
  close(): Promise<unknown>;
}

/** Colyseus keeps a room's class, so all share one, which must hold on to nothing of theirs. */
let nextPlugin: InventoryPlugin | undefined;

class BenchRoom extends Room {
  override state = new State();
  override autoDispose = false;
  override plugins = definePlugins([nextPlugin as InventoryPlugin]);

  override onAuth(_client: unknown, { user }: { user: string }): object {
    return { id: user };
  }
}
server.define("bench", BenchRoom);

export async function startGame(options: Partial<InventoryPluginOptions> = {}): Promise<Game> {
  const world = { save: "bench", reach: 2, sight: 30, position: () => HERE };
  const plugin = new InventoryPlugin({ catalog, store: memoryStore(), template: "grid", trade: {}, world, ...options });
  nextPlugin = plugin;
  const { roomId } = await matchMaker.createRoom("bench", {});
  nextPlugin = undefined;
  const room = matchMaker.getLocalRoomById(roomId);
  const leaving: Promise<unknown>[] = [];
  const join = async (user: string): Promise<Connection> => {
    const connection = await new Client(url).joinById(roomId, { user });
    leaving.push(new Promise((resolve) => connection.onLeave.once(resolve)));
    await new Promise((resolve) => connection.onStateChange.once(resolve));
    return connection;
  };
  return { room, plugin, join, close: () => Promise.all([room.disconnect(), ...leaving]) };
}
