// From the engine's records to schema objects. Assigning a field its present value sends nothing.
// A writer may be called for what has just ceased to exist: its entry is about to be removed from every view.
import {
  EquipmentSchema,
  HeldItemSchema,
  InventorySchema,
  OpenedSchema,
  PlayerSchema,
  UnavailableSchema,
} from "../../../schema/index.ts";
import type { Change } from "../../engine/changes.ts";
import type { Inventory, Place } from "../../engine/records.ts";
import { stateToText } from "../../engine/state.ts";
import type { SavingEngine } from "../../saving/saving-engine.ts";
import type { Session } from "../players/session.ts";
import type { Writer } from "./replicated-map.ts";
import { writeItemFields, writeItems, writeMap, writeParts } from "./write-items.ts";

type Sessions = ReadonlyMap<string, Session>;

export function inventoryWriter(engine: SavingEngine): Writer<InventorySchema> {
  const { catalog } = engine;
  /** The record that each entry shows. Most writes are for items alone. */
  const shown = new WeakMap<InventorySchema, Inventory>();
  const writeRecord = (entry: InventorySchema, record: Inventory, before: Inventory | undefined): void => {
    entry.template = record.template;
    entry.maxWeight = record.maxWeight ?? -1;
    entry.unlockedSlots = stateToText(record.unlockedSlots);
    entry.belongsTo = record.belongsTo ?? "";
    entry.hand = record.hand ?? "";
    entry.cooldowns = stateToText(record.cooldowns);
    if (record.work !== before?.work) entry.work = record.work ? stateToText(record.work) : "";
    writeMap(entry.quickSlots, Object.entries(record.quickSlots));
    if (record.examined === before?.examined) return;
    const examined = record.examined.map((kind) => catalog.kindNumber(kind)).filter((number) => number >= 0);
    writeMap(
      entry.examined,
      examined.map((number) => [String(number), true]),
    );
  };
  return {
    create: () => new InventorySchema(),
    write(entry, id, itemIds = engine.items(id).map((item) => item.id)) {
      const root = engine.tree.inventories.get(id);
      if (!root) return;
      const before = shown.get(entry);
      if (before !== root.record) {
        writeRecord(entry, root.record, before);
        shown.set(entry, root.record);
      }
      writeItems(engine, entry.items, itemIds, (node) => node.root === root, "inside");
    },
  };
}

/** Whether a change can show in what others see of an inventory. */
export function showsInGear({ tree }: SavingEngine, inventory: string, change: Change): boolean {
  const root = tree.inventories.get(inventory);
  if (!root || change.type === "inventory" || root.record.hand === change.item.id) return true;
  const isPublic = ({ parent, container }: Place): boolean =>
    parent === inventory &&
    root.containers.some(({ definition }) => definition.public && definition.name === container);
  return isPublic(change.item.place) || (change.type === "moved" && isPublic(change.before.place));
}

/** A key is a session id, or the id of an inventory that is no player's. */
export function equipmentWriter(engine: SavingEngine, sessions: Sessions): Writer<EquipmentSchema> {
  return {
    create: () => new EquipmentSchema(),
    write(entry, key, itemIds) {
      const root = engine.tree.inventories.get(sessions.get(key)?.inventory ?? key);
      const shown = root?.containers.filter(({ definition }) => definition.public) ?? [];
      const ids =
        itemIds ??
        new Set([...entry.items.keys(), ...shown.flatMap(({ members }) => members.map(({ record }) => record.id))]);
      writeItems(engine, entry.items, ids, ({ home }) => shown.some((container) => container === home), "outside");
      const held = engine.item(root?.record.hand ?? "");
      const heldEntry = held && (entry.hand.get(held.id) ?? new HeldItemSchema());
      if (held && heldEntry) {
        writeItemFields(engine.catalog, heldEntry, held);
        writeParts(engine, heldEntry, held.id);
      }
      writeMap(entry.hand, held && heldEntry ? [[held.id, heldEntry]] : []);
    },
  };
}

export function playerWriter(sessions: Sessions): Writer<PlayerSchema> {
  return {
    create: () => new PlayerSchema(),
    write(entry, sessionId) {
      const session = sessions.get(sessionId);
      if (!session) return;
      entry.inventory = session.inventory;
      entry.inbox = session.inbox;
      if (session.handled || entry.handled) entry.handled = session.handled;
      const opened = [...session.opened].map(
        ([id, { access, chest = "", bag = "" }]) =>
          [id, (entry.opened.get(id) ?? new OpenedSchema()).assign({ access, chest, bag })] as const,
      );
      writeMap(entry.opened, opened);
      const unavailable = session.unavailable.map(
        ({ id, kind, quantity }) =>
          [id, entry.unavailable.get(id) ?? new UnavailableSchema({ kind, quantity })] as const,
      );
      writeMap(entry.unavailable, unavailable);
    },
  };
}
