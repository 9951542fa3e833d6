import type { InventorySchema, ItemSchema } from "../../schema/index.ts";
import type { Records } from "../engine/changes.ts";
import type { Inventory, Item } from "../engine/records.ts";
import { decodeInventory, decodeItem, partsOf } from "../protocol/decode.ts";
import { MapWatch, type Patch } from "../protocol/map-watch.ts";
import { isEqual } from "../protocol/stable.ts";

/** What a patch says of the inventories. An item may be listed although it is as it was. */
export interface Update extends Records {
  /** The items that were locked or unlocked. */
  readonly locks: ReadonlyMap<string, boolean>;
}

/** Turns the inventories of the replicated state into the engine's records, at the cost of what each patch touched. */
export class InventoryReader {
  readonly #headers = new MapWatch<InventorySchema>((entry) => [entry, entry.quickSlots, entry.examined]);
  readonly #known = new Map<string, { readonly record: Inventory | undefined; readonly items: MapWatch<ItemSchema> }>();
  readonly #locked = new Set<string>();

  /** Undefined if the patch has nothing of any inventory. */
  read({ catalog, root, full }: Patch): Update | undefined {
    const inventories = new Map<string, Inventory | undefined>();
    // An inventory with another template has new containers, into which every item must be put.
    const remade = new Set<string>();
    for (const [id, entry] of this.#headers.take(root.inventories, full)) {
      const [known, record] = [this.#known.get(id), entry && decodeInventory(catalog, id, entry)];
      if (isEqual(known?.record, record)) continue;
      if (known?.record?.template !== record?.template) remade.add(id);
      inventories.set(id, record);
      this.#known.set(id, { record, items: known?.items ?? new MapWatch<ItemSchema>(partsOf) });
    }
    const entries = new Map<string, ItemSchema | undefined>();
    for (const [id, { record, items }] of this.#known) {
      for (const [itemId, entry] of items.take(root.inventories?.get(id)?.items, full || remade.has(id))) {
        // An item that changed inventory is gone from one, and found in another.
        entries.set(itemId, entry ?? entries.get(itemId));
      }
      if (!record) this.#known.delete(id);
    }
    if (inventories.size + entries.size === 0) return undefined;
    const [items, locks] = [new Map<string, Item | undefined>(), new Map<string, boolean>()];
    for (const [id, entry] of entries) {
      items.set(id, entry && decodeItem(catalog, id, entry));
      const locked = entry?.locked === true;
      if (locked === this.#locked.has(id)) continue;
      locks.set(id, locked);
      this.#locked[locked ? "add" : "delete"](id);
    }
    return { inventories, items, locks };
  }
}
