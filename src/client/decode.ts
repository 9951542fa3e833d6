// From schema objects to the engine's records.
import type { InventorySchema, ItemSchema } from "../../schema/index.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { ItemDefinition } from "../catalog/definitions.ts";
import { type Inventory, type Item, placeAt, type Rotation } from "../engine/records.ts";
import { NO_STATE, stateFromText } from "../engine/state.ts";

export function kindOf(catalog: Catalog, { kind }: { readonly kind: number }): string {
  return (catalog.items[kind] as ItemDefinition).kind;
}

export function decodeItem(catalog: Catalog, id: string, entry: ItemSchema): Item {
  const { parent, container, x, y, rot, slot, quantity } = entry;
  const spot = slot === "" ? { x, y, rot: rot as Rotation } : { slot: /^\d+$/.test(slot) ? Number(slot) : slot };
  const place = placeAt(parent, container, spot);
  return Object.freeze({ id, kind: kindOf(catalog, entry), quantity, place, state: stateFromText(entry.state) });
}

export function decodeInventory(id: string, { template, maxWeight, unlockedSlots }: InventorySchema): Inventory {
  return Object.freeze({
    id,
    template,
    maxWeight: maxWeight < 0 ? null : maxWeight,
    unlockedSlots: stateFromText(unlockedSlots) as Inventory["unlockedSlots"],
    state: NO_STATE,
  });
}
