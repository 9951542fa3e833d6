// What one patch costs a room in which 100 players, on real sockets, all keep moving.

import type { AddressInfo } from "node:net";
import { schema } from "@colyseus/schema";
import { Client } from "@colyseus/sdk";
import { definePlugins, matchMaker, Room, Server } from "colyseus";
import { connectInventory } from "../../src/entries/client.ts";
import {
  createCatalog,
  InventoryPlugin,
  inventoryField,
  memoryStore,
  type Position,
  type World,
} from "../../src/entries/server.ts";
import { median, PAUSED } from "../measure.ts";
import { type Table, time } from "../report.ts";

interface Case {
  readonly items: number;
  readonly sight: number;
  /** They all move in every patch, among the players. */
  readonly actors?: number;
}

const PLAYERS = 100;
const ITEMS_PER_SQUARE_UNIT = 0.02;
/** The players stay in a square of this side, in the middle of every map. */
const PLAY_AREA = 180;
const STEP = 0.4;
const [WARM_UP, PATCHES] = [100, 300];

const CASES: readonly Case[] = [
  { items: 2000, sight: 30 },
  { items: 20_000, sight: 30 },
  { items: 100_000, sight: 30 },
  { items: 20_000, sight: 15 },
  { items: 20_000, sight: 60 },
  { items: 20_000, sight: 30, actors: 1000 },
];

const GUARD = { id: "guard", containers: { belt: { slots: 2, public: true } }, startingItems: [{ kind: "stone" }] };
const State = schema({ inventory: inventoryField() });

/** Each player walks a circle of their own. */
function positionOf(player: number, patch: number): Position {
  const [spacing, radius] = [PLAY_AREA / 10, 20];
  const angle = player + (patch * STEP) / radius;
  return {
    x: ((player % 10) - 4.5) * spacing + radius * Math.cos(angle),
    y: (Math.floor(player / 10) - 4.5) * spacing + radius * Math.sin(angle),
  };
}

/** Ten actors walk each player's circle, spread around it. */
function positionOfActor(actor: number, patch: number): Position {
  return positionOf(actor % PLAYERS, patch + 31 * Math.ceil((actor + 1) / PLAYERS));
}

function roomFor({ items, sight }: Case, clock: { patch: number }): new () => Room {
  const half = Math.sqrt(items / ITEMS_PER_SQUARE_UNIT) / 2;
  const area = { from: { x: -half, y: -half }, to: { x: half, y: half } };
  const catalog = createCatalog({
    items: [{ kind: "stone", name: "Stone" }],
    inventories: [{ id: "player", containers: { main: { slots: 10 } } }, GUARD],
    spawners: Array.from({ length: items / 1000 }, (_, id) => ({ id: `s${id}`, area, kind: "stone", maxAlive: 1000 })),
  });
  return class extends Room {
    override state = new State();
    readonly numbers = new Map<string, number>();
    override plugins = definePlugins([
      new InventoryPlugin({
        catalog,
        store: memoryStore(),
        template: "player",
        world: {
          save: false,
          seed: 1,
          reach: 2,
          sight,
          maxItems: items,
          position: ({ sessionId }) => positionOf(this.numbers.get(sessionId) ?? 0, clock.patch),
        },
      }),
    ]);

    override onJoin({ sessionId }: { sessionId: string }): void {
      this.numbers.set(sessionId, this.numbers.size);
    }
  };
}

async function measure(server: Server, url: string, each: Case): Promise<Table[number]> {
  const [name, clock] = [`${each.items}-${each.sight}-${each.actors}`, { patch: 0 }];
  server.define(name, roomFor(each, clock));
  const { roomId } = await matchMaker.createRoom(name, {});
  const room = matchMaker.getLocalRoomById(roomId);
  const join = async () => connectInventory(await new Client(url).joinById(roomId));
  const clients = await Promise.all(Array.from({ length: PLAYERS }, join));

  const { world } = (room.plugins as { inventory: { world: World } }).inventory;
  const actors = Array.from({ length: each.actors ?? 0 }, (_, actor) => `guard-${actor}`);
  for (const id of actors) world.addActor({ id, template: "guard", position: { x: 0, y: 0 } });

  room.patchRate = PAUSED;
  const times: number[] = [];
  for (clock.patch = 1; clock.patch <= WARM_UP + PATCHES; clock.patch++) {
    const start = performance.now();
    for (const [actor, id] of actors.entries()) world.moveActor(id, positionOfActor(actor, clock.patch));
    room.broadcastPatch();
    times.push(performance.now() - start);
    await new Promise(setImmediate);
  }
  const inSight = clients.reduce((sum, client) => sum + client.worldItems().length, 0) / PLAYERS;
  const actorsInSight = clients.reduce((sum, client) => sum + client.actors().length, 0) / PLAYERS;
  await room.disconnect();
  return {
    "Items on the map": each.items.toLocaleString("en"),
    "`sight`": each.sight,
    "Items that a player sees": Math.round(inSight),
    "Moving actors": actors.length.toLocaleString("en"),
    "Actors that a player sees": Math.round(actorsInSight),
    Patch: time(1000 * median(times.slice(WARM_UP))),
  };
}

export async function world(): Promise<Table> {
  const server = new Server({ greet: false, gracefullyShutdown: false });
  await server.listen(0, "127.0.0.1");
  const address = server.transport.server?.address() as AddressInfo;
  const rows: Table = [];
  for (const each of CASES) rows.push(await measure(server, `ws://127.0.0.1:${address.port}`, each));
  return rows;
}
