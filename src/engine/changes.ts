import type { Inventory, Item } from "./records.ts";

interface OfItem {
  /** The item after the transaction or, if it was removed, before. */
  readonly item: Item;
  /** The id of the inventory that holds it, or that held it last. */
  readonly inventory: string;
  /** The `reason` that the verb was given, or else the verb's name. */
  readonly reason: string;
}

/** An item was made, or split off a stack. */
export interface ItemAdded extends OfItem {
  readonly type: "added";
}

/** An item was destroyed, or merged whole into a stack. */
export interface ItemRemoved extends OfItem {
  readonly type: "removed";
}

/** An item has a new place, or its bag took it to another inventory. */
export interface ItemMoved extends OfItem {
  readonly type: "moved";
  readonly before: Item;
  /** The id of the inventory that held it before. */
  readonly from: string;
}

/** An item has a new quantity, state or kind, or its contents gave it a new size or weight. */
export interface ItemChanged extends OfItem {
  readonly type: "changed";
  readonly before: Item;
}

/** An inventory was created (no `before`), deleted (no `after`), or had a field changed. */
export interface InventoryChanged {
  readonly type: "inventory";
  readonly inventory: string;
  readonly before?: Inventory;
  readonly after?: Inventory;
}

/** The net effect of a transaction on one thing. An item that both moved and changed has two. */
export type Change = ItemAdded | ItemRemoved | ItemMoved | ItemChanged | InventoryChanged;

/** Records to put in place, by id. Undefined deletes. */
export interface Records {
  readonly inventories: ReadonlyMap<string, Inventory | undefined>;
  readonly items: ReadonlyMap<string, Item | undefined>;
}

/** The records that take back some changes, given oldest first. */
export function recordsBefore(changes: readonly Change[]): Records {
  const inventories = new Map<string, Inventory | undefined>();
  const items = new Map<string, Item | undefined>();
  for (const change of changes.toReversed()) {
    if (change.type === "inventory") inventories.set(change.inventory, change.before);
    else if (change.type === "added") items.set(change.item.id, undefined);
    else items.set(change.item.id, change.type === "removed" ? change.item : change.before);
  }
  return { inventories, items };
}

export function inventoriesTouched(changes: readonly Change[]): Set<string> {
  const ids = new Set<string>();
  for (const change of changes) {
    ids.add(change.inventory);
    if (change.type === "moved") ids.add(change.from);
  }
  return ids;
}
