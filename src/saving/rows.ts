// The stored format: how records become rows, and back.

import type { Catalog } from "../catalog/catalog.ts";
import type { InventoryTemplate, ItemDefinition, Size } from "../catalog/definitions.ts";
import { deepFreeze } from "../catalog/json.ts";
import type { Kind, TemplateId } from "../catalog/names.ts";
import { BLANK_INVENTORY, type Inventory, type Item, type Place, placeAt } from "../engine/records.ts";
import { type InventoryRow, type ItemRow, STORED_FORMAT } from "../stores/store.ts";
import { ownerOf } from "./keys.ts";
import { INBOX_FIELD, LEASE_FIELD } from "./lease.ts";
import { toStoredState } from "./stored-state.ts";

/**
 * `maxWeight` is there only if it was set at run time, so that a change to the template reaches everyone else.
 * `belongsTo` is there only for an extra inventory, whose key does not hold its owner's main one.
 */
export interface InventoryData extends Partial<Omit<Inventory, "id">> {
  readonly format: number;
  readonly template: TemplateId;
}

export function parseVersioned<Data extends { readonly format: number }>(text: string): Data {
  const data: Data = JSON.parse(text);
  if (data.format <= STORED_FORMAT) return data;
  throw new Error(
    `The data has format ${data.format}, and this version reads up to ${STORED_FORMAT}. Upgrade colyseus-inventory.`,
  );
}

export function toInventoryRow(
  catalog: Catalog,
  key: string,
  { id, maxWeight, belongsTo, ...inventory }: Inventory,
): InventoryRow {
  const { [LEASE_FIELD]: _, [INBOX_FIELD]: __, ...state } = inventory.state;
  const ownLimit = maxWeight !== catalog.template(inventory.template)?.maxWeight;
  const data: InventoryData = {
    format: STORED_FORMAT,
    ...inventory,
    state,
    ...(ownLimit && { maxWeight }),
    ...(belongsTo !== null && ownerOf(key) !== key && { belongsTo }),
  };
  return { id, key, data: JSON.stringify(data) };
}

export function toInventory(
  catalog: Catalog,
  { id, key }: InventoryRow,
  data: InventoryData,
  template: InventoryTemplate,
): Inventory {
  const { format, maxWeight = template.maxWeight, examined = [], state, ...rest } = data;
  const renamed = new Set(examined.map((kind) => (catalog.renamedKinds.get(kind) ?? kind) as Kind));
  const record = { id, ...BLANK_INVENTORY, ...rest, template: template.id, maxWeight, examined: [...renamed].sort() };
  return deepFreeze({ ...record, state: { ...state, [LEASE_FIELD]: key } });
}

export function toItemRow(catalog: Catalog, key: string, inventory: string, item: Item): ItemRow {
  const { id, kind, quantity } = item;
  const { version } = catalog.definition(kind) as ItemDefinition;
  const place = JSON.stringify({ ...item.place, ...catalog.sizeOf(item) });
  return { id, key, inventory, kind, version, quantity, place, state: toStoredState(catalog, item.state, kind) };
}

/** With the size that the item had, which tells a load which of two overlapping items has grown. */
export function parsePlace(text: string): { place: Place; size: Size } {
  const stored: Place & Size = JSON.parse(text);
  return { place: placeAt(stored.parent, stored.container, stored), size: stored };
}
