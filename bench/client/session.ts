// One real client in a room that patches only when it is told to, with a stopwatch around what the client does.

import type { AddressInfo } from "node:net";
import { schema, t } from "@colyseus/schema";
import { Client, type Room as SdkRoom } from "@colyseus/sdk";
import { definePlugins, matchMaker, Room, Server } from "colyseus";
import { type ConnectOptions, connectInventory, type InventoryClient } from "../../src/entries/client.ts";
import { InventoryPlugin, type InventoryPluginOptions, inventoryField, memoryStore } from "../../src/entries/server.ts";
import { median, PAUSED } from "../measure.ts";

export const Entity = schema({ x: t.number() });
const State = schema({ entities: t.map(Entity), inventory: inventoryField() });

type Options = Pick<InventoryPluginOptions, "catalog"> & Partial<InventoryPluginOptions>;

/** Microseconds. */
export interface PatchTime {
  /** The SDK's decoding alone. */
  readonly sdk: number;
  /** With the inventory client and its listeners. */
  readonly all: number;
}

export interface Game {
  readonly room: Room & { state: InstanceType<typeof State> };
  readonly plugin: InventoryPlugin;
  /** The server's address. */
  readonly url: string;
  join(): Promise<SdkRoom>;
}

export interface Session extends Game {
  readonly inventory: InventoryClient;
  readonly connection: SdkRoom;
  /** Sends what has changed, which must be something. */
  patch(): Promise<PatchTime>;
  /** The medians of some patches, each after a change. As many again come first, to warm up. */
  patches(count: number, change: (turn: number) => unknown): Promise<PatchTime>;
}

let server: Server | undefined;
let rooms = 0;

export async function startGame(options: Options): Promise<Game> {
  if (!server) {
    server = new Server({ greet: false, gracefullyShutdown: false });
    await server.listen(0, "127.0.0.1");
  }
  const address = server.transport.server?.address() as AddressInfo;
  const limits = { requestsPerSecond: Number.POSITIVE_INFINITY };
  const plugin = new InventoryPlugin({ store: memoryStore(), template: "player", limits, ...options });
  const name = `room${rooms++}`;
  server.define(
    name,
    class extends Room {
      override state = new State();
      override autoDispose = false;
      override patchRate = 1;
      override plugins = definePlugins([plugin]);
    },
  );
  const { roomId } = await matchMaker.createRoom(name, {});
  const room = matchMaker.getLocalRoomById(roomId) as Game["room"];
  const url = `ws://127.0.0.1:${address.port}`;
  return { room, plugin, url, join: () => new Client(url).joinById(roomId) };
}

function timePatches({ serializer }: SdkRoom, took: (microseconds: number) => void): void {
  const { patch } = serializer;
  serializer.patch = (...args) => {
    const start = performance.now();
    const result = patch.apply(serializer, args);
    took(1000 * (performance.now() - start));
    return result;
  };
}

export async function startSession(game: Game, options?: ConnectOptions): Promise<Session> {
  const connection = await game.join();
  let [sdk, arrived] = [0, (_: PatchTime): void => {}];
  timePatches(connection, (microseconds) => {
    sdk = microseconds;
  });
  const inventory = await connectInventory(connection, options);
  timePatches(connection, (all) => arrived({ sdk, all }));
  game.room.patchRate = PAUSED;
  const patch = (): Promise<PatchTime> =>
    new Promise((resolve) => {
      arrived = resolve;
      game.room.broadcastPatch();
    });
  const patches: Session["patches"] = async (count, change) => {
    const times: PatchTime[] = [];
    for (let turn = 0; turn < 2 * count; turn++) {
      await change(turn);
      times.push(await patch());
    }
    return medians(times.slice(count));
  };
  return { ...game, inventory, connection, patch, patches };
}

export function medians(times: readonly PatchTime[]): PatchTime {
  return { sdk: median(times.map(({ sdk }) => sdk)), all: median(times.map(({ all }) => all)) };
}

/** Microseconds. */
export function timeOf(work: () => unknown): number {
  const start = performance.now();
  work();
  return 1000 * (performance.now() - start);
}
