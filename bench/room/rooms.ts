// The rooms that are measured. Each player has 200 items in a grid, in ours and in the bare one alike.
import type { AddressInfo } from "node:net";
import { StateView, schema, t } from "@colyseus/schema";
import { type Client, definePlugins, matchMaker, Room, Server } from "colyseus";
import {
  createCatalog,
  InventoryPlugin,
  type InventoryPluginOptions,
  inventoryField,
  memoryStore,
} from "../../src/entries/server.ts";
import { GRID, ITEMS, type Move } from "./load.ts";

const KINDS = Array.from({ length: 20 }, (_, index) => `goods/${index}`);

export const catalog = createCatalog({
  items: [
    ...KINDS.map((kind) => ({ kind, name: kind, weight: 100 })),
    { kind: "ammo", name: "Ammo", tags: { "inventory/stackable": { maxStack: 60 } } },
    { kind: "bag", name: "Bag", tags: { "inventory/storage": { grid: { w: 4, h: 4 } } } },
  ],
  inventories: [
    { id: "empty", containers: { main: { slots: 10 } } },
    {
      id: "player",
      maxWeight: 100_000,
      containers: { main: { grid: GRID } },
      startingItems: KINDS.map((kind) => ({ kind, quantity: ITEMS / KINDS.length })),
    },
  ],
});

const State = schema({ inventory: inventoryField() });

export class OurRoom extends Room {
  static options: Partial<InventoryPluginOptions> = {};
  override state = new State();
  override autoDispose = false;
  override plugins = definePlugins([
    new InventoryPlugin({
      catalog,
      store: memoryStore(),
      template: "player",
      owner: ({ sessionId }) => sessionId,
      limits: { requestsPerSecond: 10_000 },
      ...OurRoom.options,
    }),
  ]);
}

const BareItem = schema({ x: t.number(), y: t.number() });
const BareInventory = schema({ items: t.map(BareItem) });
const BareState = schema({ inventories: t.map(BareInventory).view() });

/** The floor: a request sets one field that only its sender sees, and nothing is checked or saved. */
export class BareRoom extends Room {
  override state = new BareState();
  override autoDispose = false;

  override onCreate(): void {
    this.onMessage("inventory:request", ({ sessionId }: Client, [seq, , , { item }]: Move) => {
      const entry = this.state.inventories.get(sessionId)?.items.get(item);
      if (entry) entry.x = seq % 128;
      return { ok: entry !== undefined };
    });
  }

  override onJoin(client: Client): void {
    const inventory = new BareInventory();
    for (let index = 0; index < ITEMS; index++) inventory.items.set(`1.${index}`, new BareItem({ x: 0, y: 0 }));
    this.state.inventories.set(client.sessionId, inventory);
    client.view = new StateView();
    client.view.add(inventory);
  }
}

export async function listen(): Promise<string> {
  const server = new Server({ greet: false, gracefullyShutdown: false });
  server.define("ours", OurRoom);
  server.define("bare", BareRoom);
  await server.listen(0, "127.0.0.1");
  const address = server.transport.server?.address() as AddressInfo;
  return `ws://127.0.0.1:${address.port}`;
}

async function create(name: string): Promise<Room> {
  return matchMaker.getLocalRoomById((await matchMaker.createRoom(name, {})).roomId);
}

export function ourRoom(options: Partial<InventoryPluginOptions> = {}): Promise<OurRoom> {
  OurRoom.options = options;
  return create("ours") as Promise<OurRoom>;
}

export function bareRoom(): Promise<BareRoom> {
  return create("bare") as Promise<BareRoom>;
}
