// What `export` gives and `import` takes. It is plain JSON.

import type { ItemState, ItemTree } from "../../catalog/definitions.ts";
import type { JsonObject } from "../../catalog/json.ts";
import type { TemplateId } from "../../catalog/names.ts";
import type { Inventory } from "../../engine/records.ts";

/** An export adds these fields only to the rare items that need them. */
export interface ExportedItem extends ItemTree {
  readonly state?: ItemState;
  readonly contents?: readonly ExportedItem[];
  /** Its definition's version, if the catalog cannot make it. It is then imported as it is, and waits in the store. */
  readonly version?: number;
  /** Fields of its state that stay hidden from clients, though none of its fragments knows them. */
  readonly serverOnly?: readonly string[];
}

/** An item's index in `items`, and then in each bag's `contents`. */
export type ItemPath = readonly number[];

export interface ExportedInventory<Item = ExportedItem, State = JsonObject>
  extends Partial<Pick<Inventory, "maxWeight" | "unlockedSlots" | "examined" | "cooldowns">> {
  readonly template: TemplateId;
  readonly items?: readonly Item[];
  readonly inbox?: readonly Item[];
  /** The game's own data, as for `setInventoryState`. */
  readonly state?: State;
  readonly quickSlots?: Readonly<Record<number, ItemPath>>;
  readonly hand?: ItemPath;
}

/** What a module keeps for an owner, such as a market's listing or its payment. */
export interface ExportedEscrow {
  readonly module: string;
  /** In epoch milliseconds. One that is closed, and only waits for the inbox, has none. */
  readonly returnAt?: number;
  /** The module's own, such as a price. */
  readonly state?: JsonObject;
  readonly items: readonly ExportedItem[];
}

/** An owner's main inventory, if there is a `template`, and their extra ones. */
export interface OwnerData<Item = ExportedItem, State = JsonObject> extends Partial<ExportedInventory<Item, State>> {
  /** By name, such as `stash`. */
  readonly extra?: Readonly<Record<string, ExportedInventory<Item, State>>>;
  /** An import puts their items in the main inventory's inbox. */
  readonly escrows?: readonly ExportedEscrow[];
  /**
   * The definitions' versions at the export, by kind. Items of these kinds are imported as a load would read them, with
   * renames and migrations. Others are made as by `add`.
   */
  readonly versions?: Readonly<Record<string, number>>;
}
