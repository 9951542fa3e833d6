import type { Records } from "../engine/changes.ts";
import type { Node } from "../engine/nodes.ts";
import type { Place } from "../engine/records.ts";
import type { Tree } from "../engine/tree.ts";

/** What a read goes through besides the record of its inventory or item: one container, all contents, or nothing. */
export type Extent = string | boolean;

interface Cached {
  readonly extent: Extent;
  readonly value: unknown;
  stale: boolean;
}

/** Remembers what reads return, and has them computed again only after a change to what they go through. */
export class ReadCache {
  readonly #tree: Tree;
  /** By the id of an inventory or an item, and then by read. */
  readonly #cached = new Map<string, Map<string, Cached>>();

  constructor(tree: Tree) {
    this.#tree = tree;
  }

  /** `compute` gets its last result, to return if that still holds. */
  get<T>(id: string, read: string, extent: Extent, compute: (last: T | undefined) => T): T {
    // Inside a dry run the tree is not the state that is cached.
    if (this.#tree.inTransaction) return compute(undefined);
    const reads = this.#cached.get(id);
    const known = reads?.get(read);
    if (known?.stale === false) return known.value as T;
    const value = compute(known?.value as T | undefined);
    const containers = this.#tree.node(id)?.containers;
    if (containers && (typeof extent !== "string" || containers.some(({ definition }) => definition.name === extent))) {
      this.#cached.set(id, (reads ?? new Map<string, Cached>()).set(read, { extent, value, stale: false }));
    }
    return value;
  }

  /** `before` has the former records of all that has changed. */
  invalidate(before: Records): void {
    if (this.#cached.size === 0) return;
    for (const id of [...before.inventories.keys(), ...before.items.keys()]) {
      if (!this.#tree.node(id)) this.#cached.delete(id);
      for (const cached of this.#cached.get(id)?.values() ?? []) cached.stale = true;
    }
    for (const [id, record] of before.items) {
      this.#invalidateAround(record?.place);
      this.#invalidateAround(this.#tree.items.get(id)?.record.place);
    }
  }

  #invalidateAround(place: Place | undefined): void {
    if (!place) return;
    let container: string | undefined = place.container;
    for (let node: Node | undefined = this.#tree.node(place.parent); node; node = node.home?.holder) {
      for (const cached of this.#cached.get(node.record.id)?.values() ?? []) {
        cached.stale ||= cached.extent === true || cached.extent === container;
      }
      container = undefined;
    }
  }
}
