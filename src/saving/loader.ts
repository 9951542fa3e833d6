import { inventoriesTouched } from "../engine/changes.ts";
import type { InventoryNode } from "../engine/nodes.ts";
import type { Tree } from "../engine/tree.ts";
import { inSlices, type Job } from "../slices.ts";
import type { InventoryStore } from "../stores/store.ts";
import type { Lease } from "./lease.ts";
import type { LeaseEntry } from "./lease-request.ts";
import { loadRows } from "./load-rows.ts";
import { byInventory, piecesOf, sizeOf, without } from "./pieces.ts";
import { type Restored, restore } from "./restore.ts";
import type { Saver } from "./saver.ts";
import type { SavingEngine } from "./saving-engine.ts";
import type { Copies } from "./shared/copies.ts";
import { withTimeout } from "./with-timeout.ts";

export interface LoaderParts {
  readonly engine: SavingEngine;
  readonly store: InventoryStore;
  readonly saver: Saver;
  readonly copies: Copies;
  readonly entries: ReadonlyMap<string, LeaseEntry>;
  readonly timeoutMs: number;
}

/** Brings a lease's inventories into the room's memory, and takes them out again. */
export class Loader {
  readonly #parts: LoaderParts;

  constructor(parts: LoaderParts) {
    this.#parts = parts;
  }

  /** One try, for a lease that has been taken. Resolves with whether it is held. */
  async load(entry: LeaseEntry): Promise<boolean> {
    const { engine, store, copies, timeoutMs } = this.#parts;
    const { lease, request } = entry;
    const previous = copies.lastTurns.get(lease.key);
    if (previous && previous.epoch + 1 === lease.epoch && previous.status !== "lost") {
      const { main, unavailable, awaiting } = previous;
      Object.assign(lease, { main, unavailable, awaiting, status: "held" });
      copies.lastTurns.set(lease.key, lease);
      return true;
    }
    const stored = lease.saved ? await withTimeout(loadRows(store, lease.key), timeoutMs) : undefined;
    const goOn = (): boolean => lease.status === "taking";
    const restored = await inSlices(restore(engine.tree, lease.key, stored, request), { goOn });
    if (!restored || (lease.saved && !(await this.#confirm(lease, restored)))) return false;
    return inSlices(this.#install(entry, restored));
  }

  *unload({ lease }: LeaseEntry): Job {
    const { engine } = this.#parts;
    const roots = Array.from(lease.inventories, (id) => engine.tree.inventories.get(id) as InventoryNode);
    for (const piece of piecesOf(roots, "whole")) {
      engine.overwrite(without(piece), "unload");
      yield sizeOf(piece);
    }
  }

  /**
   * Saves what a load changed, and makes sure that none of its items is in this room already, or could come back by
   * an undo. That happens when another room has forced one of our leases and moved its items; a save finds out which.
   */
  async #confirm(lease: Lease, { tree, changes, inbox }: Restored): Promise<boolean> {
    const { saver, entries } = this.#parts;
    if (lease.status !== "taking") return false;
    if (this.#clashes(tree)) {
      for (const { lease: other, releasing } of entries.values()) {
        if (other.epoch > 0 && !releasing) saver.add({ changes: [], written: new Map(), reliesOn: other });
      }
      await saver.saved();
      await Promise.all([...entries.values()].map(({ unloaded }) => unloaded));
      return false;
    }
    // Items move between a lease's inventories only by way of its inbox.
    for (const part of inbox === undefined ? byInventory(changes) : [changes]) {
      const written = new Map([...inventoriesTouched(part)].map((id) => [id, lease]));
      if (part.length > 0) saver.add({ changes: part, written, loading: true });
    }
    return (await saver.saved()).ok;
  }

  /** Whether some of a tree's items are in the room, or on their way in. Copies do not count. */
  #clashes({ items }: Tree): boolean {
    const { engine, copies, entries } = this.#parts;
    const arriving = [...entries.values()].flatMap(({ arriving, unloaded }) => (!unloaded && arriving) || []);
    return [engine.tree, ...arriving].some((other) => {
      const [few, many] = items.size < other.items.size ? [items, other.items] : [other.items, items];
      for (const id of few.keys()) if (many.has(id) && (other !== engine.tree || !copies.keyOf(id))) return true;
      return false;
    });
  }

  /** Brings what was restored into the room. It is frozen until its last piece comes. Returns whether it is held. */
  *#install(entry: LeaseEntry, { tree, changes: _, ...found }: Restored): Job<boolean> {
    const { engine, copies } = this.#parts;
    const { lease, request } = entry;
    if (lease.status !== "taking" || (lease.saved && this.#clashes(tree))) return false;
    if (request.shared) {
      copies.replace(lease.key, tree);
      copies.lastTurns.set(lease.key, lease);
      Object.assign(lease, found, { status: "held" });
      return true;
    }
    Object.assign(lease, found);
    entry.arriving = tree;
    try {
      let left = tree.inventories.size + tree.items.size;
      for (const piece of piecesOf(tree.inventories.values())) {
        if (lease.status !== "taking") return false;
        left -= sizeOf(piece);
        if (left === 0) lease.status = "held";
        copies.evict(piece.items.keys());
        engine.overwrite(piece, "load");
        if (left > 0) yield sizeOf(piece);
      }
      if (tree.inventories.size === 0) lease.status = "held";
      return true;
    } finally {
      entry.arriving = undefined;
    }
  }
}
