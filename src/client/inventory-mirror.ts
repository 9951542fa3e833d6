import type { InventorySchema, InventoryState, ItemSchema } from "../../schema/index.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { Change } from "../engine/changes.ts";
import type { Inventory, Item } from "../engine/records.ts";
import { Tree } from "../engine/tree.ts";
import { decodeInventory, decodeItem, partsOf } from "../protocol/decode.ts";
import { isEqual } from "../protocol/stable.ts";
import type { Touched } from "./sdk-hooks.ts";

/** Starts the ids of what a dry run or a prediction makes. The server knows none of them. */
export const LOCAL = "~";

/** What a schema object is part of: an inventory's own fields, its map of items, or one item. */
type Meaning = { readonly inventory: string } & (
  | { readonly part: "header" | "items" }
  | { readonly part: "item"; readonly id: string }
);

/** What one patch changes. */
interface Update {
  readonly root: InventoryState;
  readonly inventories: Map<string, Inventory | undefined>;
  readonly items: Map<string, Item | undefined>;
  /** An item that moved between inventories is looked for in both, and finding it wins. */
  readonly found: Map<string, ItemSchema>;
}

/** Keeps an engine's tree equal to the inventories in the replicated state, at the cost of what each patch touched. */
export class InventoryMirror {
  readonly tree: Tree;
  readonly #known = new Map<string, { readonly entry: InventorySchema; readonly items: unknown }>();
  readonly #meanings = new WeakMap<object, Meaning>();
  readonly #source = { prefix: LOCAL, issued: 0, seed: 0, random: () => () => 0 };

  constructor(catalog: Catalog) {
    this.tree = new Tree(catalog, this.#source);
  }

  /** Gives what some steps make the same ids each time that they run for one request. */
  withIdsOf<T>(seq: number, steps: () => T): T {
    this.#source.prefix = `${LOCAL}${seq}`;
    try {
      return steps();
    } finally {
      this.#source.prefix = LOCAL;
    }
  }

  /** False if a patch has nothing of any inventory. */
  isConcerned(root: InventoryState, touched: readonly Touched[] | undefined): boolean {
    return !touched || touched.some(({ ref }) => ref === root || ref === root.inventories || this.#meanings.has(ref));
  }

  /** Undefined if nothing changed. Locks, and what the server derived, can change without a change. */
  sync(root: InventoryState, touched: readonly Touched[] | undefined): readonly Change[] | undefined {
    const update: Update = { root, inventories: new Map(), items: new Map(), found: new Map() };
    const parts = (touched ?? []).flatMap(({ ref, dynamicIndex }) => {
      const meaning = this.#meanings.get(ref);
      return meaning ? { ...meaning, key: String(dynamicIndex) } : [];
    });
    const headers = new Set(parts.flatMap(({ part, inventory }) => (part === "header" ? inventory : [])));
    for (const id of new Set([...this.#known.keys(), ...(root.inventories?.keys() ?? [])])) {
      const [known, entry] = [this.#known.get(id), root.inventories?.get(id)];
      const replaced = !touched || known?.entry !== entry || known?.items !== entry?.items;
      if (replaced || headers.has(id)) this.#readHeader(update, id, entry);
      if (replaced || this.#isRemade(update, id)) this.#readAll(update, id, entry);
    }
    for (const each of parts) {
      if (each.part !== "header") this.#readItem(update, each.inventory, each.part === "item" ? each.id : each.key);
    }
    const relocked = this.#syncLocks(update);
    if (update.inventories.size + update.items.size > 0) return this.tree.replace(update, "update");
    return relocked ? [] : undefined;
  }

  #readHeader({ inventories }: Update, id: string, entry: InventorySchema | undefined): void {
    const record = entry && decodeInventory(this.tree.catalog, id, entry);
    if (!isEqual(this.tree.inventories.get(id)?.record, record)) inventories.set(id, record);
    for (const ref of [entry, entry?.quickSlots, entry?.examined])
      if (ref) this.#meanings.set(ref, { inventory: id, part: "header" });
  }

  /** An inventory with another template has new containers, into which every item must be put. */
  #isRemade({ inventories }: Update, id: string): boolean {
    const record = inventories.get(id);
    return record !== undefined && record.template !== this.tree.inventories.get(id)?.record.template;
  }

  #readAll(update: Update, id: string, entry: InventorySchema | undefined): void {
    const stocks = this.tree.inventories.get(id)?.stocks.byKind.values() ?? [];
    const held = [...stocks].flatMap((nodes) => [...nodes].map(({ record }) => record.id));
    for (const itemId of new Set([...held, ...(entry?.items?.keys() ?? [])])) this.#readItem(update, id, itemId);
    if (entry) this.#known.set(id, { entry, items: entry.items });
    else this.#known.delete(id);
    if (entry?.items) this.#meanings.set(entry.items, { inventory: id, part: "items" });
  }

  #readItem(update: Update, inventory: string, id: string): void {
    const { catalog, items } = this.tree;
    const entry = update.root.inventories?.get(inventory)?.items?.get(id);
    const before = items.get(id)?.record;
    if (!entry) {
      if (before && !update.found.has(id)) update.items.set(id, undefined);
      return;
    }
    if (update.found.get(id) === entry) return;
    update.found.set(id, entry);
    for (const ref of partsOf(entry)) this.#meanings.set(ref, { inventory, part: "item", id });
    const after = decodeItem(catalog, id, entry);
    const same =
      before && isEqual(before, after) && (!entry.derived || isEqual(catalog.derive(before), catalog.derive(after)));
    if (same && !this.#isRemade(update, inventory)) update.items.delete(id);
    else update.items.set(id, after);
  }

  #syncLocks({ items, found }: Update): boolean {
    const { locks } = this.tree;
    let changed = false;
    for (const id of new Set([...items.keys(), ...found.keys()])) {
      const locked = found.get(id)?.locked === true;
      if (locked === locks.has(id)) continue;
      changed = true;
      if (locked) locks.add(id);
      else locks.delete(id);
    }
    return changed;
  }
}
