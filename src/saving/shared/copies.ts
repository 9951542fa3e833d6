import { type InventoryNode, type Node, rootOf } from "../../engine/nodes.ts";
import type { Inventory, Item } from "../../engine/records.ts";
import type { Tree } from "../../engine/tree.ts";
import { isEqual } from "../../protocol/stable.ts";
import { isSharedKey } from "../keys.ts";
import { type Lease, leaseKeyOf } from "../lease.ts";
import type { SavingEngine } from "../saving-engine.ts";

/**
 * A shared inventory stays in memory, read-only, while its lease is elsewhere. Such a copy may be behind the store, and
 * show an item that has since come to this room by another way. The copy then gives way.
 */
export class Copies {
  /** A copy has lost an item to another copy, and either may be the older. */
  onDoubt: (key: string) => void = () => {};
  /** The lease of each one's latest turn here, while its copy is as that left it. The next turn then needs no load. */
  readonly lastTurns = new Map<string, Lease>();
  readonly #engine: SavingEngine;
  readonly #leaseOf: (key: string) => Lease | undefined;
  /** The id of each shared inventory in memory, by key. */
  readonly #ids = new Map<string, string>();

  constructor(engine: SavingEngine, leaseOf: (key: string) => Lease | undefined) {
    this.#engine = engine;
    this.#leaseOf = leaseOf;
  }

  idOf(key: string): string | undefined {
    return this.#ids.get(key);
  }

  /** The key of the copy that an item or an inventory is in, if it is in one. */
  keyOf(id: string): string | undefined {
    const node = this.#ids.size > 0 ? this.#engine.tree.node(id) : undefined;
    const key = node && leaseKeyOf(rootOf(node).record);
    if (!isSharedKey(key)) return undefined;
    const lease = this.#leaseOf(key);
    return lease?.main === undefined || lease.status === "lost" ? key : undefined;
  }

  /** Takes those of some items that are in copies out of them, and returns the copies' keys. */
  evict(itemIds: Iterable<string>, except?: string): Set<string> {
    const [keys, items] = [new Set<string>(), new Map<string, undefined>()];
    for (const id of this.#ids.size > 0 ? itemIds : []) {
      const key = this.keyOf(id);
      if (key === undefined || key === except) continue;
      keys.add(key);
      this.lastTurns.delete(key);
      items.set(id, undefined);
      for (const inside of this.#engine.items(id)) items.set(inside.id, undefined);
    }
    if (items.size > 0) this.#engine.overwrite({ inventories: new Map(), items }, "unload");
    return keys;
  }

  /** Brings a copy in line with what was just restored, changing only what differs. Without that, unloads it. */
  replace(key: string, restored?: Tree): void {
    const engine = this.#engine;
    this.lastTurns.delete(key);
    const [root] = restored?.inventories.values() ?? [];
    const wanted = root ? this.#itemsOf(root) : new Map<string, Item>();
    for (const other of this.evict(wanted.keys(), key)) this.onDoubt(other);

    const [inventories, items] = [new Map<string, Inventory | undefined>(), new Map<string, Item | undefined>()];
    const old = this.#ids.get(key);
    if (old !== undefined && old !== root?.record.id) inventories.set(old, undefined);
    for (const { id } of old === undefined ? [] : engine.items(old)) if (!wanted.has(id)) items.set(id, undefined);
    for (const [id, item] of wanted) if (!isEqual(engine.item(id), item, engine.catalog)) items.set(id, item);
    if (root && !isEqual(engine.inventoryOf(root.record.id), root.record)) {
      inventories.set(root.record.id, root.record);
    }
    if (root) this.#ids.set(key, root.record.id);
    else this.#ids.delete(key);
    if (inventories.size + items.size > 0) engine.overwrite({ inventories, items }, root ? "load" : "unload");
  }

  /** All but those that this room has for real. */
  #itemsOf(root: InventoryNode): Map<string, Item> {
    const items = new Map<string, Item>();
    const holders: Node[] = [root];
    for (const { containers } of holders) {
      for (const node of containers.flatMap(({ members }) => members)) {
        const { id } = node.record;
        if (this.#engine.item(id) && this.keyOf(id) === undefined) continue;
        items.set(id, node.record);
        holders.push(node);
      }
    }
    return items;
  }
}
