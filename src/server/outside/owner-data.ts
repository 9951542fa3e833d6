// What `export` gives and `import` takes. It is plain JSON.
import type { ItemState, ItemTree } from "../../catalog/definitions.ts";
import type { Inventory } from "../../engine/records.ts";

/** An export adds these fields only to the rare items that need them. */
export interface ExportedItem extends ItemTree {
  readonly contents?: readonly ExportedItem[];
  /** Its definition's version, if the catalog cannot make it. It is then imported as it is, and waits in the store. */
  readonly version?: number;
  /** Fields of its state that stay hidden from clients, though none of its fragments knows them. */
  readonly serverOnly?: readonly string[];
}

/** An item's index in `items`, and then in each bag's `contents`. */
export type ItemPath = readonly number[];

export interface ExportedInventory
  extends Partial<Pick<Inventory, "maxWeight" | "unlockedSlots" | "examined" | "cooldowns">> {
  readonly template: string;
  readonly items?: readonly ExportedItem[];
  readonly inbox?: readonly ExportedItem[];
  /** The game's own data, as for `setInventoryState`. */
  readonly state?: ItemState;
  readonly quickSlots?: Readonly<Record<number, ItemPath>>;
  readonly hand?: ItemPath;
}

/** An owner's main inventory, if there is a `template`, and their further ones. */
export interface OwnerData extends Partial<ExportedInventory> {
  /** By name, such as `stash`. */
  readonly further?: Readonly<Record<string, ExportedInventory>>;
  /**
   * The definitions' versions at the export, by kind. Items of these kinds are imported as a load would read them, with
   * renames and migrations. Others are made as by `add`.
   */
  readonly versions?: Readonly<Record<string, number>>;
}
