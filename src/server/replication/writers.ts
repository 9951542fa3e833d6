// From the engine's records to schema objects. Assigning a field its present value sends nothing.
// A writer may be called for what has just ceased to exist: its entry is about to be removed from every view.
import type { MapSchema } from "@colyseus/schema";
import {
  ChestSchema,
  EquipmentSchema,
  InventorySchema,
  ItemSchema,
  PlayerSchema,
  UnavailableSchema,
  WorldItemSchema,
} from "../../../schema/index.ts";
import type { Position } from "../../catalog/definitions.ts";
import type { ItemNode } from "../../engine/nodes.ts";
import { stateToText } from "../../engine/state.ts";
import type { Session } from "../players/session.ts";
import type { RoomEngine } from "../room-engine.ts";
import type { Sites } from "../world/sites.ts";
import type { Writer } from "./shelf.ts";

type Sessions = ReadonlyMap<string, Session>;

function writeItems(
  { tree, catalog }: RoomEngine,
  map: MapSchema<ItemSchema>,
  itemIds: Iterable<string>,
  belongs: (node: ItemNode) => boolean,
): void {
  for (const id of itemIds) {
    const node = tree.items.get(id);
    if (!node || !belongs(node)) {
      map.delete(id);
      continue;
    }
    const { kind, quantity, place, state } = node.record;
    const entry = map.get(id) ?? new ItemSchema();
    entry.kind = catalog.kindNumber(kind);
    entry.quantity = quantity;
    entry.parent = place.parent;
    entry.container = place.container;
    entry.x = place.x ?? 0;
    entry.y = place.y ?? 0;
    entry.rot = place.rot ?? 0;
    entry.slot = String(place.slot ?? "");
    entry.state = stateToText(state);
    map.set(id, entry);
  }
}

function writePosition(entry: WorldItemSchema | ChestSchema, { x, y, z = 0 }: Position): void {
  [entry.x, entry.y, entry.z] = [x, y, z];
}

function keepOnly(map: Map<string, unknown>, keys: { has(key: string): boolean }): void {
  for (const key of [...map.keys()]) if (!keys.has(key)) map.delete(key);
}

export function inventoryWriter(engine: RoomEngine): Writer<InventorySchema> {
  return {
    create: () => new InventorySchema(),
    mapsOf: ({ items }) => [items],
    write(entry, id, itemIds = engine.items(id).map((item) => item.id)) {
      const root = engine.tree.inventories.get(id);
      if (!root) return;
      entry.template = root.record.template;
      entry.maxWeight = root.record.maxWeight ?? -1;
      entry.unlockedSlots = stateToText(root.record.unlockedSlots);
      writeItems(engine, entry.items, itemIds, (node) => node.root === root);
    },
  };
}

export function equipmentWriter(engine: RoomEngine, sessions: Sessions): Writer<EquipmentSchema> {
  return {
    create: () => new EquipmentSchema(),
    mapsOf: ({ items }) => [items],
    write(entry, sessionId, itemIds) {
      const root = engine.tree.inventories.get(sessions.get(sessionId)?.inventory ?? "");
      const shown = root?.containers.filter(({ definition }) => definition.public) ?? [];
      const ids = itemIds ?? shown.flatMap(({ members }) => [...members].map(({ record }) => record.id));
      writeItems(engine, entry.items, ids, ({ home }) => shown.some((container) => container === home));
    },
  };
}

export function playerWriter(sessions: Sessions): Writer<PlayerSchema> {
  return {
    create: () => new PlayerSchema(),
    mapsOf: ({ opened, openedChests, unavailable }) => [opened, openedChests, unavailable],
    write(entry, sessionId) {
      const session = sessions.get(sessionId);
      if (!session) return;
      entry.inventory = session.inventory;
      entry.inbox = session.inbox;
      keepOnly(entry.opened, session.opened);
      keepOnly(entry.openedChests, { has: (id) => session.opened.get(id)?.chest !== undefined });
      for (const [id, { access, chest }] of session.opened) {
        entry.opened.set(id, access);
        if (chest !== undefined) entry.openedChests.set(id, chest);
      }
      const unavailable = new Map(session.unavailable.map((item) => [item.id, item]));
      keepOnly(entry.unavailable, unavailable);
      for (const [id, { kind, quantity }] of unavailable) {
        if (!entry.unavailable.has(id)) entry.unavailable.set(id, new UnavailableSchema({ kind, quantity }));
      }
    },
  };
}

export function worldItemWriter({ catalog }: RoomEngine, sites: Sites | undefined): Writer<WorldItemSchema> {
  return {
    create: () => new WorldItemSchema(),
    write(entry, id) {
      const item = sites?.worldItem(id);
      if (!item) return;
      entry.kind = catalog.kindNumber(item.kind);
      entry.quantity = item.quantity;
      entry.state = stateToText(item.state);
      writePosition(entry, item.position);
    },
  };
}

export function chestWriter(sites: Sites | undefined): Writer<ChestSchema> {
  return {
    create: () => new ChestSchema(),
    write(entry, inventoryId) {
      const site = sites?.byInventory.get(inventoryId);
      if (!site?.chest) return;
      entry.id = site.chest.id;
      entry.template = site.chest.template;
      writePosition(entry, site.position);
    },
  };
}
