// What the manual's excerpts take for granted. A block with nothing before it must compile by itself.

/** By the name in `<!-- given: name -->`. The block becomes the body of a function, whose `this` is a `Self`. */
export const GIVEN_CODE = {
  engine: `
    import type * as api from "colyseus-inventory/engine";
    import type { Transaction } from "colyseus-inventory/engine";
    declare const catalog: api.Catalog, engine: api.InventoryEngine, alice: api.ContainerPlace;
    type Self = void;`,
  server: `
    import type * as api from "colyseus-inventory";
    import type { Client } from "colyseus";
    declare const catalog: api.Catalog, store: api.InventoryStore, options: api.CatalogOptions, order: { id: string };
    declare const inventory: api.RoomInventory, client: Client, openTheGate: () => void;
    type Self = void;`,
  room: `
    import type { MapSchema } from "@colyseus/schema";
    import type { Client, Room } from "colyseus";
    import type * as api from "colyseus-inventory";
    import { type Action, InventoryPlugin } from "colyseus-inventory";
    declare const catalog: api.Catalog, store: api.InventoryStore;
    declare const client: Client, world: api.World, inventoryId: string;
    interface Self extends Room<{ state: { players: MapSchema<api.Position> } }> {
      plugins: { inventory: api.RoomInventory };
      heal(client: Client, amount: number): void;
      inTown(client: Client): boolean;
    }`,
  client: `
    import type * as sdk from "@colyseus/sdk";
    import type * as api from "colyseus-inventory/client";
    declare const room: sdk.Room, inventory: api.InventoryClient, root: import("react-dom/client").Root;
    declare const itemId: string, swordId: string, bagId: string, otherSessionId: string;
    declare function draw(what: readonly api.Item[] | api.TradeState): void;
    type Self = void;`,
  test: `
    import type * as api from "colyseus-inventory";
    import { it } from "node:test";
    import type { Room } from "colyseus";
    interface Raid extends Room { plugins: { inventory: api.RoomInventory } }
    declare const colyseus: import("@colyseus/testing").ColyseusTestServer;
    declare function createEmptyStore(): Promise<api.InventoryStore & { close(): Promise<void> }>;
    type Self = void;`,
};

const plain = (...kinds) => kinds.map((kind) => ({ kind, name: kind }));
const stackable = (...kinds) =>
  plain(...kinds).map((item) => ({ ...item, tags: { "inventory/stackable": { maxStack: 50 } } }));
const chests = (...ids) => ids.map((id) => ({ id, containers: { main: { slots: 9 } } }));

/** By page: the definitions that its JSON names and does not show. */
export const GIVEN_DEFINITIONS = {
  "docs/crafting.md": {
    items: [...stackable("wood/oak", "nail", "coin"), ...plain("tool/hammer", "stool", "rope")],
    inventories: chests("workbench", "stall"),
  },
  "docs/loot.md": {
    items: [
      ...stackable("coin", "ore", "herb", "ruby"),
      { kind: "scope", name: "Scope", tags: { "equipment/slot": { slots: ["Sight"] } } },
      {
        kind: "rifle",
        name: "Rifle",
        tags: { "item/durability": {}, "inventory/storage": { containers: { rail: { equipment: ["Sight"] } } } },
      },
    ],
    inventories: chests("crate"),
    lootTables: [{ id: "gems", guaranteed: [{ kind: "ruby" }] }],
  },
};
