import type { InventorySchema, InventoryState } from "../../schema/index.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { Change } from "../engine/changes.ts";
import type { Inventory, Item } from "../engine/records.ts";
import { Tree } from "../engine/tree.ts";
import { decodeInventory, decodeItem } from "./decode.ts";
import type { Touched } from "./patch-log.ts";
import { isEqual } from "./stable.ts";

interface Known {
  readonly entry: InventorySchema;
  readonly items: InventorySchema["items"];
}

/** Keeps an engine's tree equal to the inventories in the replicated state, at the cost of what each patch touched. */
export class InventoryMirror {
  readonly tree: Tree;
  readonly #known = new Map<string, Known>();
  /** What each schema object stands for: an inventory's map of items, or one item in it. */
  readonly #meanings = new WeakMap<object, { readonly inventory: string; readonly item?: string }>();

  constructor(catalog: Catalog) {
    // Ids with this prefix appear only in the results of dry runs.
    this.tree = new Tree(catalog, { prefix: "~", issued: 0 });
  }

  sync(root: InventoryState, touched: readonly Touched[] | undefined): readonly Change[] {
    const { tree } = this;
    const inventories = new Map<string, Inventory | undefined>();
    const items = new Map<string, Item | undefined>();
    /** An item that moved between inventories is looked for in both, and finding it wins. */
    const present = new Set<string>();
    const look = (inventory: string, id: string): void => {
      const entry = root.inventories?.get(inventory)?.items?.get(id);
      if (!entry) {
        if (!present.has(id) && tree.items.has(id)) items.set(id, undefined);
        return;
      }
      present.add(id);
      this.#meanings.set(entry, { inventory, item: id });
      const [before, after] = [tree.items.get(id)?.record, decodeItem(tree.catalog, id, entry)];
      const remade = inventories.get(inventory)?.template ?? tree.inventories.get(inventory)?.record.template;
      if (!isEqual(before, after) || remade !== tree.inventories.get(inventory)?.record.template) items.set(id, after);
      else items.delete(id);
    };

    for (const id of new Set([...this.#known.keys(), ...(root.inventories?.keys() ?? [])])) {
      const [known, entry] = [this.#known.get(id), root.inventories?.get(id)];
      const record = entry && this.#headerIfChanged(id, entry);
      if (record || !entry) inventories.set(id, record);
      const remade = record && record.template !== tree.inventories.get(id)?.record.template;
      if (touched && !remade && known?.entry === entry && known?.items === entry?.items) continue;
      for (const itemId of new Set([...this.#idsIn(id), ...(entry?.items?.keys() ?? [])])) look(id, itemId);
      if (entry) this.#known.set(id, { entry, items: entry.items });
      else this.#known.delete(id);
      if (entry?.items) this.#meanings.set(entry.items, { inventory: id });
    }
    for (const { ref, dynamicIndex } of touched ?? []) {
      const meaning = this.#meanings.get(ref);
      if (meaning) look(meaning.inventory, meaning.item ?? String(dynamicIndex));
    }
    return inventories.size + items.size > 0 ? tree.replace({ inventories, items }, "update") : [];
  }

  #headerIfChanged(id: string, entry: InventorySchema): Inventory | undefined {
    const record = decodeInventory(id, entry);
    return isEqual(this.tree.inventories.get(id)?.record, record) ? undefined : record;
  }

  #idsIn(inventory: string): string[] {
    const byKind = this.tree.inventories.get(inventory)?.byKind.values() ?? [];
    return [...byKind].flatMap((nodes) => [...nodes].map(({ record }) => record.id));
  }
}
