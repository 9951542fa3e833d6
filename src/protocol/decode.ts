// From schema objects to the engine's records.

import type { HeldItemSchema, InventorySchema, ItemSchema } from "../../schema/index.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { ItemDefinition, ItemState } from "../catalog/definitions.ts";
import { rememberDerived } from "../catalog/derive.ts";
import { deepFreeze } from "../catalog/json.ts";
import type { Kind, SlotName, TemplateId } from "../catalog/names.ts";
import { type Inventory, placeAt, type Rotation } from "../engine/records.ts";
import { NO_STATE, stateFromText } from "../engine/state.ts";
import type { HeldItem, WornItem } from "./records.ts";

type ItemFields = Pick<HeldItemSchema, "kind" | "quantity" | "state" | "derived" | "parts">;

function kindOf(catalog: Catalog, kind: number): Kind {
  return (catalog.items[kind] as ItemDefinition).kind;
}

/** The schema objects that an entry's snapshot is made from. */
export function partsOf(entry: object): object[] {
  const { state } = entry as Partial<ItemFields>;
  return state ? [entry, state, ...state.values()] : [entry];
}

function decodeState({ state: fields, derived }: ItemFields): ItemState {
  if (!fields?.size && !derived) return NO_STATE;
  const sorted = [...(fields ?? [])].sort(([a], [b]) => (a < b ? -1 : 1));
  const state = deepFreeze(Object.fromEntries(sorted.map(([field, { json }]) => [field, JSON.parse(json)])));
  if (derived) rememberDerived(state, deepFreeze(JSON.parse(derived)));
  return state;
}

export function decodeItemFields(catalog: Catalog, id: string, entry: ItemFields): HeldItem {
  const item = { id, kind: kindOf(catalog, entry.kind), quantity: entry.quantity, state: decodeState(entry) };
  return entry.parts ? { ...item, parts: deepFreeze(JSON.parse(entry.parts)) } : item;
}

export function decodeItem(catalog: Catalog, id: string, entry: ItemSchema): WornItem {
  const { parent, container, x, y, rot = 0, slot = "" } = entry;
  const spot =
    slot === "" ? { x, y, rot: rot as Rotation } : { slot: /^\d+$/.test(slot) ? Number(slot) : (slot as SlotName) };
  const { kind, quantity, state, parts } = decodeItemFields(catalog, id, entry);
  const item = { id, kind, quantity, place: placeAt(parent, container, spot), state };
  return Object.freeze(parts ? { ...item, parts } : item);
}

export function decodeInventory(catalog: Catalog, id: string, entry: InventorySchema): Inventory {
  const examined = [...(entry.examined?.keys() ?? [])].map((kind) => kindOf(catalog, Number(kind)));
  return Object.freeze({
    id,
    template: entry.template as TemplateId,
    maxWeight: entry.maxWeight < 0 ? null : entry.maxWeight,
    unlockedSlots: stateFromText(entry.unlockedSlots) as Inventory["unlockedSlots"],
    belongsTo: entry.belongsTo || null,
    quickSlots: Object.freeze(Object.fromEntries(entry.quickSlots ?? [])),
    hand: entry.hand || null,
    examined: Object.freeze(examined.sort()),
    cooldowns: stateFromText(entry.cooldowns) as Inventory["cooldowns"],
    ...(entry.work && { work: stateFromText(entry.work) }),
    state: NO_STATE,
  });
}
